#include "lockscope/load/scenario/Scenario.h"

#include <cmath>
#include <numeric>

namespace lockscope::load {

namespace {

/// Calls `visit` with the first rate, the last rate and the seconds of each straight stretch up to `time`.
void forEachStretch(const Group& group, Duration time, const auto& visit)
{
    auto left = time - group.delay;
    double rate = group.rate.value_or(0);
    for (auto ramp = group.ramp.begin(); ramp != group.ramp.end() && left > 0s; ++ramp) {
        const auto length = std::min(left, ramp->over);
        const double last = length < ramp->over ? std::lerp(rate, ramp->to, 1.0 * length / ramp->over) : ramp->to;
        visit(std::exchange(rate, last), last, toSeconds(length));
        left -= length;
    }
    if (left > 0s)
        visit(rate, rate, toSeconds(left));
}

} // namespace

QString profileLabel(Profile profile)
{
    return profile == Profile::Redisson ? Tr::tr("Redisson (predicts Java services)")
                                        : Tr::tr("Native (this C++ library)");
}

Duration Distribution::mean() const
{
    if (shape == Shape::LogNormal)
        return fromSeconds(toSeconds(value) * std::exp(sigma() * sigma() / 2));
    return shape == Shape::Uniform ? (value + upTo) / 2 : value;
}

double Distribution::sigma() const
{
    constexpr double normalP99 = 2.326348;
    return std::log(toSeconds(upTo) / toSeconds(value)) / normalP99;
}

double Group::arrivalsBy(Duration time) const
{
    double count = 0;
    forEachStretch(*this, time, [&](double first, double last, double span) { count += (first + last) / 2 * span; });
    return count;
}

double Group::peakRateBy(Duration time) const
{
    double peak = 0;
    forEachStretch(*this, time, [&](double first, double last, double) { peak = std::max({peak, first, last}); });
    return peak;
}

double LockUse::meanNamesTaken() const
{
    return lock == Locking::Multi ? (take + leastTake.value_or(take)) / 2.0 : 1;
}

bool Group::takesAny(const std::function<bool(const LockUse&)>& test) const
{
    return test(*this) || std::ranges::any_of(inner, test);
}

int Group::poolSize(size_t level) const
{
    return useAt(level).keys.value_or(contenders() * useAt(level).namesTaken());
}

std::optional<LockKind> LockUse::kind() const
{
    switch (lock) {
    case Locking::Reentrant:
        return LockKind::Reentrant;
    case Locking::Spin:
        return LockKind::Spin;
    case Locking::Fair:
        return LockKind::Fair;
    case Locking::Fenced:
        return LockKind::Fenced;
    case Locking::Read:
        return LockKind::Read;
    case Locking::Write:
        return LockKind::Write;
    case Locking::Multi:
    case Locking::RedLock:
        return member;
    default:
        return std::nullopt;
    }
}

bool LockUse::mayNeverExpire() const
{
    return lease == endlessLease || (lock >= Locking::NoFinally && lock <= Locking::SetnxExpireAlways);
}

std::vector<IterationStep> Group::stepsAt(IterationStep step) const
{
    if (step == IterationStep::Acquired && lock != Locking::SetnxExpire && lock != Locking::SetnxExpireAlways)
        return {IterationStep::Set, step};
    if (step == IterationStep::Worked && lock != Locking::CheckThenDelete && lock != Locking::WatchMulti)
        return {step, IterationStep::Checked};
    return {step};
}

int Scenario::clients() const
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&Group::clients));
}

int Scenario::contenders() const
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&Group::contenders));
}

bool Scenario::has(Fault::Kind kind) const
{
    return std::ranges::count(faults, kind, &Fault::kind) > 0;
}

bool Scenario::has(const analysis::ContenderId& contender) const
{
    const auto& [group, client, thread] = contender;
    return std::min({group, client, thread}) >= 0 && group < std::ssize(groups) && client < groups[group].clients
        && thread < groups[group].threads;
}

bool Scenario::isFinite() const
{
    return stock || std::ranges::any_of(groups, [](const Group& group) { return group.iterations.has_value(); });
}

bool Scenario::takesAny(const std::function<bool(const LockUse&)>& test) const
{
    return std::ranges::any_of(groups, [&](const Group& group) { return group.takesAny(test); });
}

bool Scenario::hasCriteria() const
{
    return thresholds != Thresholds() || std::ranges::any_of(groups, [](const Group& group) {
               return group.rate || group.thresholds != Thresholds();
           });
}

bool Scenario::harmsNodes() const
{
    return std::ranges::any_of(faults, &Fault::targetsNode);
}

std::optional<size_t> Scenario::groupNamed(const QString& groupName) const
{
    const auto group = std::ranges::find(groups, groupName, &Group::name);
    if (group == groups.end())
        return std::nullopt;
    return group - groups.begin();
}

std::optional<size_t> Scenario::groupOf(const Fault& fault) const
{
    if (fault.group.isEmpty() && !groups.empty())
        return 0;
    return groupNamed(fault.group);
}

} // namespace lockscope::load
