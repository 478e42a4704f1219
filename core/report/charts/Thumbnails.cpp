#include "lockscope/report/charts/Thumbnails.h"

#include "lockscope/load/context/Random.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <cmath>

namespace lockscope::report {

namespace {

constexpr int thumbnailBars = 16;

QList<double> histogramOf(const load::Distribution& lengths)
{
    using Shape = load::Distribution::Shape;
    const bool hasEnds = lengths.shape == Shape::Uniform || lengths.shape == Shape::LogNormal;
    if (std::max(lengths.value, lengths.upTo) > load::limits::anyDuration || lengths.value < 0s
        || (hasEnds && lengths.upTo < lengths.value) || (lengths.shape == Shape::LogNormal && lengths.value == 0s))
        return {};
    constexpr int draws = 20'000;
    const auto width = std::max<Duration>(hasEnds ? lengths.upTo : 4 * lengths.value, 1us) / thumbnailBars;
    QList<double> bars(thumbnailBars);
    load::engine::Random random(1);
    for (int draw = 0; draw < draws; ++draw) {
        if (const auto bar = random.draw(lengths) / width; bar < thumbnailBars)
            ++bars[bar];
    }
    return bars;
}

QList<double> popularityOf(const load::Pick& pick, int keys)
{
    QList<double> bars;
    for (int bar = 0; bar < std::min(keys, thumbnailBars); ++bar) {
        // Most of a large pool is its tail, so the ranks are spaced ever wider.
        const double rank = std::max(bar + 1.0, std::round(std::pow(keys, bar / (thumbnailBars - 1.0))));
        if (pick.shape == load::Pick::Shape::Hot)
            bars << (rank <= pick.hot ? pick.share / pick.hot : (1 - pick.share) / (keys - pick.hot));
        else
            bars << (pick.shape == load::Pick::Shape::Zipf ? std::pow(rank, -std::max(pick.exponent, 0.0)) : 1);
    }
    return bars;
}

} // namespace

QList<double> thumbnailOf(const load::LockUse& use, const QString& key)
{
    if (key == "pick")
        return popularityOf(use.pick, use.keys.value_or(0));
    return key == "hold" ? histogramOf(use.hold) : QList<double>();
}

QList<double> thumbnailOf(const load::Group& group, const QString& key)
{
    if (key == "think" || key == "skew")
        return histogramOf(key == "think" ? group.think : group.skew);
    return thumbnailOf(group.useAt(0), key);
}

} // namespace lockscope::report
