#pragma once

#include "lockscope/base/Time.h"

namespace lockscope::inspect {

/// Fits a scan to one node by how long its answers take. What a bare round trip takes is the network's, what our thread
/// computes is mostly our own, and the rest is taken to be the server's work, for us or for others. So a slow server
/// gets smaller pages and longer rests, and a distant one does not.
class ScanThrottle {
public:
    /// About a millisecond of a server's time.
    static constexpr int largestPage = 1000;
    static constexpr int smallestPage = 125;

    ScanThrottle(double serverShare, Duration roundTrip);

    void setServerShare(double share) { m_serverShare = share; }
    [[nodiscard]] int pageSize() const { return m_pageSize; }
    /// What one page took.
    struct Effort {
        Duration scanning{};
        Duration reading{};
        /// The part of the reading in which our own thread was busy.
        Duration computing{};
        /// The part of the scanning in which it was, with other things.
        Duration distracted{};
    };

    [[nodiscard]] Duration restAfter(const Effort& page);

private:
    double m_serverShare;
    Duration m_roundTrip;
    int m_pageSize = largestPage;
};

} // namespace lockscope::inspect
