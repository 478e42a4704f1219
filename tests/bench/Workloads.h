#pragma once

#include "lockscope/base/Time.h"

#include <QByteArrayView>

#include <array>
#include <cmath>

namespace lockscope::bench {

/// A closed loop of lock() and unlock() by `clients` times `threads` contenders.
struct Workload {
    const char* id;
    const char* title;
    const char* kind = "reentrant";
    int clients = 1;
    int threads = 1;
    /// The names in one MultiLock.
    int take = 1;
    /// The names that all contenders share. With none, each has its own.
    int pool = 0;
    bool isSorted = true;
    Milliseconds hold = 0ms;
    /// With none, the watchdog renews.
    Milliseconds lease = 0ms;
    /// Java uses callbacks instead of threads.
    bool isAsync = false;
    bool isOnCluster = false;

    [[nodiscard]] constexpr int contenders() const { return clients * threads; }
    [[nodiscard]] bool isHot() const { return pool == 1 && QByteArrayView(kind) != "read"; }
    /// Redisson's contenders then block each other for seconds on end.
    [[nodiscard]] constexpr bool stalls() const { return !isSorted; }
};

// clang-format off
inline constexpr std::array workloads = std::to_array<Workload>({
    {.id = "w1", .title = "W1 one thread"},
    {.id = "w1-lease", .title = "W1 one thread, fixed lease", .lease = 30s},
    {.id = "w2-threads", .title = "W2 64 threads, own locks", .threads = 64},
    {.id = "w2-async", .title = "W2 256 in flight", .threads = 256, .isAsync = true},
    {.id = "w3-1x64", .title = "W3 hot, 1x64", .threads = 64, .pool = 1},
    {.id = "w3-8x8", .title = "W3 hot, 8x8", .clients = 8, .threads = 8, .pool = 1},
    {.id = "w3-1x64-hold", .title = "W3 hot, 1x64, 1 ms hold", .threads = 64, .pool = 1, .hold = 1ms},
    {.id = "w3-8x8-hold", .title = "W3 hot, 8x8, 1 ms hold", .clients = 8, .threads = 8, .pool = 1, .hold = 1ms},
    {.id = "w4-3", .title = "W4 MultiLock of 3", .kind = "multi", .take = 3},
    {.id = "w4-10", .title = "W4 MultiLock of 10", .kind = "multi", .take = 10},
    {.id = "w4-100", .title = "W4 MultiLock of 100", .kind = "multi", .take = 100},
    {.id = "w4-sorted", .title = "W4 3 of 16, sorted", .kind = "multi", .clients = 4, .threads = 4, .take = 3,
     .pool = 16},
    {.id = "w4-sorted-hold", .title = "W4 3 of 16, sorted, 1 ms hold", .kind = "multi", .clients = 4, .threads = 4,
     .take = 3, .pool = 16, .hold = 1ms},
    {.id = "w4-random", .title = "W4 3 of 16, random order", .kind = "multi", .clients = 4, .threads = 4, .take = 3,
     .pool = 16, .isSorted = false},
    {.id = "w4-random-hold", .title = "W4 3 of 16, random order, 1 ms hold", .kind = "multi", .clients = 4,
     .threads = 4, .take = 3, .pool = 16, .isSorted = false, .hold = 1ms},
    {.id = "w5", .title = "W5 fair, hot, 8x8", .kind = "fair", .clients = 8, .threads = 8, .pool = 1},
    {.id = "spin", .title = "Spin, 64 threads, own locks", .kind = "spin", .threads = 64},
    {.id = "fair", .title = "Fair, 64 threads, own locks", .kind = "fair", .threads = 64},
    {.id = "fenced", .title = "Fenced, 64 threads, own locks", .kind = "fenced", .threads = 64},
    {.id = "read", .title = "Read, 16 threads, one lock", .kind = "read", .threads = 16, .pool = 1},
    {.id = "write", .title = "Write, 64 threads, own locks", .kind = "write", .threads = 64},
    {.id = "write-hot", .title = "Write, hot, 8x8", .kind = "write", .clients = 8, .threads = 8, .pool = 1},
    {.id = "redlock", .title = "RedLock on 5 nodes, 16 threads, own locks", .kind = "redlock", .threads = 16},
    {.id = "cluster", .title = "Cluster of 3, 256 in flight", .threads = 256, .isAsync = true, .isOnCluster = true},
    {.id = "cluster-hot", .title = "Cluster of 3, hot, 8x8", .clients = 8, .threads = 8, .pool = 1,
     .isOnCluster = true},
});
// clang-format on

/// One client keeps many locks alive, on a watchdog that is short enough to see them expire if it falls behind.
struct Upkeep {
    const char* id;
    int locks;
    Milliseconds watchdog;
};

inline constexpr std::array upkeeps{Upkeep{"w6", 10'000, 3s}, Upkeep{"w6-100k", 100'000, 6s}};

inline constexpr int redLockNodes = 5;

/// Latencies are counted in buckets 1 % wide, from 1 ns to over two minutes. Bench.java uses the same.
inline constexpr size_t latencyBuckets = 2600;

[[nodiscard]] inline size_t bucketOf(Duration latency)
{
    return std::min(static_cast<size_t>(std::log1p(latency / 1ns) * 100), latencyBuckets - 1);
}

[[nodiscard]] inline Duration latencyOf(size_t bucket)
{
    return Duration(std::llround(std::expm1((static_cast<double>(bucket) + 0.5) / 100)));
}

} // namespace lockscope::bench
