#pragma once

#include "cli/options/ServerChoice.h"
#include "lockscope/inspect/tracking/Survey.h"

namespace lockscope::cli {

/// The options that the inspecting commands share: the server, and how long to observe it.
class ObservationOptions {
public:
    explicit ObservationOptions(CLI::App& parser);

    /// A request that reports its progress on the console, and has the user's lock rules. A survey only reads:
    /// `access` is what the command will need afterwards.
    [[nodiscard]] Task<Result<inspect::SurveyRequest>> request(Context context,
                                                               redis::Access access = redis::Access::ReadOnly);
    [[nodiscard]] ServerChoice& server() { return m_server; }

private:
    ServerChoice m_server;
    std::optional<Duration> m_observe;
    inspect::VerdictRules m_rules;
};

/// `--match`. Left out, the glob stays as it is.
CLI::Option* addMatch(CLI::App& parser, QByteArray& glob);
void addLongHeld(CLI::App& parser, inspect::VerdictRules& rules);

/// Surveys one name, or its Java-serialised form if only that is held. It may turn out to be free.
[[nodiscard]] Task<Result<inspect::LockPointer>> surveyLock(Context context, inspect::SurveyRequest request,
                                                            QByteArray name);

} // namespace lockscope::cli
