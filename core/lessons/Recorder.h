#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/load/run/Run.h"

namespace lockscope::lessons {

/// Whether a lesson's scenario, after any overrides, still has few enough contenders to tell a story of.
[[nodiscard]] bool hasStory(const load::Scenario& scenario);

/// The target as a lesson needs it: traced, and with all clients on one thread, so that a busy machine holds up all
/// alike.
[[nodiscard]] load::Target forStory(load::Target target);

/// Of a run on such a target. One that broke off or was stopped yields its error.
[[nodiscard]] Result<Recording> recordingOf(const LessonRequest& request, const load::RunResult& result,
                                            const load::Trace& trace);

} // namespace lockscope::lessons
