#pragma once

#include "cli/ServerChoice.h"
#include "lockscope/inspect/Survey.h"

namespace lockscope::cli {

/// The options that `list` and `show` share: where to look, and for how long.
class Observation {
public:
    explicit Observation(CLI::App& parser);

    /// A request that reports its progress on the console.
    [[nodiscard]] Task<Result<inspect::SurveyRequest>> request(Context context);

private:
    ServerChoice m_server;
    std::optional<Duration> m_observe;
    std::optional<Duration> m_longHeld;
};

/// Surveys one name. It may turn out to be free.
[[nodiscard]] Task<Result<inspect::LockPointer>> surveyLock(Context context, inspect::SurveyRequest request,
                                                            QByteArray name);

} // namespace lockscope::cli
