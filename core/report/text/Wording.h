#pragma once

#include "lockscope/load/result/RunResult.h"

/// Phrases that several of the report's sentences share.
namespace lockscope::report {

/// `12.4 ms`, or a dash.
[[nodiscard]] QString latencyOf(const load::RunResult& result, Duration analysis::Percentiles::* figure);

/// `acquired 831/s with a p99 wait of 21.0 ms`
[[nodiscard]] QString performanceOf(const load::RunResult& result);

/// What limited the run: `waiting for locks`, or a dash.
[[nodiscard]] QString describeBottleneck(const load::RunResult& result);

/// `clause`, followed by what limited the run if anything did.
[[nodiscard]] QString withLimit(const QString& clause, const load::RunResult& result);

/// How often the checker saw something: `holders overlapped 3 times`.
[[nodiscard]] QString tallyOf(const load::RunResult& result, analysis::Finding::Kind kind);

/// `Link cut`
[[nodiscard]] QString labelOf(analysis::TimelineMark::Kind kind);

[[nodiscard]] QString groupName(const load::Scenario& scenario, size_t group);

/// `a stall of 4.0 s that follows a fault (Crash)`
[[nodiscard]] QString describe(const analysis::Stall& stall);
/// A wait cycle of nested locks, which no MultiLock's round breaks.
[[nodiscard]] bool isDeadlock(const analysis::Finding& finding, const load::RunResult& result);
/// `acquire_p99`, or `checkout.acquire_p99`
[[nodiscard]] QString thresholdName(const load::ThresholdResult& threshold, const load::Scenario& scenario);
/// A value in a threshold's unit, or a dash.
[[nodiscard]] QString formatFor(const load::ThresholdResult& threshold, std::optional<double> value);

/// `12 %`, `0.6 %`, or a dash.
[[nodiscard]] QString formatShare(std::optional<double> share);

/// `one` if the count is 1, or else `many` with the count for its `%1`.
[[nodiscard]] QString counted(qint64 count, const QString& one, const QString& many);

} // namespace lockscope::report
