#include "lockscope/inspect/monitoring/Check.h"

#include "lockscope/base/Units.h"
#include "lockscope/inspect/views/Ranking.h"

namespace lockscope::inspect {

namespace {

constexpr auto blockedProblem = "blocked";

bool isStillSameHold(const TrackedLock& then, const LockPointer& present)
{
    return present && present->history.renewals() > then.history.renewals()
        && std::ranges::equal(then.state().holders, present->state().holders, {}, &Holder::field, &Holder::field);
}

} // namespace

QString Problem::name() const
{
    return needsAttention(lock->verdict) ? nameOf(lock->verdict, verdictNames) : blockedProblem;
}

QString Problem::evidence() const
{
    auto text = lock->evidence();
    if (blocksTooLong) {
        text = Tr::tr("has kept %1 waiting for at least %2; %3")
                   .arg(formatCount(waitingCountOf(lock->state()).value_or(0)),
                        formatDuration(lock->history.blockedFor().value_or(0s)), text);
    }
    return hasEnded ? Tr::tr("%1 (over by the end of the check)").arg(text) : text;
}

Check::Check(CheckRules rules)
    : m_rules(rules)
{
}

void Check::observe(const Snapshot& snapshot)
{
    for (auto entry = m_problems.begin(); entry != m_problems.end();) {
        auto& problem = entry->second;
        const bool hasDied = problem.lock->verdict == Verdict::Abandoned
                          && (problem.hasEnded || !isStillSameHold(*problem.lock, snapshot.find(entry->first)));
        problem.hasEnded = true;
        entry = hasDied || problem.blocksTooLong ? std::next(entry) : m_problems.erase(entry);
    }
    for (const auto& lock : snapshot.locks) {
        const bool blocksTooLong = m_rules.blocked && lock->history.blockedFor() >= *m_rules.blocked;
        if (!lock->state().isGuess && (blocksTooLong || needsAttention(lock->verdict)))
            m_problems.insert_or_assign(lock->state().name, Problem{.lock = lock, .blocksTooLong = blocksTooLong});
    }
}

std::vector<Problem> Check::problems() const
{
    std::vector<LockPointer> locks;
    locks.reserve(m_problems.size());
    for (const auto& [name, problem] : m_problems)
        locks.push_back(problem.lock);
    std::vector<Problem> problems;
    for (const auto& lock : ranked(locks))
        problems.push_back(m_problems.at(lock->state().name));
    return problems;
}

QList<BlindSpot> Check::blindSpots() const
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
