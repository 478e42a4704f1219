#include "lockscope/report/text/Summary.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Fidelity.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Wording.h"
#include "lockscope/report/trace/TraceText.h"

#include <QDateTime>

namespace lockscope::report {

namespace {

using load::RunResult;

/// How it went, and what limited it or that nothing did.
QString accountOf(const RunResult& result)
{
    const auto p99 = latencyOf(result, &analysis::Percentiles::p99);
    const bool isPaced = result.offered && std::ranges::all_of(result.scenario.groups, [](const load::Group& group) {
                             return group.rate || group.every;
                         });
    const bool carriedAll = isPaced && result.keptUp() && result.allowedMisses == 0 && result.timeouts == 0;
    const auto text = carriedAll ? Tr::tr("carried the %1 offered with a p99 wait of %2")
                                       .arg(formatRate(result.perSecond(*result.offered)), p99)
                                 : performanceOf(result);
    if (result.limitedBy)
        return withLimit(text, result);
    return (carriedAll ? Tr::tr("%1, limited only by that rate") : Tr::tr("%1, with no one limit standing out"))
        .arg(text);
}

/// What a run that did not fail went through.
QStringList troublesOf(const RunResult& result)
{
    QStringList troubles;
    if (const auto stall = result.worstStall())
        troubles << describe(*stall);
    else if (result.waitCycles > 0)
        troubles << counted(result.waitCycles, Tr::tr("one wait cycle"), Tr::tr("%1 wait cycles"));
    else if (result.unfinished > 0 && (result.acquisitions == 0 || result.locksLeft > 0))
        troubles << Tr::tr("contenders left waiting");
    if (result.errors > 0)
        troubles << counted(result.errors, Tr::tr("one error"), Tr::tr("%1 errors"));
    if (result.leasesLost > 0)
        troubles << counted(result.leasesLost, Tr::tr("one lost lease"), Tr::tr("%1 lost leases"));
    if (result.starved > 0)
        troubles << counted(result.starved, Tr::tr("one starved wait"), Tr::tr("%1 starved waits"));
    return troubles;
}

QString outcomeText(const RunResult& result)
{
    if (result.error && result.elapsed == 0s)
        return Tr::tr("The run could not start: %1").arg(result.error->message);
    if (result.error)
        return Tr::tr("The run broke off after %1: %2").arg(formatDuration(result.elapsed), result.error->message);
    if (result.stoppedEarly && result.measured == 0s && !result.isViolated())
        return Tr::tr("Stopped before anything was measured.");
    if (!result.passed) {
        const auto stall = result.worstStall();
        const auto failure =
            stall && stall->cause ? Tr::tr("%1, with %2").arg(failureOf(result), describe(*stall)) : failureOf(result);
        return Tr::tr("Failed: %1; %2.").arg(failure, accountOf(result));
    }
    auto verdict =
        result.stoppedEarly ? Tr::tr("Stopped after %1").arg(formatDuration(result.elapsed)) : verdictOf(result);
    if (const auto troubles = troublesOf(result); !troubles.isEmpty())
        verdict = Tr::tr("%1, with %2").arg(verdict, troubles.join(Tr::tr(", and ")));
    const auto sentence = Tr::tr("%1: %2.").arg(verdict, accountOf(result));
    return mayStillCollapse(result)
             ? Tr::tr("%1 With locks taken in random order, another run can still collapse.").arg(sentence)
             : sentence;
}

QString labelOf(load::SandboxTopology topology)
{
    switch (topology) {
    case load::SandboxTopology::Single:
        return Tr::tr("single server");
    case load::SandboxTopology::Sentinel:
        return Tr::tr("Sentinel");
    case load::SandboxTopology::Cluster:
        return Tr::tr("cluster");
    case load::SandboxTopology::Replicated:
        return Tr::tr("primary with replicas");
    case load::SandboxTopology::RedLock:
        break;
    }
    return Tr::tr("RedLock nodes");
}

} // namespace

QString titleOf(const RunResult& result)
{
    if (result.trace)
        return Tr::tr("Trace of %1").arg(result.server);
    const auto name = translated("scenarios", result.scenario.name);
    return name.isEmpty() ? Tr::tr("Unnamed scenario") : escaped(name.toUtf8());
}

RunOutcome outcomeOf(const RunResult& result)
{
    if (result.phase != load::RunPhase::Finished)
        return RunOutcome::Running;
    if (result.error)
        return RunOutcome::BrokeOff;
    if (result.stoppedEarly && (result.passed || (result.measured == 0s && !result.isViolated())))
        return RunOutcome::Stopped;
    if (!result.passed)
        return RunOutcome::Failed;
    return result.scenario.hasCriteria() ? RunOutcome::Passed : RunOutcome::Finished;
}

QString verdictOf(const RunResult& result)
{
    if (result.trace)
        return TraceText(result).verdict();
    const QStringList words{Tr::tr("Running"), Tr::tr("Passed"),  Tr::tr("Finished"),
                            Tr::tr("Failed"),  Tr::tr("Stopped"), Tr::tr("Broke off")};
    return words[static_cast<qsizetype>(outcomeOf(result))];
}

bool mayStillCollapse(const RunResult& result)
{
    return !result.trace && std::ranges::any_of(result.scenario.groups, [](const load::Group& group) {
        const auto isShuffled = [](const load::LockUse& use) {
            return use.isUnsorted() && use.order == load::Order::Random;
        };
        const auto sharesThePool = [&](const load::LockUse& use) {
            return use.key == group.key && use.keys > 1 && group.keys > 1;
        };
        return group.contenders() > 1
            && ((group.profile == Profile::Redisson && group.takesAny(isShuffled))
                || std::ranges::any_of(group.inner, sharesThePool));
    });
}

QString provenanceOf(const RunResult& result)
{
    const auto& [startedAtMs, machine, serverVersion, lockscopeVersion] = result.provenance;
    if (startedAtMs == 0)
        return {};
    // With an offset, since a zone's name may be ambiguous, and on Windows is long.
    const auto start = QDateTime::fromMSecsSinceEpoch(startedAtMs);
    return QStringList{start.toOffsetFromUtc(start.offsetFromUtc()).toString("yyyy-MM-dd HH:mm t"), machine,
                       (serverVersion + u' ' + result.server).trimmed(), "lockscope " + lockscopeVersion}
        .join(" · ");
}

QString summaryOf(const RunResult& result)
{
    switch (result.phase) {
    case load::RunPhase::Starting:
        return Tr::tr("Connecting…");
    case load::RunPhase::WaitingForShards:
        return Tr::tr("Waiting for the other shards…");
    case load::RunPhase::WarmingUp:
        return Tr::tr("Warming up, %1 of %2.")
            .arg(formatDuration(result.elapsed), formatDuration(result.scenario.warmup));
    case load::RunPhase::Measuring:
        return Tr::tr("Running, %1 of %2: %3.")
            .arg(formatDuration(result.measured), formatDuration(result.scenario.duration),
                 withLimit(performanceOf(result), result));
    case load::RunPhase::CleaningUp:
        return Tr::tr("Cleaning up…");
    case load::RunPhase::Finished:
        break;
    }
    return result.trace ? TraceText(result).summary() : outcomeText(result);
}

QString checkerVerdictOf(const RunResult& result)
{
    if (result.trace && result.leasesLost == 0)
        return Tr::tr("No holder was seen to outlast its lease.");
    if (result.trace) {
        return Tr::tr("Holders that unlocked after their lease was gone: %1, of whom %2 had let another in.")
            .arg(formatCount(result.leasesLost), formatCount(result.violations));
    }
    QStringList clauses;
    for (const auto& [kind, name] : analysis::findingNames) {
        if (kind == analysis::Finding::Kind::Overlap || result.countOf(kind) > 0)
            clauses << tallyOf(result, kind);
    }
    if (result.isViolated() && result.violations == 0)
        return Tr::tr("The locking is unsafe: %1.").arg(clauses.join(Tr::tr("; ")));
    if (clauses.size() > 1 || result.isViolated())
        return (result.isViolated() ? Tr::tr("Exclusion was violated: %1.") : Tr::tr("Exclusion held: %1."))
            .arg(clauses.join(Tr::tr("; ")));
    if (result.acquisitions == 0)
        return Tr::tr("No acquisition has been checked.");
    return Tr::tr("Exclusion held: no holders overlapped, and no lease was lost.");
}

QString conditionsOf(const RunResult& result, Duration longestRtt)
{
    if (result.trace)
        return TraceText(result).conditions();
    const auto rtt = result.scenario.rtt > 0s ? formatDuration(result.scenario.rtt) : Tr::tr("0 ms");
    QStringList parts{longestRtt > result.scenario.rtt
                          ? Tr::tr("Round trip: %1 to %2 added").arg(rtt, formatDuration(longestRtt))
                          : Tr::tr("Round trip: %1 added").arg(rtt)};
    parts << Tr::tr("Topology: %1").arg(labelOf(result.topology));
    for (const auto& group : result.scenario.groups)
        parts << (group.hasRecipe() ? Tr::tr("Hand-written lock") : load::profileLabel(group.profile));
    parts.removeDuplicates();
    if (const auto features = notComparedIn(result); !features.isEmpty())
        parts << Tr::tr("Not compared with real Redisson: %1").arg(features.join(Tr::tr(", ")));
    if (const auto warning = timerWarningOf(result); !warning.isEmpty())
        parts << warning;
    if (result.shard)
        parts << Tr::tr("Only shard %1/%2").arg(result.shard->index).arg(result.shard->count);
    if (result.mergedShards > 0)
        parts << counted(result.mergedShards, Tr::tr("One shard"), Tr::tr("%1 shards"));
    return parts.join(" · ");
}

} // namespace lockscope::report
