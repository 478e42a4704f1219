#include "lockscope/report/Advice.h"

#include "lockscope/base/Units.h"
#include "lockscope/load/ScenarioFile.h"

namespace lockscope::report {

std::optional<Advice> adviceOf(const load::RunResult& result)
{
    const auto canFormCycles = [](const load::Group& group) {
        return group.order == load::Order::Random && group.namesTaken() > 1 && group.keys;
    };
    // The checker sees no cycle that spans shards, but the rounds that end such a one are rolled back. So are
    // those that wait for a holder whom a fault has stopped, which no order would cure.
    const bool hasStalled =
        result.acquire
        && (result.waitCycles > 0 || (result.rollbacks > 0 && result.marks.empty() && result.acquire->max > 1s));
    if (result.phase != load::RunResult::Phase::Finished || !hasStalled
        || std::ranges::none_of(result.scenario.groups, canFormCycles))
        return std::nullopt;

    const QString setting = "order=sorted";
    const auto sorted = load::withOverrides(result.scenario, {setting});
    if (!sorted)
        return std::nullopt;
    return Advice{
        .text = Tr::tr("MultiLocks in random order stalled, with waits of up to %1: each kept some of its members and "
                       "waited for one that another kept. That cannot happen if all take them in the same order.")
                    .arg(formatDuration(result.acquire->max)),
        .action = Tr::tr("Rerun sorted"),
        .setting = setting,
        .scenario = *sorted};
}

} // namespace lockscope::report
