#include "lockscope/base/text/Units.h"

#include "lockscope/base/text/Escaping.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace lockscope {

namespace {

struct Unit {
    QStringView symbol;
    Duration length;
};

/// The units that are written, largest first, then those that are only read.
constexpr std::array<Unit, 9> durationUnits{{{u"h", 1h},
                                             {u"m", 1min},
                                             {u"s", 1s},
                                             {u"ms", 1ms},
                                             {u"us", 1us},
                                             {u"ns", 1ns},
                                             {u"min", 1min},
                                             {u"sec", 1s},
                                             {u"µs", 1us}}};

constexpr Duration longestDuration = std::chrono::days(366);

QString formatNumber(double value, int decimals)
{
    // Fixed, so that figures read the same in a terminal, a window and a pasted note.
    static const QLocale english(QLocale::English);
    return english.toString(value, 'f', decimals);
}

QString threeDigits(double value)
{
    if (value < 9.995)
        return formatNumber(value, 2);
    return formatNumber(value, value < 99.95 ? 1 : 0);
}

} // namespace

Result<Duration> parseDuration(QStringView text)
{
    static const QRegularExpression pattern(R"(^([0-9]+\.?[0-9]*|\.[0-9]+)\s*(\S*)$)",
                                            QRegularExpression::UseUnicodePropertiesOption);
    const auto match = pattern.match(text.trimmed().toString());
    const double amount = match.capturedView(1).toDouble();
    if (match.hasMatch() && amount == 0 && match.capturedView(2).isEmpty())
        return Duration::zero();

    const auto shown = escaped(text.left(40).toUtf8());
    for (const auto& [symbol, length] : durationUnits) {
        if (match.capturedView(2).compare(symbol, Qt::CaseInsensitive) != 0)
            continue;
        const double nanoseconds = amount * static_cast<double>(length.count());
        if (nanoseconds > static_cast<double>(longestDuration.count()))
            return fail(ErrorCode::InvalidInput, Tr::tr("“%1” is longer than a year.").arg(shown));
        return Duration(std::llround(nanoseconds));
    }
    return fail(ErrorCode::InvalidInput,
                Tr::tr("“%1” is not a duration. Write a number and a unit, such as 250ms, 1.5s, 2m or 1h.").arg(shown));
}

Result<qint64> parseTime(QStringView text)
{
    // Qt reads what it can of a longer text, and takes a date alone for its midnight.
    static const QRegularExpression shape(
        R"(\A\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?\z)");
    const auto spelled = text.trimmed().toString().toUpper();
    const auto time = QDateTime::fromString(spelled, Qt::ISODateWithMs);
    if (shape.match(spelled).hasMatch() && time.isValid())
        return time.toMSecsSinceEpoch();
    return fail(ErrorCode::InvalidInput,
                Tr::tr("“%1” is not a time. Write it as 2027-01-04T03:15:00, with Z or an offset unless it is local.")
                    .arg(escaped(text.left(40).toUtf8())));
}

Result<qint64> parseSize(QStringView text)
{
    static const QRegularExpression shape(R"(\A(\d{1,6}(?:\.\d+)?)\s*([MG])(I?)B?\z)");
    const auto match = shape.match(text.trimmed().toString().toUpper());
    if (!match.hasMatch())
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("“%1” is not a size. Write it as 200MB or 2GB.").arg(escaped(text.left(40).toUtf8())));
    return std::llround(match.capturedView(1).toDouble()
                        * std::pow(match.capturedView(3).isEmpty() ? 1000 : 1024, match.captured(2) == "M" ? 2 : 3));
}

QString spellDuration(Duration duration)
{
    if (duration == 0s)
        return QStringLiteral("0ms");
    const auto* unit = std::ranges::find_if(durationUnits, [=](const Unit& u) { return duration % u.length == 0s; });
    return QString::number(duration / unit->length) + unit->symbol.toString();
}

QString formatDuration(Duration duration)
{
    if (duration <= 0s)
        return Tr::tr("%1 s").arg(0);
    if (duration < 999'500ns)
        return Tr::tr("%1 µs").arg(formatNumber(toMilliseconds(duration) * 1000, 0));
    if (duration < 999'500us)
        return Tr::tr("%1 ms").arg(threeDigits(toMilliseconds(duration)));
    if (duration < 1min)
        return Tr::tr("%1 s").arg(formatNumber(toSeconds(duration), 1));
    if (duration < 1h)
        return Tr::tr("%1 min %2 s").arg(duration / 1min).arg(duration % 1min / 1s);
    if (duration < 48h)
        return Tr::tr("%1 h %2 min").arg(duration / 1h).arg(duration % 1h / 1min);
    return Tr::tr("%1 days").arg(formatCount(duration / 24h));
}

QString formatCount(qint64 count)
{
    return formatNumber(static_cast<double>(count), 0);
}

QString formatRate(double perSecond)
{
    if (perSecond > 0 && perSecond < 0.1)
        return Tr::tr("%1/s").arg(formatNumber(perSecond, 3));
    return Tr::tr("%1/s").arg(formatNumber(perSecond, perSecond < 100 ? 1 : 0));
}

} // namespace lockscope
