#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/inspect/tracking/WatchOptions.h"

namespace lockscope::inspect {

struct SurveyRequest {
    WatchOptions options;
    std::optional<QByteArray> focus;
    /// How long to go on watching once the locks have been found.
    Duration observe{};
    /// Gets what is left of that time, or nothing while the locks are still being found.
    std::function<void(const Status& status, std::optional<Duration> left)> onProgress;
    /// Gets the locks after each round of that time.
    std::function<void(const Snapshot& snapshot)> onRound;
};

struct Survey {
    /// What was found, even if the survey broke off.
    Snapshot snapshot;
    /// Set if it did, or if part of a cluster could not be seen.
    std::optional<Error> error;
};

/// Watches a server for a limited time. A failure while finding the locks ends it; one while observing them does only
/// if it lasts to the end.
[[nodiscard]] Task<Survey> survey(Scheduler& scheduler, SurveyRequest request, std::stop_token stop = {});

} // namespace lockscope::inspect
