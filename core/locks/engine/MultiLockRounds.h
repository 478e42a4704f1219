#pragma once

#include "lockscope/locks/engine/MultiLockStrategy.h"
#include "lockscope/locks/engine/OutageBudget.h"

namespace lockscope::engine {

/// One acquisition of a MultiLock that takes its members one by one. A round that does not get them all in time gives
/// back what it has, and the next starts afresh.
class MultiLockRounds {
public:
    /// The request must have been admitted.
    [[nodiscard]] static Task<Attempt> run(std::shared_ptr<const MultiLockStrategy> multi, Request request);

private:
    MultiLockRounds(const MultiLockStrategy& multi, const Request& request);

    [[nodiscard]] const SingleLock& member(size_t step) const { return *m_multi.members[m_multi.order[step]]; }
    [[nodiscard]] std::optional<Milliseconds> provisionalLease() const;

    void begin();
    [[nodiscard]] Task<Attempt> askNextMember() const;
    /// Keeps the member's lease, if it gave one, and says whether the round goes on.
    [[nodiscard]] bool note(const Attempt& answer);
    /// Turns the last member's answer into that of the whole, and says whether it is final. If not, a new round begins.
    [[nodiscard]] Task<bool> end(Attempt* outcome);
    [[nodiscard]] Task<Result<>> replaceLeases() const;
    [[nodiscard]] Lease wholeLease() const;
    [[nodiscard]] bool goesOnAfter(const Attempt& attempt);
    [[nodiscard]] Task<> pauseAfter(bool wasAnError) const;

    const MultiLockStrategy& m_multi;
    const Request& m_request;
    const Policy::Round m_plan;
    OutageBudget m_budget;

    // Of the present round.
    TimePoint m_start;
    Milliseconds m_length{};
    TimePoint m_end;
    std::vector<Lease> m_leases;
};

} // namespace lockscope::engine
