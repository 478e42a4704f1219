#include "lockscope/report/trace/TraceScenario.h"

#include "lockscope/load/scenario/ScenarioRules.h"

#include <QRegularExpression>
#include <QSet>

#include <cmath>

namespace lockscope::report {

namespace {

using analysis::Behaviour;
using load::Distribution;

double roundedToThreeDigits(double number)
{
    return QString::number(number, 'g', 3).toDouble();
}

Duration plainDuration(double seconds)
{
    const auto limited = std::clamp(roundedToThreeDigits(seconds), 0., toSeconds(load::limits::anyDuration));
    return std::chrono::round<std::chrono::microseconds>(fromSeconds(limited));
}

/// The shape that is nearest to the observed one, scaled to that mean.
Distribution fittedTo(const std::optional<analysis::Percentiles>& seen, double mean)
{
    constexpr double normalP90 = 1.281552;
    constexpr double normalP99 = 2.326348;
    const Distribution fixed{.value = plainDuration(mean)};
    if (!seen || seen->p50 <= 0s || mean < 1e-4)
        return fixed;
    const double spread = toSeconds(seen->p90) / toSeconds(seen->p50);
    const double tail = toSeconds(seen->p99) / toSeconds(seen->p50);
    if (spread < 1.1)
        return fixed;

    const double half = std::min((spread - 1) / 0.8, 1.);
    const double sigma = std::min(std::log(spread) / normalP90, 2.5);
    const double median = mean / std::exp(sigma * sigma / 2);
    const auto error = [&](double ownSpread, double ownTail) {
        return 2 * std::abs(std::log(ownSpread / spread)) + std::abs(std::log(ownTail / tail));
    };
    const std::array<std::pair<double, Distribution>, 3> candidates{{
        {error(1 + 0.8 * half, 1 + 0.98 * half),
         {Distribution::Shape::Uniform, plainDuration(mean * (1 - half)), plainDuration(mean * (1 + half))}},
        {error(std::log2(10), std::log2(100)), {Distribution::Shape::Exponential, plainDuration(mean)}},
        {error(std::exp(sigma * normalP90), std::exp(sigma * normalP99)),
         {Distribution::Shape::LogNormal, plainDuration(median), plainDuration(median * std::exp(sigma * normalP99))}},
    }};
    return std::ranges::min_element(candidates, {}, [](const auto& one) { return one.first; })->second;
}

/// The chance that two picks are the same name, and the first name's share.
std::pair<double, double> sharesUnderZipf(double exponent, int keys)
{
    double sum = 0;
    double squares = 0;
    for (int rank = 1; rank <= keys; ++rank) {
        const double weight = std::pow(rank, -exponent);
        sum += weight;
        squares += weight * weight;
    }
    return {squares / (sum * sum), 1 / sum};
}

/// Waits come from requests that meet on a name, so the pool is made to have the same chance of that.
void fitPool(load::Group& group, const analysis::TracedPattern& pattern, int mostKeys)
{
    const double chance = pattern.collisionChance;
    const auto names = static_cast<double>(pattern.names);
    if (chance * names < 1.15) {
        // Names that were each seen once or twice are a sample of a larger pool.
        const double pool = chance * names > 0.85 ? names : 1 / std::max(chance, 1 / (names * names));
        group.keys = static_cast<int>(std::clamp<double>(std::round(pool), 1, mostKeys));
        return;
    }
    const int keys = static_cast<int>(std::clamp<double>(names, 2, std::min(mostKeys, 20'000)));
    double low = 0;
    double high = 5;
    while (high - low > 0.005) {
        const double middle = (low + high) / 2;
        (sharesUnderZipf(middle, keys).first < chance ? low : high) = middle;
    }
    const double busiest = pattern.busiestShare;
    const double chanceWithHotSpot = busiest * busiest + (1 - busiest) * (1 - busiest) / (keys - 1);
    group.keys = keys;
    if (std::abs(chanceWithHotSpot / chance - 1) < std::abs(sharesUnderZipf(low, keys).second / busiest - 1))
        group.pick = {.shape = load::Pick::Shape::Hot, .share = roundedToThreeDigits(busiest)};
    else
        group.pick = {.shape = load::Pick::Shape::Zipf, .exponent = roundedToThreeDigits(low)};
}

void fitLock(load::Group& group, const Behaviour& seen)
{
    static constexpr std::array lockings{load::Locking::Reentrant, load::Locking::Fair,  load::Locking::Fenced,
                                         load::Locking::Read,      load::Locking::Write, load::Locking::LuaRelease};
    group.lock = lockings.at(static_cast<size_t>(seen.kind));
    if (const auto member = group.kind(); member && seen.take > 1) {
        group.lock = load::Locking::Multi;
        group.member = *member;
        group.take = std::min(seen.take, load::limits::take);
        group.order = seen.takesInOrder ? load::Order::Sorted : load::Order::Random;
        group.keys = std::max(*group.keys, group.take);
    }
    const auto lease = std::chrono::ceil<Milliseconds>(
        std::clamp<Duration>(seen.lease.value_or(30s), load::limits::shortestWatchdog, load::limits::anyDuration));
    // Holds that are too short to be renewed do not show whether they would be.
    if (!group.hasRecipe() && (seen.isRenewed || lease == group.watchdog))
        group.watchdog = lease;
    else
        group.lease = lease;
    if (seen.patience && seen.timeouts * 100 >= seen.attempts)
        group.wait = std::chrono::round<Milliseconds>(plainDuration(toSeconds(*seen.patience)));
}

/// Threads that come back at a steady pace, or are seldom idle, are a closed loop. Others serve arrivals.
void fitPace(load::Group& group, const Behaviour& seen, Duration length)
{
    const bool isLate = seen.from > length / 10 && seen.attempts >= 20;
    group.delay = isLate ? plainDuration(toSeconds(seen.from)) : 0s;
    const double rate = static_cast<double>(seen.attempts) / std::max(toSeconds(length - group.delay), 1e-3);
    const double timeouts = static_cast<double>(seen.timeouts) / static_cast<double>(seen.attempts);
    const double busy = toSeconds(seen.meanWait) + toSeconds(seen.meanHold) * (1 - timeouts);
    const double round = seen.threads / rate;
    const bool isSteady = seen.think && seen.think->p90 < 2 * seen.think->p50;
    group.hold = fittedTo(seen.hold, toSeconds(seen.meanHold));
    if (busy < round / 4 && (!isSteady || seen.meanWait * 20 < seen.meanHold))
        group.rate = std::clamp(roundedToThreeDigits(rate), 0.001, load::limits::rate);
    else
        group.think = fittedTo(seen.think, std::max(round - busy, 0.));
}

QString stemOf(const QString& pattern)
{
    static const QRegularExpression unfit(R"([{}\\])");
    const auto stem = QString(pattern).remove(unfit).left(load::limits::nameLength / 2);
    return stem.endsWith(":*") ? stem.chopped(1).replace('*', 'n') : QString(stem).replace('*', 'n') + ':';
}

} // namespace

Result<load::Scenario> scenarioFromTrace(const load::RunResult& result)
{
    std::vector<std::pair<const analysis::TracedPattern*, const Behaviour*>> imitated;
    for (const auto& pattern : result.trace->patterns) {
        for (const auto& seen : pattern.behaviours) {
            const bool isKnown = seen.hold && seen.attempts > 0 && seen.threads > 0 && pattern.names > 0;
            if (isKnown && seen.kind != Behaviour::Kind::Permits && imitated.size() < load::limits::groups / 2)
                imitated.emplace_back(&pattern, &seen);
        }
    }
    if (imitated.empty())
        return fail(ErrorCode::InvalidInput, Tr::tr("This trace saw no lock being both taken and released, so there is "
                                                    "nothing for a load test to imitate."));

    const auto count = static_cast<int>(imitated.size());
    load::Scenario scenario{
        .name = Tr::tr("From a trace"),
        .duration = std::clamp<Duration>(std::chrono::round<std::chrono::seconds>(result.elapsed), 1s, 1min)};
    QHash<QString, const analysis::TracedPattern*> stems;
    for (const auto& [pattern, seen] : imitated) {
        auto stem = stemOf(pattern->pattern);
        while (stems.value(stem, pattern) != pattern)
            stem += ':';
        stems.insert(stem, pattern);
        load::Group group{.name = stem + nameOf(seen->kind, analysis::behaviourNames)};
        group.key = stem + '0';
        fitPool(group, *pattern, load::limits::keys / count);
        fitLock(group, *seen);
        fitPace(group, *seen, result.elapsed);
        group.delay = result.elapsed > 1min ? 0s : group.delay;
        const int threads = std::min(seen->threads, load::limits::contenders / count / 2);
        group.clients = std::clamp(seen->clients, 1, std::min(threads, load::limits::clients / count));
        group.threads = threads / group.clients + (group.rate && threads % group.clients > 0 ? 1 : 0);
        if (!pattern->isShared && pattern->names <= qint64{threads} * seen->take && group.namesTaken() <= 4)
            group.keys = std::nullopt;
        // Each client of a group has as many threads as the others.
        if (const int larger = threads % group.clients; larger > 0 && !group.rate) {
            auto& second = scenario.groups.emplace_back(group);
            second.name += ", " + QString::number(++second.threads);
            second.clients = larger;
            group.clients -= larger;
        }
        scenario.groups.push_back(std::move(group));
    }
    return load::validate(scenario).map([&] { return scenario; });
}

} // namespace lockscope::report
