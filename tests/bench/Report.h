#pragma once

#include "bench/Results.h"

namespace lockscope::bench {

/// Markdown tables of what was measured. What was not is left out, or shown as a dash.
[[nodiscard]] QString figuresOf(const Results& results);

/// A Markdown table of the speed targets, each met or missed through either API.
[[nodiscard]] QString targetsOf(const Results& results);

/// The most pairs a second that the round trips or the measured hold allow, where one of them sets the pace.
[[nodiscard]] std::optional<double> boundOf(const Workload& workload, const Measurement& measurement,
                                            const Results& results);

[[nodiscard]] QString markdownRow(const QStringList& cells);
/// The first `textColumns` are aligned left, and the rest right.
[[nodiscard]] QString markdownHead(const QString& title, const QStringList& columns, qsizetype textColumns);
[[nodiscard]] QString formatRatio(double ratio);

} // namespace lockscope::bench
