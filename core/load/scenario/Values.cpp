#include "lockscope/load/scenario/Values.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"

#include <QLocale>
#include <QRegularExpression>

namespace lockscope::load::format {

namespace {

auto invalid(const QString& message)
{
    return fail(ErrorCode::InvalidInput, message);
}

bool isWord(const toml::node& node, QStringView word)
{
    return QString::fromStdString(node.value_or(std::string())).trimmed().compare(word, Qt::CaseInsensitive) == 0;
}

/// Whatever is typed arrives as text if it is no TOML, so only a number in text is known to have had quotes.
bool isQuotedNumber(const toml::node& node)
{
    bool isNumber = false;
    std::ignore = QString::fromStdString(node.value_or(std::string())).toDouble(&isNumber);
    return isNumber;
}

/// Whether the node is a table with these keys and no others.
bool hasKeys(const toml::node& node, std::initializer_list<std::string_view> keys)
{
    const auto* table = node.as_table();
    return table != nullptr && table->size() == keys.size()
        && std::ranges::all_of(keys, [&](auto key) { return table->contains(key); });
}

const toml::node& member(const toml::node& table, std::string_view key)
{
    return table.as_table()->at(key);
}

} // namespace

Result<> read(const toml::node& node, QString& text)
{
    if (!node.is_string())
        return invalid(Tr::tr("Write text in quotes."));
    text = QString::fromStdString(node.as_string()->get());
    return {};
}

Result<> read(const toml::node& node, qint64& number)
{
    if (!node.is_integer()) {
        return invalid(isQuotedNumber(node) ? Tr::tr("Write a whole number, without quotes.")
                                            : Tr::tr("Write a whole number, such as 1000."));
    }
    number = node.as_integer()->get();
    return {};
}

Result<> read(const toml::node& node, int& number)
{
    qint64 wide = 0;
    return read(node, wide).and_then([&]() -> Result<> {
        if (!std::in_range<int>(wide))
            return invalid(Tr::tr("%1 is out of range.").arg(wide));
        number = static_cast<int>(wide);
        return {};
    });
}

Result<> read(const toml::node& node, double& number)
{
    const auto value = node.value<double>();
    if (!value || !std::isfinite(*value)) {
        return invalid(isQuotedNumber(node) ? Tr::tr("Write a number, without quotes.")
                                            : Tr::tr("Write a number, such as 0.5 or 2000."));
    }
    number = *value;
    return {};
}

Result<> read(const toml::node& node, Duration& duration)
{
    if (!node.is_string() && node.value_exact<int64_t>() != 0)
        return invalid(Tr::tr(R"(Write a number and a unit, such as "250ms" or "10s".)"));
    return parseDuration(QString::fromStdString(node.value_or(std::string("0")))).map([&](Duration value) {
        duration = value;
    });
}

Result<> read(const toml::node& node, Milliseconds& duration)
{
    Duration exact{};
    return read(node, exact).and_then([&]() -> Result<> {
        if (exact % 1ms != 0s)
            return invalid(Tr::tr("Redis counts this in whole milliseconds."));
        duration = std::chrono::duration_cast<Milliseconds>(exact);
        return {};
    });
}

Result<> read(const toml::node& node, Distribution& distribution)
{
    distribution = {};
    if (!node.is_table())
        return read(node, distribution.value);
    if (hasKeys(node, {"exponential"})) {
        distribution.shape = Distribution::Shape::Exponential;
        return read(member(node, "exponential"), distribution.value);
    }
    if (hasKeys(node, {"median", "p99"})) {
        distribution.shape = Distribution::Shape::LogNormal;
        return read(member(node, "median"), distribution.value).and_then([&] {
            return read(member(node, "p99"), distribution.upTo);
        });
    }
    const auto* ends = hasKeys(node, {"uniform"}) ? member(node, "uniform").as_array() : nullptr;
    if (!ends || ends->size() != 2) {
        return invalid(Tr::tr(R"(Write "5ms", { exponential = "5ms" }, { uniform = ["1ms", "9ms"] } or )"
                              R"({ median = "5ms", p99 = "50ms" }.)"));
    }
    distribution.shape = Distribution::Shape::Uniform;
    return read(ends->front(), distribution.value).and_then([&] { return read(ends->back(), distribution.upTo); });
}

Result<> read(const toml::node& node, Pick& pick)
{
    pick = {};
    if (isWord(node, u"uniform"))
        return {};
    if (hasKeys(node, {"zipf"})) {
        pick.shape = Pick::Shape::Zipf;
        return read(member(node, "zipf"), pick.exponent);
    }
    if (!hasKeys(node, {"hot", "share"}))
        return invalid(Tr::tr(R"(Write "uniform", { zipf = 1.0 } or { hot = 1, share = 0.05 }.)"));
    pick.shape = Pick::Shape::Hot;
    return read(member(node, "hot"), pick.hot).and_then([&] { return read(member(node, "share"), pick.share); });
}

Result<> read(const toml::node& node, std::vector<Ramp>& ramps)
{
    ramps.clear();
    const auto add = [&](const toml::node& item) -> Result<> {
        if (!hasKeys(item, {"to", "over"}))
            return invalid(Tr::tr(R"(Write { to = 2000, over = "10s" }, or a list of those in square brackets.)"));
        auto& ramp = ramps.emplace_back();
        return read(member(item, "to"), ramp.to).and_then([&] { return read(member(item, "over"), ramp.over); });
    };
    if (!node.is_array())
        return add(node);
    Result<> outcome;
    for (const auto& item : *node.as_array())
        outcome = outcome.and_then([&] { return add(item); });
    return outcome;
}

Result<> read(const toml::node& node, IterationStep& step)
{
    return read(node, EnumValue{step, stepNames});
}

Result<> read(const toml::node& node, Locking& lock)
{
    // The two ends of the ladder of lessons, whose other steps are named for their locks.
    constexpr Names<Locking, 2> lessonNames{{{Locking::None, "no-lock"}, {Locking::Reentrant, "watchdog"}}};
    if (read(node, EnumValue{lock, lessonNames}))
        return {};
    return read(node, EnumValue{lock, lockingNames});
}

Result<> read(const toml::node& node, Retry& retry)
{
    retry = {};
    if (!hasKeys(node, {"times", "backoff"}) && !hasKeys(node, {"times"}))
        return invalid(Tr::tr(R"(Write { times = 3, backoff = "50ms" }.)"));
    const auto* backoff = node.as_table()->get("backoff");
    return read(member(node, "times"), retry.times).and_then([&] {
        return backoff != nullptr ? read(*backoff, retry.backoff) : Result<>();
    });
}

Result<> read(const toml::node& node, Allowance& allowance)
{
    static const QRegularExpression percentage(R"(\A\s*([0-9]*\.?[0-9]+)\s*[%％]\s*\z)");
    const auto match = percentage.match(QString::fromStdString(node.value_or(std::string())));
    if (const auto count = node.value_exact<int64_t>(); count >= 0)
        allowance = {.amount = static_cast<double>(*count)};
    else if (match.hasMatch() && match.captured(1).toDouble() <= 100)
        allowance = {.amount = match.captured(1).toDouble(), .isPercent = true};
    else
        return invalid(Tr::tr(R"(Write a whole number from 0, or a share up to "100%", such as "0.5%".)"));
    return {};
}

Result<> read(const toml::node& node, TakeCount count)
{
    count.least.reset();
    if (!node.is_table())
        return read(node, count.most);
    const auto* ends = hasKeys(node, {"uniform"}) ? member(node, "uniform").as_array() : nullptr;
    if (!ends || ends->size() != 2)
        return invalid(Tr::tr("Write a whole number, or { uniform = [1, 5] }."));
    return read(ends->front(), count.least).and_then([&] { return read(ends->back(), count.most); });
}

Result<> read(const toml::node& node, PoolSize size)
{
    if (node.is_integer())
        return read(node, size.keys);
    if (!isWord(node, u"own"))
        return invalid(Tr::tr(R"(Write a whole number without quotes, or "own".)"));
    size.keys.reset();
    return {};
}

Result<> read(const toml::node& node, LeaseTerm term)
{
    if (!isWord(node, u"never"))
        return read(node, term.lease);
    term.lease = endlessLease;
    return {};
}

QString spell(const QString& text)
{
    return text.isEmpty() ? QString() : quotedForToml(text);
}

QString spell(qint64 number)
{
    return QString::number(number);
}

QString spell(int number)
{
    return QString::number(number);
}

QString spell(double number)
{
    return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QString spell(Duration duration)
{
    return spell(spellDuration(duration));
}

QString spell(const Distribution& distribution)
{
    switch (distribution.shape) {
    case Distribution::Shape::Exponential:
        return QStringLiteral("{ exponential = %1 }").arg(spell(distribution.value));
    case Distribution::Shape::Uniform:
        return QStringLiteral("{ uniform = [%1, %2] }").arg(spell(distribution.value), spell(distribution.upTo));
    case Distribution::Shape::LogNormal:
        return QStringLiteral("{ median = %1, p99 = %2 }").arg(spell(distribution.value), spell(distribution.upTo));
    case Distribution::Shape::Fixed:
        break;
    }
    return spell(distribution.value);
}

QString spell(const Pick& pick)
{
    switch (pick.shape) {
    case Pick::Shape::Zipf:
        return QStringLiteral("{ zipf = %1 }").arg(spell(pick.exponent));
    case Pick::Shape::Hot:
        return QStringLiteral("{ hot = %1, share = %2 }").arg(spell(pick.hot), spell(pick.share));
    case Pick::Shape::Uniform:
        break;
    }
    return spell(QStringLiteral("uniform"));
}

QString spell(const std::vector<Ramp>& ramps)
{
    QStringList items;
    for (const auto& [to, over] : ramps)
        items << QStringLiteral("{ to = %1, over = %2 }").arg(spell(to), spell(over));
    return items.size() > 1 ? '[' + items.join(", ") + ']' : items.value(0);
}

QString spell(IterationStep step)
{
    return spell(nameOf(step, stepNames));
}

QString spell(Locking lock)
{
    return spell(nameOf(lock, lockingNames));
}

QString spell(const Retry& retry)
{
    return QStringLiteral("{ times = %1, backoff = %2 }").arg(spell(retry.times), spell(retry.backoff));
}

QString spell(Allowance allowance)
{
    const auto amount = QString::number(allowance.amount, 'f', QLocale::FloatingPointShortest);
    return allowance.isPercent ? spell(amount + u'%') : amount;
}

QString spell(TakeCount count)
{
    return count.least ? QStringLiteral("{ uniform = [%1, %2] }").arg(*count.least).arg(count.most) : spell(count.most);
}

QString spell(PoolSize size)
{
    return size.keys ? spell(*size.keys) : spell(QStringLiteral("own"));
}

QString spell(LeaseTerm term)
{
    return term.lease == endlessLease ? spell(QStringLiteral("never")) : spell(term.lease);
}

} // namespace lockscope::load::format
