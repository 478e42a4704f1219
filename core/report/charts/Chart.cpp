#include "lockscope/report/charts/Chart.h"

#include "lockscope/base/text/Units.h"

#include <QRegularExpression>

#include <cmath>

namespace lockscope::report {

QString Axis::format(double value) const
{
    if (!std::isfinite(value))
        return unknownValue;
    switch (unit) {
    case AxisUnit::Milliseconds:
        return formatDuration(fromSeconds(value / 1000));
    case AxisUnit::Seconds:
        return formatDuration(fromSeconds(value));
    case AxisUnit::PerSecond:
        return formatRate(value);
    case AxisUnit::Number:
        return value == std::round(value) ? formatCount(qRound64(value)) : QString::number(value, 'g', 4);
    case AxisUnit::Nines:
        break;
    }
    const int decimals = std::max(0, static_cast<int>(std::ceil(value)) - (value == std::round(value) ? 2 : 1));
    return Tr::tr("p%1").arg(100 - 100 * std::pow(10, -value), 0, 'f', decimals);
}

QString Axis::formatTick(double value) const
{
    static const QRegularExpression trailingZeros(R"(\.0+(?!\d))");
    // A round number of seconds, such as 100, is not round in minutes.
    const auto seconds = unit == AxisUnit::Milliseconds ? value / 1000 : value;
    if ((unit == AxisUnit::Milliseconds || unit == AxisUnit::Seconds) && seconds >= 60)
        return Tr::tr("%1 s").arg(formatCount(qRound64(seconds)));
    return format(value).remove(trailingZeros);
}

} // namespace lockscope::report
