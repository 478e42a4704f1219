#pragma once

#include "lockscope/base/Time.h"

namespace lockscope::inspect {

/// Fits a scan to one node by how long its answers take. What a bare round trip takes is the network's, and the rest is
/// taken to be the server's work, ours or that of others. So a slow server gets smaller pages and longer rests, and a
/// distant one does not.
class ScanPace {
public:
    /// About a millisecond of a server's time.
    static constexpr int largestPage = 1000;
    static constexpr int smallestPage = 125;

    ScanPace(double serverShare, Duration roundTrip);

    [[nodiscard]] int pageSize() const { return m_pageSize; }
    /// Takes in how long a page took to come, and how long reading its keys took. Yields how long to rest.
    [[nodiscard]] Duration restAfter(Duration scanning, Duration reading);

private:
    double m_restPerWork;
    Duration m_roundTrip;
    int m_pageSize = largestPage;
};

} // namespace lockscope::inspect
