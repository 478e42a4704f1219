#include "lockscope/report/charts/Scale.h"

#include "lockscope/base/Result.h"

#include <cmath>
#include <set>

namespace lockscope::report {

namespace {

/// The least of `leadingDigits`, times a power of ten, that reaches `value`.
double roundedUp(double value, std::initializer_list<double> leadingDigits)
{
    const auto power = std::pow(10, std::floor(std::log10(value)));
    for (const auto digits : leadingDigits) {
        if (digits * power >= value)
            return digits * power;
    }
    return 10 * power;
}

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

AxisRange AxisRange::scaledAbout(double anchor, double factor) const
{
    return {anchor - (anchor - from) * factor, anchor + (to - anchor) * factor};
}

AxisRange AxisRange::within(AxisRange bounds) const
{
    if (size() >= bounds.size())
        return bounds;
    return movedBy(std::max(bounds.from - from, 0.0) - std::max(to - bounds.to, 0.0));
}

Scale linearScale(double highest, int steps)
{
    const auto step = highest > 0 ? roundedUp(highest / steps, {1, 2, 3, 4, 5}) : 1;
    Scale scale{.to = step * steps};
    for (int tick = 0; tick <= steps; ++tick)
        scale.ticks << tick * step;
    return scale;
}

Scale logarithmicScale(double lowest, double highest, int steps)
{
    const auto first = static_cast<int>(std::floor(std::log10(lowest)));
    const auto last = std::max(first + 1, static_cast<int>(std::ceil(std::log10(highest))));
    Scale scale{.from = std::pow(10, first), .to = std::pow(10, last)};
    for (int power = last; power >= first; power -= (last - first + steps - 1) / steps)
        scale.ticks.prepend(std::pow(10, power));
    return scale;
}

Scale timeScale(double from, double to, int steps)
{
    Scale scale{.from = from, .to = to};
    if (to <= from)
        return scale;
    const auto step = roundedUp((to - from) / steps, {1, 2, 5});
    for (auto tick = std::llround(std::ceil(from / step)); static_cast<double>(tick) * step <= to; ++tick)
        scale.ticks << static_cast<double>(tick) * step;
    return scale;
}

Scale valueScaleOf(const Chart& chart, bool right, int steps)
{
    QList<double> values;
    for (const auto& series : chart.series) {
        if (series.onRightAxis == right)
            values += series.values;
    }
    for (const auto& threshold : right ? QList<ChartMarker>() : chart.thresholds)
        values << threshold.at;
    values.removeIf([](double value) { return !std::isfinite(value) || value <= 0; });
    if (values.isEmpty())
        values << steps;

    const auto& axis = right && chart.right ? *chart.right : chart.left;
    const auto [lowest, highest] = std::ranges::minmax(values);
    if (axis.logarithmic)
        return logarithmicScale(lowest, highest, steps + 1);
    return linearScale(axis.unit == AxisUnit::Number ? std::max<double>(highest, steps) : highest, steps);
}

Scale bottomScaleOf(const Chart& chart, int steps)
{
    QList<double> positions;
    for (const auto& series : chart.series)
        positions += chart.positionsOf(series);
    if (positions.isEmpty())
        positions << 0;
    const auto [first, last] = std::ranges::minmax(positions);

    if (!chart.bottom)
        return timeScale(0, std::max(chart.timeSpan, last), steps);
    if (chart.bottom->unit == AxisUnit::Nines) {
        const auto nines = std::max(2.0, std::ceil(last));
        auto scale = timeScale(0, nines, static_cast<int>(nines));
        const auto median = std::log10(2.0);
        scale.ticks.insert(1, median);
        return scale;
    }
    // A margin keeps the first and the last dot whole.
    const auto margin = last > first ? (last - first) / 25 : std::max(last, 1.0) / 2;
    auto scale = timeScale(first - margin, last + margin, steps);
    scale.ticks.removeIf([](double tick) { return tick < 0; });
    return scale;
}

QString formatTimeTick(double seconds)
{
    return Tr::tr("%1 s").arg(seconds, 0, 'g', 10);
}

Chart downsampled(Chart chart, AxisRange shown, int columns)
{
    for (auto& series : chart.series) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): they may be those that are cleared below
        const auto positions = chart.positionsOf(series);
        const auto values = std::exchange(series.values, {});
        series.positions.clear();
        const auto columnOf = [&](qsizetype point) {
            return std::floor((positions[point] - shown.from) / shown.size() * columns);
        };

        auto first = std::max<qsizetype>(std::ranges::lower_bound(positions, shown.from) - positions.begin() - 1, 0);
        const auto end = std::min<qsizetype>(
            {std::ranges::upper_bound(positions, shown.to) - positions.begin() + 1, positions.size(), values.size()});
        while (first < end) {
            auto next = first + 1;
            while (next < end && columnOf(next) == columnOf(first))
                ++next;
            for (const auto point : extremesOf(values, first, next)) {
                series.positions << positions[point];
                series.values << values[point];
            }
            first = next;
        }
    }
    chart.times.clear();
    return chart;
}

} // namespace lockscope::report
