#include "lockscope/load/Scenario.h"

#include <numeric>

namespace lockscope::load {

std::optional<LockKind> Group::kind() const
{
    if (lock == Locking::Multi || lock == Locking::RedLock)
        return member;
    return valueNamed(nameOf(lock, lockingNames), lockKindNames);
}

int Scenario::clients() const
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&Group::clients));
}

int Scenario::contenders() const
{
    return std::transform_reduce(groups.begin(), groups.end(), 0, std::plus(), std::mem_fn(&Group::contenders));
}

std::optional<size_t> Scenario::groupOf(const Fault& fault) const
{
    const auto group = fault.group.isEmpty() ? groups.begin() : std::ranges::find(groups, fault.group, &Group::name);
    if (group == groups.end())
        return std::nullopt;
    return group - groups.begin();
}

} // namespace lockscope::load
