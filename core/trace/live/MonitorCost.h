#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"

namespace lockscope::trace {

/// The share of a core that MONITOR takes from a server which gets this much. docs/tracing.md has the measurements.
[[nodiscard]] double monitorShareFor(double commandsPerSecond, double bytesPerSecond);

/// What MONITOR would cost a deployment, by its busiest primary.
struct MonitorCost {
    int primaries = 0;
    /// Nothing if the server does not say how busy it is.
    std::optional<double> commandsPerSecond;
    double addedShare = 0;

    /// What to tell the operator before asking, as paragraphs. `listening` says for how long: `for 35 s`.
    [[nodiscard]] QStringList describe(const QString& listening) const;
};

/// Watches the nodes for half a second. One that is too busy or too full, or is a replica, is an ErrorCode::Refused.
[[nodiscard]] Task<Result<MonitorCost>> estimateCost(redis::Client* client, std::vector<redis::Endpoint> nodes);

} // namespace lockscope::trace
