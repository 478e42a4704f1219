#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"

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

/// One stretch of a node's keys. A key may come twice.
struct KeyPage {
    QByteArrayList hashes;
    /// Of every type, so nearly always with those hashes among them.
    QByteArrayList keys;
};

struct KeyScan {
    /// Hashes must match this glob, and other keys must contain a match.
    QByteArray match = "*";
    /// How much of each node's time it may take, from 0 to 1. At 1 it never rests.
    std::function<double()> serverShare;
    /// The time that it takes counts for the pacing, and several calls may be under way.
    std::function<Task<Result<>>(KeyPage page)> visit;
    /// Gets how far the pass has come, from 0 to 1.
    std::function<void(double progress)> progressed;
};

/// One pass over the keys of all primaries at once. One that fails does not stop the others, but fails the pass. It
/// starts again if a node takes over or a slot moves meanwhile. When it ends, so has every visit.
[[nodiscard]] Task<Result<>> scanKeys(redis::Client& client, KeyScan scan, std::stop_token stop);

/// SCAN counts through the buckets with its cursor's bits in reverse order, so reversing them gives the share done.
[[nodiscard]] double progressAt(quint64 cursor);

} // namespace lockscope::inspect
