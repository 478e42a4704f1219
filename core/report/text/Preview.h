#pragma once

#include "lockscope/load/scenario/SweepPlan.h"

/// What to say before a run, in plain text.
namespace lockscope::report {

/// What a scenario will ask of a server.
[[nodiscard]] QString describeLoad(const load::Scenario& scenario);
[[nodiscard]] QString describeLoad(const load::SweepPlan& plan);

/// A line for each group of a valid scenario: its ceilings, and whether the rate that it asks for is above them.
[[nodiscard]] QString describeCeilings(const load::Scenario& scenario);
/// The same in one short line, with no arithmetic.
[[nodiscard]] QString summaryOfCeilings(const load::Scenario& scenario);
[[nodiscard]] bool exceedsCeilings(const load::Scenario& scenario);

/// For whoever must agree to load on a server that is no sandbox: the target, the prefix, the load, and when the run
/// stops by itself. A line for each. `server` is its label.
[[nodiscard]] QString consentText(const load::Scenario& scenario, const QString& server, const QByteArray& prefix);
[[nodiscard]] QString consentText(const load::SweepPlan& plan, const QString& server, const QByteArray& prefix);

} // namespace lockscope::report
