#include "lockscope/inspect/monitoring/HealthCheck.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/snapshot/Ranking.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

constexpr auto blockedProblem = "blocked";

/// Whether the deadline that the hold had then has passed by now.
bool isPastDeadline(const TrackedLock& then)
{
    const auto& state = then.state();
    const auto* holder = then.history.judgedHolder();
    const auto left = holder != nullptr && holder->lease ? holder->lease : state.ttl;
    return left && now() - state.askedAt >= toDuration(*left);
}

} // namespace

QString LockProblem::name() const
{
    if (wasLost)
        return "lost";
    return lock->problem();
}

QString LockProblem::evidence() const
{
    if (wasLost && lock->history.cannotBeRenewed())
        return Tr::tr("it expired while the server refused its renewals, and its holder may still be working");
    if (wasLost)
        return Tr::tr("the server lost it in a restart, and its holder may still be working");
    auto text = evidenceOf(*lock);
    if (blocksTooLong)
        text = describeBlocking(lock->state().waitingCount(), lock->history.blockedFor(), text);
    return hasEnded ? Tr::tr("%1 (over by the end of the check)").arg(text) : text;
}

HealthCheck::HealthCheck(CheckRules rules)
    : m_rules(rules)
{
}

void HealthCheck::observe(const Snapshot& snapshot)
{
    for (auto entry = m_problems.begin(); entry != m_problems.end();) {
        auto& problem = entry->second;
        // One that is no longer abandoned before its deadline has been renewed or unlocked after all.
        const bool hasDied =
            problem.lock->verdict == Verdict::Abandoned && (problem.hasEnded || isPastDeadline(*problem.lock));
        const bool hasDoneHarm =
            problem.blocksTooLong || problem.wasLost || problem.lock->verdict == Verdict::LosingLease;
        problem.hasEnded = true;
        // A loss has no length, so it stays for long enough to be scraped.
        const bool stays = m_rules.isOpenEnded ? problem.wasLost && now() - problem.lock->state().readAt < 2min
                                               : hasDied || hasDoneHarm;
        entry = stays ? std::next(entry) : m_problems.erase(entry);
    }
    for (const auto& lock : snapshot.locks) {
        const bool blocksTooLong =
            m_rules.isOpenEnded
                ? lock->blocksTooLong
                : m_rules.blocked && lock->history.blockedFor() >= *m_rules.blocked && !lock->isHeldOnPurpose;
        if (!lock->state().isGuess && (blocksTooLong || needsAttention(lock->verdict)))
            m_problems.insert_or_assign(lock->state().name, LockProblem{.lock = lock, .blocksTooLong = blocksTooLong});
    }
    noteLost(snapshot);
    m_before.locks = snapshot.locks;
}

void HealthCheck::noteLost(const Snapshot& snapshot)
{
    for (const auto& lock : m_before.locks) {
        const auto& history = lock->history;
        if (!history.cannotBeRenewed() || !history.renewals().showWatchdog() || lock->state().isGuess
            || !isPastDeadline(*lock))
            continue;
        if (const auto present = snapshot.find(lock->state().name);
            !present || present->history.heldSince() != history.heldSince())
            m_problems.insert_or_assign(lock->state().name,
                                        LockProblem{.lock = lock, .hasEnded = true, .wasLost = true});
    }

    const auto& interruption = snapshot.status.interruption;
    if (!interruption || !interruption->restart)
        return;
    for (const auto& name : interruption->lostLocks) {
        const auto lock = m_before.find(name);
        if (lock && lock->state().readAt < interruption->endedAt && !lock->state().isGuess)
            m_problems.insert_or_assign(name, LockProblem{.lock = lock, .hasEnded = true, .wasLost = true});
    }
}

std::vector<LockProblem> HealthCheck::problems() const
{
    std::vector<LockPointer> locks;
    locks.reserve(m_problems.size());
    for (const auto& [name, problem] : m_problems)
        locks.push_back(problem.lock);
    std::vector<LockProblem> problems;
    for (const auto& lock : ranked(locks))
        problems.push_back(m_problems.at(lock->state().name));
    return problems;
}

QList<BlindSpot> HealthCheck::blindSpots() const
{
    // Redisson's default watchdog must be seen to renew, which takes up to 10 s, and then not to for 15 s.
    constexpr Duration toSeeAbandonment = 25s;
    constexpr Duration toSeeHeadPassItsTurn = 1s;
    QList<BlindSpot> spots{{nameOf(Verdict::QueueBlocked, verdictNames), toSeeHeadPassItsTurn},
                           {nameOf(Verdict::Abandoned, verdictNames), toSeeAbandonment},
                           {nameOf(Verdict::LongHeld, verdictNames), m_rules.verdicts.longHeld + 1s}};
    if (m_rules.blocked)
        spots.append({blockedProblem, *m_rules.blocked});
    const auto observed = m_rules.isOpenEnded ? now() - m_startedAt : m_rules.observe;
    spots.removeIf([observed](const BlindSpot& spot) { return spot.needs <= observed; });
    return spots;
}

std::optional<Error> HealthCheck::obstacle(const Status& status) const
{
    if (m_rules.blocked && status.channelError && !m_rules.isOpenEnded)
        return Error{ErrorCode::Denied, Tr::tr("--blocked needs to see waiters. %1").arg(status.channelError->message)};
    if (!m_problems.empty())
        return std::nullopt;
    if (status.scan.unreadableKeys > 0) {
        return Error{ErrorCode::Denied, Tr::tr("This user may not read keys that could be locks. Allow it to, or name "
                                               "the locks that it may read with --match.")};
    }
    return status.nodes.writeRefusal();
}

std::vector<LockPointer> certainLocks(const Snapshot& snapshot)
{
    auto locks = snapshot.locks;
    std::erase_if(locks, [](const LockPointer& lock) { return lock->state().isGuess; });
    return locks;
}

} // namespace lockscope::inspect
