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
    return needsAttention(lock->verdict) ? nameOf(lock->verdict, verdictNames) : blockedProblem;
}

QString LockProblem::evidence() const
{
    if (wasLost && lock->history.cannotBeRenewed())
        return Tr::tr("it expired while the server refused its renewals, and its holder may still be working");
    if (wasLost)
        return Tr::tr("the server lost it in a restart, and its holder may still be working");
    auto text = evidenceOf(*lock);
    if (blocksTooLong) {
        const auto waiting = lock->state().waitingCount();
        text = Tr::tr("has kept %1 waiting for at least %2; %3")
                   .arg(waiting > 0 ? formatCount(*waiting) : Tr::tr("others"),
                        formatDuration(lock->history.blockedFor().value_or(0s)), text);
    }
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
        entry = hasDied || hasDoneHarm ? std::next(entry) : m_problems.erase(entry);
    }
    for (const auto& lock : snapshot.locks) {
        const bool blocksTooLong = m_rules.blocked && lock->history.blockedFor() >= *m_rules.blocked;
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
    spots.removeIf([this](const BlindSpot& spot) { return spot.needs <= m_rules.observe; });
    return spots;
}

std::vector<LockPointer> certainLocks(const Snapshot& snapshot)
{
    auto locks = snapshot.locks;
    std::erase_if(locks, [](const LockPointer& lock) { return lock->state().isGuess; });
    return locks;
}

} // namespace lockscope::inspect
