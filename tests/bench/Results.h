#pragma once

#include "bench/Workloads.h"
#include "lockscope/base/text/Names.h"

#include <map>

namespace lockscope::bench {

enum class Side { Java, RedissonProfile, Native, Blocking };

inline constexpr Names<Side, 4> sideNames{{{Side::Java, "java"},
                                           {Side::RedissonProfile, "redisson"},
                                           {Side::Native, "native"},
                                           {Side::Blocking, "blocking"}}};

/// How long the first server spent in one script call.
struct ScriptTimes {
    Duration mean{};
    Duration p99{};
    Duration longest{};
};

/// One side's run of one workload. A pair is a lock() and its unlock().
struct Measurement {
    double pairsPerSecond = 0;
    Duration p50{};
    Duration p99{};
    Duration hold{};
    /// Acquisitions by the least and the most served contender.
    qint64 fewest = 0;
    qint64 most = 0;
    Duration clientCpuPerPair{};
    Duration serverCpuPerPair{};
    double residentMebibytes = 0;
    ScriptTimes scripts;
    /// False if the time for warming up ran out first.
    bool wasSteady = true;
};

struct UpkeepMeasurement {
    qint64 lost = 0;
    double renewalsPerSecond = 0;
    Duration clientCpuPerSecond{};
    Duration serverCpuPerSecond{};
    double residentMebibytes = 0;
    ScriptTimes scripts;
};

/// Pairs a second that redis-benchmark gets from a minimal lock.
struct ServerLimit {
    double lone = 0;
    double pipelined = 0;
};

/// The median time of a PING, without and with the delaying proxy.
struct RoundTrip {
    Duration direct{};
    Duration delayed{};

    [[nodiscard]] Duration added() const { return delayed - direct; }
};

/// In the order of the tables in Workloads.h.
struct Results {
    std::map<const Workload*, std::map<Side, Measurement>> runs;
    std::map<const Upkeep*, std::map<Side, UpkeepMeasurement>> upkeep;
    std::optional<ServerLimit> limit;
    /// Before the runs, if one is added.
    std::optional<RoundTrip> roundTrip;
};

} // namespace lockscope::bench
