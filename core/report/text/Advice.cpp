#include "lockscope/report/text/Advice.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"

namespace lockscope::report {

namespace {

bool canFormCycles(const load::Group& group)
{
    return group.takesAny(&load::LockUse::isUnsorted);
}

/// The checker sees no cycle that spans shards. Its sign is a wait for locks that no long holder and no fault explains.
bool suggestsCycleAcrossShards(const load::RunResult& result)
{
    const int shards = result.shard ? result.shard->count : result.mergedShards;
    if (shards < 2 || !result.marks.empty()
        || (result.rollbacks == 0 && result.utilisation.blocked < analysis::Utilisation::oftenBlocked))
        return false;

    Duration longestHold{};
    Duration longestWait{};
    for (size_t index = 0; const auto& figures : result.groups) {
        const auto& group = result.scenario.groups[index++];
        longestHold = std::max(longestHold, figures.holds.max());
        if (canFormCycles(group) && group.profile == Profile::Redisson)
            longestWait = std::max(longestWait, figures.waits.max());
    }
    return longestWait > std::max<Duration>(1s, 2 * longestHold);
}

} // namespace

std::optional<Advice> adviceOf(const load::RunResult& result)
{
    const bool sawCycles = result.waitCycles > 0 && std::ranges::any_of(result.scenario.groups, canFormCycles);
    if (result.phase != load::RunPhase::Finished || !result.acquire || result.trace
        || !(sawCycles || suggestsCycleAcrossShards(result)))
        return std::nullopt;

    const QString setting =
        std::ranges::any_of(result.scenario.groups, &load::Group::isUnsorted) ? "order=sorted" : "inner.order=sorted";
    const auto sorted = load::withOverrides(result.scenario, {setting});
    if (!sorted)
        return std::nullopt;
    const auto text =
        sawCycles
            ? Tr::tr(
                  "MultiLocks in different orders stalled, with waits of up to %1: each kept some of its members and "
                  "waited for one that another kept. That cannot happen if all take them in the same order.")
            : Tr::tr("MultiLocks in different orders stalled, with waits of up to %1. The likely cause is a wait cycle "
                     "between shards, which the checker cannot see. There is none if all take their members in the "
                     "same order.");
    return Advice{.text = text.arg(formatDuration(result.acquire->max)),
                  .action = Tr::tr("Rerun sorted"),
                  .setting = setting,
                  .scenario = *sorted};
}

std::optional<Advice> adviceOf(const load::SweepResult& sweep)
{
    for (const auto& run : sweep.runs) {
        if (auto advice = adviceOf(run))
            return advice;
    }
    return std::nullopt;
}

} // namespace lockscope::report
