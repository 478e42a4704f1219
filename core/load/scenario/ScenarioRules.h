#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

namespace limits {
inline constexpr qint64 fileSize = 64LL * 1024;
inline constexpr int groups = 64;
inline constexpr int faults = 64;
/// These three are of all groups together.
inline constexpr int clients = 2'000;
inline constexpr int contenders = 200'000;
inline constexpr int keys = 1'000'000;
inline constexpr int take = 100;
inline constexpr int reenter = 100;
inline constexpr int retries = 100;
inline constexpr int innerLocks = 8;
inline constexpr Duration clientTimeout = 10min;
inline constexpr int stock = 1'000'000'000;
inline constexpr int ramps = 100;
inline constexpr int shards = 256;
inline constexpr int nameLength = 200;
inline constexpr double rate = 1e6;
inline constexpr Duration anyDuration = 24h;
inline constexpr Duration rtt = 1s;
/// The most that a fault may add to a round trip, as delay and again as jitter.
inline constexpr Duration linkDelay = 1min;
/// How many times its median the p99 of a log-normal may be.
inline constexpr int skewness = 1000;
inline constexpr Milliseconds shortestWatchdog = 30ms;
} // namespace limits

/// A value that cannot be run.
struct ScenarioProblem {
    /// Where it is in the file's terms: `duration`, `group[0].take`, `thresholds.max_errors`.
    QString path;
    /// A sentence that names the key.
    QString message;
};

/// Everything that is wrong with a scenario, whichever server it runs on.
[[nodiscard]] std::vector<ScenarioProblem> problemsOf(const Scenario& scenario);

/// The same as one error, a line for each problem.
[[nodiscard]] Result<> validate(const Scenario& scenario);

/// Why the fault makes no sense in the scenario, if so. Its time is not looked at.
[[nodiscard]] Result<> validate(const Fault& fault, const Scenario& scenario);

/// Refuses what only a sandbox may be asked for.
[[nodiscard]] Result<> validateOffSandbox(const Scenario& scenario);

/// What the paths of the keys in one `[[list]]` table start with.
[[nodiscard]] QString itemPath(const char* list, size_t index);

} // namespace lockscope::load
