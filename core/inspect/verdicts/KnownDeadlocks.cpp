#include "lockscope/inspect/verdicts/KnownDeadlocks.h"

namespace lockscope::inspect {

KnownDeadlocks::KnownDeadlocks(const QList<DeadlockedLocks>& deadlocks)
{
    for (const auto& locks : deadlocks) {
        const auto stands = std::make_shared<bool>(true);
        for (const auto& [name, holder] : locks)
            m_members.insert(name, {stands, holder});
    }
}

Verdict KnownDeadlocks::judge(const LockState& sample, Verdict otherwise)
{
    auto verdict = otherwise;
    for (auto [member, end] = m_members.equal_range(sample.name); member != end; ++member) {
        const auto isItsHolder = [&](const Holder& holder) {
            return holder.client() + ':' + holder.thread() == member->holder;
        };
        const bool lostItsWaiters = member->hadWaiters && sample.waitingClients == 0 && !sample.hasWaiters();
        if (std::ranges::none_of(sample.holders, isItsHolder) || lostItsWaiters || otherwise == Verdict::Abandoned)
            *member->stands = false;
        member->hadWaiters = member->hadWaiters || sample.hasWaiters();
        verdict = *member->stands ? Verdict::Deadlocked : verdict;
    }
    return verdict;
}

} // namespace lockscope::inspect
