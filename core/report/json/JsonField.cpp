#include "lockscope/report/json/JsonField.h"

#include "lockscope/analysis/Measurements.h"
#include "lockscope/base/text/Escaping.h"

#include <cmath>

#include <QRegularExpression>

namespace lockscope::report::json {

namespace {

constexpr double largestNumber = 1e13;
constexpr qsizetype longestText = 100'000;

/// Zero after a refusal.
double numberIn(JsonField& cell, double most, bool isWhole)
{
    const double number = cell.value.toDouble(-1);
    if (number >= 0 && number <= most && (!isWhole || number == std::floor(number)))
        return number;
    const auto expected = isWhole ? Tr::tr("a whole number from 0 to %1") : Tr::tr("a number from 0 to %1");
    cell.refuse(expected.arg(most, 0, 'g', 14));
    return 0;
}

} // namespace

JsonField::JsonField(const QJsonObject& document)
    : value(document)
    , m_isReading(true)
{
}

JsonField::JsonField(JsonField& parent, QLatin1StringView key, qsizetype index, QJsonValue json)
    : value(std::move(json))
    , m_root(parent.m_root)
    , m_parent(&parent)
    , m_key(key)
    , m_index(index)
{
}

void JsonField::refuse(const QString& expected)
{
    if (m_root->m_problem.isEmpty()) {
        m_root->m_problem = value.isUndefined() ? Tr::tr("“%1” is missing.").arg(path())
                                                : Tr::tr("“%1” must be %2.").arg(path(), expected);
    }
}

QString JsonField::path() const
{
    if (m_index >= 0)
        return QStringLiteral("%1[%2]").arg(m_parent->path()).arg(m_index);
    return m_parent == nullptr || m_parent == m_root ? QString(m_key) : m_parent->path() + '.' + m_key;
}

void map(JsonField& cell, bool& flag)
{
    if (!cell.isReading())
        cell.value = flag;
    else if (cell.value.isBool())
        flag = cell.value.toBool();
    else
        cell.refuse(Tr::tr("true or false"));
}

void map(JsonField& cell, int& number)
{
    if (cell.isReading())
        number = static_cast<int>(numberIn(cell, std::numeric_limits<int>::max(), true));
    else
        cell.value = number;
}

void map(JsonField& cell, qint64& number)
{
    if (cell.isReading())
        number = static_cast<qint64>(numberIn(cell, largestNumber, true));
    else
        cell.value = number;
}

void map(JsonField& cell, double& number)
{
    if (cell.isReading())
        number = numberIn(cell, 1e12, false);
    else
        cell.value = number;
}

void map(JsonField& cell, Duration& duration)
{
    const auto inUnit = cell.key().endsWith(QLatin1StringView("_s")) ? toSeconds : toMilliseconds;
    if (cell.isReading())
        duration = fromSeconds(numberIn(cell, inUnit(analysis::bounds::summedTime), false) / inUnit(1s));
    else
        cell.value = inUnit(std::max<Duration>(duration, 0s));
}

void map(JsonField& cell, QString& text)
{
    if (!cell.isReading()) {
        cell.value = text;
        return;
    }
    text = cell.value.toString();
    if (!cell.value.isString() || text.size() > longestText)
        return cell.refuse(Tr::tr("a text of up to %1 characters").arg(longestText));
    static const QRegularExpression control(R"([^\P{Cc}\n]|[\x{2028}-\x{202e}\x{2066}-\x{2069}])");
    if (text.contains(control))
        text = escaped(text.toUtf8());
}

} // namespace lockscope::report::json
