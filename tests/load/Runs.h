#pragma once

#include "lockscope/load/run/Run.h"
#include "support/TestServer.h"

namespace lockscope::testing {

/// A scenario of one group with these `--set` values, which lasts half a second unless they say otherwise.
/// `more` is TOML that follows the group. A mistake ends the test program.
[[nodiscard]] load::Scenario scenarioWith(const QStringList& values, const QByteArray& more = {});

/// A run that has been started on a test's server, with what it has reported.
class WatchedRun : public load::Run {
public:
    WatchedRun(const load::Scenario& scenario, const load::Target& target);
    /// On two workers, so that clients meet across threads on any machine.
    WatchedRun(const load::Scenario& scenario, const TestServer& redis);

    /// Waits for a snapshot that satisfies the condition, and says whether one came before the end.
    [[nodiscard]] bool reaches(const std::function<bool(const load::RunResult&)>& condition);
    /// Waits until every contender has had an iteration.
    [[nodiscard]] bool getsUnderWay();
    /// Waits for the end.
    [[nodiscard]] load::RunResult result();

private:
    load::RunResult m_latest;
};

[[nodiscard]] QString errorOf(const load::RunResult& result);

} // namespace lockscope::testing
