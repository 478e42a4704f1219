#pragma once

#include "lockscope/locks/Lease.h"

#include <atomic>
#include <vector>

namespace lockscope::engine {

/// What a Lease reads: how long a lock, or enough of several, is certain to last, and whether it has been lost.
/// It is changed on its client's thread and read on any.
class Tenure {
public:
    /// One lease for several, which lasts while `needed` of them do.
    [[nodiscard]] static Lease join(const std::vector<Lease>& leases, size_t needed, bool waited);

    /// A lease that is over.
    [[nodiscard]] static std::shared_ptr<Tenure> none();

    [[nodiscard]] bool isPartOf(const Lease& lease) const;
    [[nodiscard]] TimePoint validUntil() const;
    [[nodiscard]] std::stop_token lostToken() const { return m_lost.get_token(); }

protected:
    void setValidUntil(TimePoint moment);
    void endByRelease();
    void endByLoss();

private:
    [[nodiscard]] bool isBroken() const;

    std::atomic<TimePoint> m_validUntil;
    /// It gets its state with the first deadline, so a mere waiter does without.
    std::stop_source m_lost{std::nostopstate};
    bool m_ended = false;
    quint32 m_needed = 0;

    std::vector<std::shared_ptr<Tenure>> m_parts;
    /// Kept alive from here, so that a lost token works after its Lease is dropped. Ending breaks the cycle.
    std::vector<std::shared_ptr<Tenure>> m_wholes;
};

} // namespace lockscope::engine
