#include "ui/plots/Thinning.h"

#include <cmath>
#include <set>

namespace lockscope::ui {

namespace {

std::set<qsizetype> extremesOf(const QList<double>& values, qsizetype first, qsizetype end)
{
    std::optional<qsizetype> lowest;
    std::optional<qsizetype> highest;
    std::set<qsizetype> kept;
    for (auto point = first; point < end; ++point) {
        if (std::isnan(values[point])) {
            kept = {point};
            continue;
        }
        if (!lowest || values[point] < values[*lowest])
            lowest = point;
        if (!highest || values[point] >= values[*highest])
            highest = point;
    }
    if (lowest && highest)
        kept.insert({*lowest, *highest});
    return kept;
}

} // namespace

report::Chart thinned(report::Chart chart, Range shown, int columns)
{
    for (auto& series : chart.series) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): they may be those that are cleared below
        const auto places = chart.positionsOf(series);
        const auto values = std::exchange(series.values, {});
        series.positions.clear();
        const auto columnOf = [&](qsizetype point) {
            return std::floor((places[point] - shown.from) / shown.size() * columns);
        };

        auto first = std::max<qsizetype>(std::ranges::lower_bound(places, shown.from) - places.begin() - 1, 0);
        const auto end = std::min<qsizetype>(
            {std::ranges::upper_bound(places, shown.to) - places.begin() + 1, places.size(), values.size()});
        while (first < end) {
            auto next = first + 1;
            while (next < end && columnOf(next) == columnOf(first))
                ++next;
            for (const auto point : extremesOf(values, first, next)) {
                series.positions << places[point];
                series.values << values[point];
            }
            first = next;
        }
    }
    chart.times.clear();
    return chart;
}

} // namespace lockscope::ui
