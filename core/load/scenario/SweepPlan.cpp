#include "lockscope/load/scenario/SweepPlan.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"

#include <QRandomGenerator>
#include <QRegularExpression>

#include <cmath>

namespace lockscope::load {

namespace {

/// Numbers, or milliseconds.
struct Amounts {
    QList<double> values;
    bool areDurations = false;
};

tl::unexpected<Error> tooManyValues()
{
    return fail(ErrorCode::InvalidInput, Tr::tr("A sweep may have up to %1 values.").arg(mostSweepValues));
}

Result<Amounts> readAmounts(const QStringList& texts)
{
    static const QRegularExpression number(R"(^[0-9]*\.?[0-9]+$)");
    static const QRegularExpression thousands(R"(^0[0-9]{2}$)");
    Amounts amounts{.areDurations = std::ranges::any_of(
                        texts, [](const QString& text) { return parseDuration(text).value_or(0s) > 0s; })};
    for (const auto& untrimmed : texts) {
        const auto text = untrimmed.trimmed();
        if (thousands.match(text).hasMatch())
            return fail(ErrorCode::InvalidInput, Tr::tr("Commas separate a sweep’s values. Write 1000, not 1,000."));
        if (amounts.areDurations) {
            const auto duration = parseDuration(text);
            if (!duration)
                return fail(duration.error());
            amounts.values << toMilliseconds(*duration);
        } else if (number.match(text).hasMatch()) {
            amounts.values << text.toDouble();
        } else {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("“%1” is neither a number nor a duration. Write a list, such as 500,1000,2000, or a "
                               "range with its step, such as 1ms..5ms:1ms.")
                            .arg(escaped(text.left(40).toUtf8())));
        }
    }
    return amounts;
}

/// Turns a first value, a last one and a step into all the values.
Result<Amounts> spreadOut(const Amounts& range)
{
    const auto [first, last, step] = std::tuple(range.values[0], range.values[1], range.values[2]);
    if (step <= 0 || last < first)
        return fail(ErrorCode::InvalidInput, Tr::tr("A sweep’s range must go upwards, in steps above zero."));
    // Tenths do not add up exactly, and the last value must not be lost to that.
    const auto steps = std::floor((last - first) / step + 1e-9);
    if (!std::isfinite(steps) || steps >= mostSweepValues)
        return tooManyValues();

    Amounts amounts{.areDurations = range.areDurations};
    for (int index = 0; index <= steps; ++index)
        amounts.values << first + index * step;
    return amounts;
}

Result<Amounts> readSweepValues(const QString& text)
{
    static const QRegularExpression range(R"(^([^,:]+?)\.\.([^,:]+):([^,:]+)$)");
    if (const auto match = range.match(text); match.hasMatch())
        return readAmounts(match.capturedTexts().mid(1)).and_then(spreadOut);
    if (text.count(u',') >= mostSweepValues)
        return tooManyValues();
    return readAmounts(text.split(u',')).map([](Amounts amounts) {
        std::ranges::sort(amounts.values);
        amounts.values.resize(std::ranges::unique(amounts.values).begin() - amounts.values.begin());
        return amounts;
    });
}

QString spelledAmount(double position, bool isDuration)
{
    return isDuration ? spellDuration(fromSeconds(position / 1000)) : QString::number(position, 'g', 12);
}

Result<SweepPlan> planOf(Scenario scenario, const QString& key, const Amounts& amounts)
{
    if (key.contains(u'='))
        return fail(ErrorCode::InvalidInput, Tr::tr("The key of a sweep cannot have “=” in it."));
    if (!scenario.seed)
        scenario.seed = QRandomGenerator::system()->bounded(Scenario::drawnSeeds);
    SweepPlan plan{.key = key.trimmed(), .isOfDurations = amounts.areDurations};
    for (const auto position : amounts.values) {
        const auto value = spelledAmount(position, plan.isOfDurations);
        auto changed = withOverrides(scenario, {plan.key + '=' + value});
        if (!changed)
            return fail(changed.error());
        plan.steps.push_back({value, position, std::move(*changed)});
    }
    return plan;
}

/// Twenty to a power of ten, so that two steps are a quarter, and searches of different ranges try the same values.
QList<double> roundValuesFrom(double low, double high, bool areWhole)
{
    constexpr std::array series{10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 31, 35, 39, 44, 50, 56, 63, 70, 80, 90};
    const double from = low > 0 ? low : high / 1000;
    QList<double> values{low};
    for (int power = static_cast<int>(std::floor(std::log10(from))) - 1; std::pow(10, power + 1) < high; ++power) {
        for (const int digits : series) {
            const double exact = power < 0 ? digits / std::pow(10, -power) : digits * std::pow(10, power);
            if (const double value = areWhole ? std::round(exact) : exact;
                value > std::max(from, values.last()) && value < high)
                values << value;
        }
    }
    return values << high;
}

} // namespace

Result<SweepPlan> planSweep(const Scenario& scenario, const QString& key, const QString& values)
{
    const auto amounts = readSweepValues(values);
    if (amounts && amounts->values.size() < 2)
        return fail(ErrorCode::InvalidInput, Tr::tr("A sweep needs at least two values."));
    return amounts.and_then([&](const Amounts& read) { return planOf(scenario, key, read); });
}

Result<SweepPlan> planSearch(const Scenario& scenario, const QString& key, const QString& range)
{
    constexpr double widestRange = 1e9;
    const auto texts = range.split("..");
    if (texts.size() != 2 || range.contains(u':') || range.contains(u','))
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("Write the two ends of the search, such as 10..2000 or 1ms..50ms."));
    auto amounts = readAmounts(texts);
    if (!amounts)
        return fail(amounts.error());
    const auto [low, high] = std::minmax({amounts->values[0], amounts->values[1]});
    if (low == high || !std::isfinite(high) || (low > 0 && high / low > widestRange))
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The ends of a search must differ, by a factor of up to a billion."));

    amounts->values = {low, high};
    auto ends = planOf(scenario, key, *amounts);
    if (!ends)
        return ends;
    const auto& seeded = ends->steps.front().scenario;
    const bool areWhole = !planOf(seeded, key, {{(low + high) / 2 + 0.001}, amounts->areDurations});
    amounts->values = roundValuesFrom(low, high, areWhole);
    return planOf(seeded, key, *amounts).map([&](SweepPlan plan) {
        plan.candidates = std::exchange(plan.steps, ends->steps);
        return plan;
    });
}

} // namespace lockscope::load
