#include "lockscope/report/text/Wording.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"

namespace lockscope::report {

namespace {

QString lockLimitOf(const load::RunResult& result)
{
    if (std::ranges::any_of(result.findings, [&](const auto& finding) { return isDeadlock(finding, result); }))
        return Tr::tr("deadlocks among nested locks");
    if (result.waitCycles > 0)
        return Tr::tr("MultiLocks that waited for each other");
    double waited = 0;
    for (const auto& key : result.hotKeys)
        waited += toSeconds(key.waited);
    if (waited > 0 && toSeconds(result.hotKeys.front().waited) > waited * 3 / 4)
        return Tr::tr("waiting for the lock “%1”").arg(result.hotKeys.front().lock);
    return Tr::tr("waiting for locks");
}

QString overlapTally(const load::RunResult& result)
{
    const auto count = result.violations;
    const auto forced = result.violationsAfterForcedRelease;
    if (count == 0)
        return Tr::tr("no holders overlapped");
    if (forced == 0)
        return counted(count, Tr::tr("holders overlapped once"), Tr::tr("holders overlapped %1 times"));
    if (forced == count) {
        return counted(count, Tr::tr("holders overlapped once, after a force-release"),
                       Tr::tr("holders overlapped %1 times, all after a force-release"));
    }
    return Tr::tr("holders overlapped %1 times, %2 of them after a force-release")
        .arg(formatCount(count), formatCount(forced));
}

} // namespace

QString latencyOf(const load::RunResult& result, Duration analysis::Percentiles::* figure)
{
    return result.acquire ? formatDuration(*result.acquire.*figure) : unknownValue;
}

QString performanceOf(const load::RunResult& result)
{
    const auto rate = formatRate(result.throughput());
    const auto p99 = latencyOf(result, &analysis::Percentiles::p99);
    if (result.timeouts == 0)
        return Tr::tr("acquired %1 with a p99 wait of %2").arg(rate, p99);
    // Waits that give up early make for a fine p99.
    return Tr::tr("acquired %1 with a p99 wait of %2 and %3")
        .arg(rate, p99, counted(result.timeouts, Tr::tr("one timeout"), Tr::tr("%1 timeouts")));
}

QString describeBottleneck(const load::RunResult& result)
{
    if (!result.limitedBy)
        return unknownValue;
    switch (*result.limitedBy) {
    case load::Bottleneck::Threads:
        return Tr::tr("the number of threads");
    case load::Bottleneck::Pool:
        return Tr::tr("Redisson’s connection pool");
    case load::Bottleneck::Lock:
        return lockLimitOf(result);
    case load::Bottleneck::Server:
        if (result.error)
            return Tr::tr("the server’s latency");
        if (load::wasMostlyDown(result))
            return Tr::tr("a node that was down");
        return load::isServerSlow(result)
                 ? Tr::tr("the server’s latency, of %1 on average").arg(formatDuration(result.serverLatency.mean()))
                 : Tr::tr("the server’s processor");
    case load::Bottleneck::Generator:
        break;
    }
    return Tr::tr("the load generator itself");
}

QString withLimit(const QString& clause, const load::RunResult& result)
{
    return result.limitedBy ? Tr::tr("%1, limited by %2").arg(clause, describeBottleneck(result)) : clause;
}

QString tallyOf(const load::RunResult& result, analysis::Finding::Kind kind)
{
    const auto count = result.countOf(kind);
    switch (kind) {
    case analysis::Finding::Kind::Overlap:
        return overlapTally(result);
    case analysis::Finding::Kind::LostUpdate:
        return count == 0 ? Tr::tr("no update was lost")
                          : counted(count, Tr::tr("one update was lost"), Tr::tr("%1 updates were lost"));
    case analysis::Finding::Kind::Oversale:
        return count == 0 ? Tr::tr("nothing was oversold")
                          : counted(count, Tr::tr("one unit was oversold"), Tr::tr("%1 units were oversold"));
    case analysis::Finding::Kind::ForeignRelease:
        return count == 0 ? Tr::tr("nobody deleted another’s lock")
                          : counted(count, Tr::tr("one release deleted another’s lock"),
                                    Tr::tr("%1 releases deleted another’s lock"));
    case analysis::Finding::Kind::TokenOrder:
        return count == 0 ? Tr::tr("fencing tokens came in order")
                          : counted(count, Tr::tr("one fencing token came out of order"),
                                    Tr::tr("%1 fencing tokens came out of order"));
    case analysis::Finding::Kind::LostLease:
        return counted(count, Tr::tr("one lease was lost"), Tr::tr("%1 leases were lost"));
    case analysis::Finding::Kind::LeakedLock:
        return counted(count, Tr::tr("one lock was left held"), Tr::tr("%1 locks were left held"));
    case analysis::Finding::Kind::Starvation:
        return counted(count, Tr::tr("one waiter starved"), Tr::tr("waiters starved %1 times"));
    case analysis::Finding::Kind::WaitCycle:
        break;
    }
    return counted(count, Tr::tr("there was one wait cycle"), Tr::tr("there were %1 wait cycles"));
}

QString labelOf(analysis::TimelineMark::Kind kind)
{
    switch (kind) {
    case analysis::TimelineMark::Kind::Pause:
        return Tr::tr("Pause");
    case analysis::TimelineMark::Kind::Crash:
        return Tr::tr("Crash");
    case analysis::TimelineMark::Kind::Forget:
        return Tr::tr("Unlock forgotten");
    case analysis::TimelineMark::Kind::SlowWork:
        return Tr::tr("Slow work");
    case analysis::TimelineMark::Kind::WorkError:
        return Tr::tr("Exception");
    case analysis::TimelineMark::Kind::LinkCut:
        return Tr::tr("Link cut");
    case analysis::TimelineMark::Kind::LinkDelay:
        return Tr::tr("Link delayed");
    case analysis::TimelineMark::Kind::NodeStop:
        return Tr::tr("Node stopped");
    case analysis::TimelineMark::Kind::NodeRestart:
        return Tr::tr("Node restarted");
    case analysis::TimelineMark::Kind::ForcedFailover:
        return Tr::tr("Failover forced");
    case analysis::TimelineMark::Kind::ForcedRelease:
        return Tr::tr("Force-release");
    case analysis::TimelineMark::Kind::Failover:
        return Tr::tr("Failover");
    case analysis::TimelineMark::Kind::LeaseLost:
        break;
    }
    return Tr::tr("Lease lost");
}

QString groupName(const load::Scenario& scenario, size_t group)
{
    const auto& name = scenario.groups.at(group).name;
    return name.isEmpty() ? Tr::tr("group %1").arg(group + 1) : escaped(name.toUtf8());
}

QString describe(const analysis::Stall& stall)
{
    const auto length = formatDuration(stall.length());
    if (stall.cause)
        return Tr::tr("a stall of %1 after a fault (%2)").arg(length, labelOf(*stall.cause).toLower());
    return (stall.isCycle ? Tr::tr("a deadlock of %1") : Tr::tr("a stall of %1")).arg(length);
}

bool isDeadlock(const analysis::Finding& finding, const load::RunResult& result)
{
    return finding.kind == analysis::Finding::Kind::WaitCycle
        && std::ranges::any_of(finding.contenders,
                               [&](const auto& who) { return !result.scenario.groups.at(who.group).inner.empty(); });
}

QString thresholdName(const load::ThresholdResult& threshold, const load::Scenario& scenario)
{
    return threshold.group ? groupName(scenario, *threshold.group) + u'.' + threshold.name : threshold.name;
}

QString formatFor(const load::ThresholdResult& threshold, std::optional<double> value)
{
    if (!value)
        return unknownValue;
    if (threshold.isPercent)
        return Tr::tr("%1 %").arg(*value, 0, 'g', 3);
    if (threshold.name.startsWith("acquire") || threshold.name.endsWith("stall"))
        return formatDuration(fromSeconds(*value / 1000));
    return threshold.name == "min_throughput" ? formatRate(*value) : formatCount(qRound64(*value));
}

QString formatShare(std::optional<double> share)
{
    return share ? Tr::tr("%1 %").arg(*share * 100, 0, 'f', *share > 0 && *share < 0.0995 ? 1 : 0) : unknownValue;
}

QString counted(qint64 count, const QString& one, const QString& many)
{
    return count == 1 ? one : many.arg(formatCount(count));
}

} // namespace lockscope::report
