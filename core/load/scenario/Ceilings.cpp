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
double shareOfHottest(const LockUse& use)
{
    const double taken = use.meanNamesTaken();
    return std::max(taken / *use.keys, 1 - std::pow(1 - chanceOfHottest(use.pick, *use.keys), taken));
}

double roundTripsOf(const LockUse& use, Profile profile)
{
    if (!use.usesRedis())
        return 0;
    // Redisson takes and releases a MultiLock's members one by one.
    return 2 * (profile == Profile::Redisson ? use.meanNamesTaken() : 1);
}

/// `inside` is the time from the lock's grant to its release.
void addHottestKey(Ceilings& ceilings, const LockUse& use, Duration inside, Duration rtt)
{
    auto occupancy = inside + rtt;
    if (use.lease && *use.lease != endlessLease)
        occupancy = std::min<Duration>(occupancy, *use.lease);
    if (!use.keys || !use.usesRedis() || use.kind() == LockKind::Read || occupancy <= 0s)
        return;
    const double share = shareOfHottest(use);
    if (const double rate = 1 / (toSeconds(occupancy) * share); !ceilings.hottestKey || rate < *ceilings.hottestKey) {
        ceilings.occupancy = occupancy;
        ceilings.hottestShare = share;
        ceilings.hottestKey = rate;
    }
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
    Ceilings ceilings;
    for (size_t depth = group.depth(); depth-- > 0;) {
        const auto& use = group.useAt(depth);
        ceilings.iteration += use.hold.mean();
        addHottestKey(ceilings, use, ceilings.iteration, scenario.rtt);
        ceilings.iteration += fromSeconds(roundTripsOf(use, group.profile) * toSeconds(scenario.rtt));
    }
    ceilings.iteration += group.think.mean();
    if (ceilings.iteration > 0s)
        ceilings.threads = group.contenders() / toSeconds(ceilings.iteration);
    if (group.rate)
        ceilings.offered = group.peakRateBy(scenario.length());
    else if (group.every)
        ceilings.offered = group.clients / toSeconds(*group.every);
    return ceilings;
}

} // namespace lockscope::load
