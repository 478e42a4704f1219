#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/load/run/Run.h"

namespace lockscope::lessons {

/// Whether a lesson's scenario, after any overrides, still has few enough contenders to be recorded.
[[nodiscard]] bool canBeRecorded(const load::Scenario& scenario);

/// The target as a lesson needs it: traced, and with all clients on one thread, so that a busy machine delays all
/// equally.
[[nodiscard]] load::Target forRecording(load::Target target);

/// For a run on such a target. A run that failed or was stopped yields an error.
[[nodiscard]] Result<Recording> recordingOf(const LessonRequest& request, const load::RunResult& result,
                                            const load::Trace& trace);

} // namespace lockscope::lessons
