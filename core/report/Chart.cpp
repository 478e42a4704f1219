#include "lockscope/report/Chart.h"

#include "lockscope/base/text/Units.h"

#include <QRegularExpression>

#include <cmath>

namespace lockscope::report {

QString Axis::format(double value) const
{
    if (!std::isfinite(value))
        return unknownValue;
    switch (unit) {
    case Unit::Milliseconds:
        return formatDuration(fromSeconds(value / 1000));
    case Unit::Seconds:
        return formatDuration(fromSeconds(value));
    case Unit::PerSecond:
        return formatRate(value);
    case Unit::Number:
        return value == std::round(value) ? formatCount(qRound64(value)) : QString::number(value, 'g', 4);
    case Unit::Nines:
        break;
    }
    const int decimals = std::max(0, static_cast<int>(std::ceil(value)) - (value == std::round(value) ? 2 : 1));
    return Tr::tr("p%1").arg(100 - 100 * std::pow(10, -value), 0, 'f', decimals);
}

QString Axis::formatTick(double value) const
{
    static const QRegularExpression idleZeros(R"(\.0+(?!\d))");
    // Round seconds are no round minutes.
    const auto seconds = unit == Unit::Milliseconds ? value / 1000 : value;
    if ((unit == Unit::Milliseconds || unit == Unit::Seconds) && seconds >= 60)
        return Tr::tr("%1 s").arg(formatCount(qRound64(seconds)));
    return format(value).remove(idleZeros);
}

QString legendOf(ChartSpan::Kind kind)
{
    switch (kind) {
    case ChartSpan::Kind::Holding:
        return Tr::tr("Holding");
    case ChartSpan::Kind::Sharing:
        return Tr::tr("Reading, or part of a MultiLock");
    case ChartSpan::Kind::Waiting:
        return Tr::tr("Waiting");
    case ChartSpan::Kind::Stopped:
        return Tr::tr("Stopped, or not followed");
    case ChartSpan::Kind::Trouble:
        break;
    }
    return Tr::tr("Overlap or wait cycle");
}

} // namespace lockscope::report
