#pragma once

#include "lockscope/report/Chart.h"
#include "ui/plots/Viewport.h"

namespace lockscope::ui {

/// What is worth drawing of a chart: the points in `shown` and their two neighbours, and of those in each of `columns`
/// equal parts of it, the lowest, the highest and a gap. So no peak is lost, and the cost follows the plot's width.
[[nodiscard]] report::Chart thinned(report::Chart chart, Range shown, int columns);

} // namespace lockscope::ui
