#include "lockscope/load/scenario/Ceilings.h"

#include <cmath>

namespace lockscope::load {

namespace {

/// The chance that one draw yields the hottest name.
double chanceOfHottest(const Pick& pick, int keys)
{
    if (pick.shape == Pick::Shape::Hot)
        return std::max(pick.share / pick.hot, (1 - pick.share) / std::max(keys - pick.hot, 1));
    if (pick.shape == Pick::Shape::Uniform)
        return 1.0 / keys;
    const int summed = std::min(keys, 1000);
    double weights = 0;
    for (int rank = 1; rank <= summed; ++rank)
        weights += std::pow(rank, -pick.exponent);
    // The rest as an integral, since the form asks at every keystroke and there may be a million.
    const double from = summed + 0.5;
    const double to = keys + 0.5;
    const double power = 1 - pick.exponent;
    weights += qFuzzyIsNull(power) ? std::log(to / from) : (std::pow(to, power) - std::pow(from, power)) / power;
    return 1 / weights;
}

/// Exact for one name and for uniform picks. Otherwise it is a little low, so that a ceiling is never too low.
double shareOfHottest(const Group& group)
{
    const double taken = group.namesTaken();
    return std::max(taken / *group.keys, 1 - std::pow(1 - chanceOfHottest(group.pick, *group.keys), taken));
}

int roundTripsOf(const Group& group)
{
    if (!group.usesRedis())
        return 0;
    // Redisson takes and releases a MultiLock's members one by one.
    return 2 * (group.profile == Profile::Redisson ? group.namesTaken() : 1);
}

} // namespace

std::optional<double> Ceilings::lowest() const
{
    if (threads && hottestKey)
        return std::min(threads, hottestKey);
    return threads ? threads : hottestKey;
}

Ceilings ceilingsOf(const Scenario& scenario, const Group& group)
{
    Ceilings ceilings{.iteration = group.hold.mean() + group.think.mean() + roundTripsOf(group) * scenario.rtt,
                      .occupancy = group.hold.mean() + scenario.rtt};
    if (ceilings.iteration > 0s)
        ceilings.threads = group.contenders() / toSeconds(ceilings.iteration);

    if (group.lease && *group.lease != endlessLease)
        ceilings.occupancy = std::min<Duration>(ceilings.occupancy, *group.lease);
    if (group.keys && group.usesRedis() && group.kind() != LockKind::Read && ceilings.occupancy > 0s) {
        ceilings.hottestShare = shareOfHottest(group);
        ceilings.hottestKey = 1 / (toSeconds(ceilings.occupancy) * ceilings.hottestShare);
    }

    if (group.rate)
        ceilings.offered = group.peakRateBy(scenario.length());
    else if (group.every)
        ceilings.offered = group.clients / toSeconds(*group.every);
    return ceilings;
}

} // namespace lockscope::load
