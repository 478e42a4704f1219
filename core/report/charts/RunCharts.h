#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/charts/Chart.h"

/// A run's plots. They work on a run in progress too, and an empty result gives empty plots with axes and series.
namespace lockscope::report {

/// The plots over time, each with every fault marked: `latency`, `throughput`, `renewals`, `lateness` and `waiters`.
[[nodiscard]] QList<Chart> chartsOf(const load::RunResult& result);

/// `distribution`: the wait at every percentile.
[[nodiscard]] Chart distributionOf(const load::RunResult& result);

/// `ownership`: a lane for each of the locks that were recorded, with overlaps and wait cycles marked.
[[nodiscard]] LaneChart ownershipOf(const load::RunResult& result);

/// `finding`: a lane for each contender involved in one of the result's findings.
[[nodiscard]] LaneChart timelineOf(const load::RunResult& result, size_t finding);

/// `hot-keys`
[[nodiscard]] BarChart hotKeysOf(const load::RunResult& result);

/// Parts that several charts share.
[[nodiscard]] Axis waitAxis();
[[nodiscard]] QList<ChartMarker> latencyLimitsOf(const load::Scenario& scenario);
[[nodiscard]] QList<ChartMarker> throughputLimitsOf(const load::Scenario& scenario);
[[nodiscard]] ChartMarker markerOf(const analysis::TimelineMark& mark);
[[nodiscard]] QList<ChartMarker> markersOf(const load::RunResult& result);

/// `chart` with the series of the same plot of another run behind its own, their names ending in `baselineName`.
/// Markers that only the other run has get that ending too.
[[nodiscard]] Chart overlaid(Chart chart, const Chart& baseline, const QString& baselineName);

} // namespace lockscope::report
