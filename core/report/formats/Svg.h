#pragma once

#include "lockscope/report/charts/CycleDrawing.h"
#include "lockscope/report/formats/Markup.h"

namespace lockscope::report {

/// A plot as an HTML figure: its title, its legend and inline SVG, which takes its colours from the page's style sheet.
[[nodiscard]] Markup figureOf(const Chart& chart);
[[nodiscard]] Markup figureOf(const LaneChart& chart);
[[nodiscard]] Markup figureOf(const BarChart& chart);
[[nodiscard]] Markup figureOf(const CycleDrawing& cycle);

/// The hatch pattern that the figures refer to. A page needs it once.
[[nodiscard]] Markup svgDefinitions();

} // namespace lockscope::report
