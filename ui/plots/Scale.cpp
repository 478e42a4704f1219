#include "ui/plots/Scale.h"

#include <cmath>

namespace lockscope::ui {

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

} // namespace lockscope::ui
