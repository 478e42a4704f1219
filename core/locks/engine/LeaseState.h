#pragma once

#include "lockscope/locks/Lease.h"

#include <atomic>
#include <forward_list>
#include <span>

namespace lockscope::engine {

/// Leases are counted on this clock, which goes on while the machine sleeps, as the server's does.
struct LeaseClock {
    using Time = std::chrono::time_point<LeaseClock, Duration>;

    [[nodiscard]] static Time now() { return Time(lockscope::now().time_since_epoch() + timeSuspended()); }
    [[nodiscard]] static TimePoint toSteady(Time time) { return TimePoint(time.time_since_epoch() - timeSuspended()); }
};
using LeaseTime = LeaseClock::Time;

/// What a Lease reads: how long a lock, or enough of several, is certain to last, and whether it has been lost.
/// It is changed on its client's thread and read on any.
class LeaseState {
public:
    /// One state for several leases, which lasts while `needed` of them do.
    [[nodiscard]] static std::shared_ptr<LeaseState> join(const std::vector<Lease>& leases, size_t needed);
    [[nodiscard]] static std::shared_ptr<LeaseState> join(std::vector<std::shared_ptr<LeaseState>> parts,
                                                          size_t needed);
    [[nodiscard]] static std::shared_ptr<LeaseState> lost();

    [[nodiscard]] static qint64 requestOf(const Lease& lease) { return static_cast<qint64>(lease.m_request); }
    [[nodiscard]] bool isPartOf(const Lease& lease) const;

    [[nodiscard]] TimePoint validUntil() const;
    [[nodiscard]] std::stop_token lostToken() const { return m_lost.get_token(); }
    [[nodiscard]] bool isLost() const;
    [[nodiscard]] std::optional<Error> lossCause() const;

protected:
    void setEnd(LeaseTime end);
    /// It is valid no longer, but can still turn out to have been lost.
    void markReleased();
    void markLost(const Error& cause);
    /// For one that has ended, and will not change again.
    void leaveWholes() { m_wholes.clear(); }

private:
    using Parts = std::vector<std::shared_ptr<LeaseState>>;

    [[nodiscard]] std::span<const std::shared_ptr<LeaseState>> parts() const;
    /// Whether so many parts pass the test that the others are too few.
    [[nodiscard]] bool hasTooMany(bool (*test)(const LeaseState&)) const;

    std::atomic<LeaseTime> m_end;
    /// It gets its state with the first deadline, so a mere waiter does without.
    std::stop_source m_lost{std::nostopstate};
    /// Written before the stop is requested, and read only after.
    std::unique_ptr<const Error> m_cause;
    std::atomic<bool> m_isReleased = false;
    quint32 m_needed = 0;

    /// Null for a single lock, of which there may be 100,000 waiters.
    std::unique_ptr<const Parts> m_parts;
    /// Kept alive from here, so that a lost token works after its Lease is dropped. Ending breaks the cycle.
    std::forward_list<std::shared_ptr<LeaseState>> m_wholes;
};

} // namespace lockscope::engine
