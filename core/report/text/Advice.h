#pragma once

#include "lockscope/load/run/Sweep.h"

namespace lockscope::report {

/// A change that is worth another run.
struct Advice {
    /// What went wrong and why the change helps.
    QString text;
    /// For a button: `Rerun sorted`.
    QString action;
    /// The change, as `--set` takes it.
    QString setting;
    /// With the change, and the same seed.
    load::Scenario scenario;
};

/// Of a finished run in which MultiLocks in random order stalled.
[[nodiscard]] std::optional<Advice> adviceOf(const load::RunResult& result);
/// That of the first step that stalled.
[[nodiscard]] std::optional<Advice> adviceOf(const load::SweepResult& sweep);

} // namespace lockscope::report
