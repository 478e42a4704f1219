#include "lockscope/report/Scale.h"

#include "lockscope/base/Result.h"

#include <cmath>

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

} // namespace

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
    for (const auto& threshold : right ? QList<ThresholdLine>() : chart.thresholds)
        values << threshold.at;
    values.removeIf([](double value) { return !std::isfinite(value) || value <= 0; });
    if (values.isEmpty())
        values << steps;

    const auto& axis = right && chart.right ? *chart.right : chart.left;
    const auto [lowest, highest] = std::ranges::minmax(values);
    if (axis.logarithmic)
        return logarithmicScale(lowest, highest, steps + 1);
    return linearScale(axis.unit == Axis::Unit::Number ? std::max<double>(highest, steps) : highest, steps);
}

Scale bottomScaleOf(const Chart& chart, int steps)
{
    QList<double> places;
    for (const auto& series : chart.series)
        places += chart.positionsOf(series);
    if (places.isEmpty())
        places << 0;
    const auto [first, last] = std::ranges::minmax(places);

    if (!chart.bottom)
        return timeScale(0, std::max(chart.timeSpan, last), steps);
    if (chart.bottom->unit == Axis::Unit::Nines) {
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

} // namespace lockscope::report
