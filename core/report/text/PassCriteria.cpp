#include "lockscope/report/text/PassCriteria.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Wording.h"

namespace lockscope::report {

namespace {

using analysis::Finding;
using load::RunResult;

PassCriterion completionCheck(const RunResult& result)
{
    if (result.error)
        return {"completed", false, Tr::tr("the run broke off: %1").arg(result.error->message)};
    if (result.stalled) {
        return {"completed", false,
                Tr::tr("contenders waited for %1 while nobody got in")
                    .arg(formatDuration(result.scenario.stall.value_or(0s)))};
    }
    if (result.measured == 0s)
        return {"completed", false, Tr::tr("nothing was measured")};
    if (result.acquiredNothing()) {
        return {"completed", false,
                result.errors > 0 ? Tr::tr("every acquisition ended in an error") : Tr::tr("nobody got through")};
    }
    return {"completed", true, Tr::tr("the run was measured for %1").arg(formatDuration(result.measured))};
}

PassCriterion arrivalCheck(const RunResult& result)
{
    if (const auto index = result.groupThatFellBehind(); index && result.keptUpInAll()) {
        const auto& group = result.groups[*index];
        return {
            "arrivals", false,
            Tr::tr("only %1 of the %2 arrivals of %3 got their locks")
                .arg(formatCount(group.acquisitions), formatCount(*group.offered), groupName(result.scenario, *index))};
    }
    const auto text = result.keptUp() ? Tr::tr("%1 of %2 arrivals (%3) got their locks")
                                      : Tr::tr("only %1 of %2 arrivals (%3) got their locks");
    return {"arrivals", result.keptUp(),
            text.arg(formatCount(std::min(result.carried, *result.offered)), formatCount(*result.offered),
                     formatRate(result.perSecond(*result.offered)))};
}

PassCriterion thresholdCheck(const load::ThresholdResult& threshold, const RunResult& result)
{
    const auto name = thresholdName(threshold, result.scenario);
    const auto actual = formatFor(threshold, threshold.actual);
    const auto limit = formatFor(threshold, threshold.limit);
    if (!threshold.passed && threshold.timeouts > 0) {
        return {name, false,
                Tr::tr("%1 missed its threshold of %2, where timeouts count as misses (%3)")
                    .arg(name, limit, formatCount(threshold.timeouts))};
    }
    if (!threshold.actual)
        return {name, threshold.passed, Tr::tr("%1 had no wait to measure").arg(name)};
    // Rounding can make the two look alike.
    if (!threshold.passed && actual == limit)
        return {name, false, Tr::tr("%1 narrowly missed its threshold of %2").arg(name, limit)};
    return {name, threshold.passed, Tr::tr("%1 was %2 against a threshold of %3").arg(name, actual, limit)};
}

QString unexplainedText(const load::ThresholdResult& threshold, const RunResult& result)
{
    const auto count = qRound64(threshold.actual.value_or(0));
    const auto outOf = [count](qint64 all, const QString& tally) {
        return all > count ? Tr::tr("%1, not counting %2 that a fault or a threshold accounts for")
                                 .arg(tally, formatCount(all - count))
                           : tally;
    };
    if (threshold.name == "errors") {
        return count == 0 ? Tr::tr("no error came without a fault")
                          : outOf(result.errors, counted(count, Tr::tr("one call ended in an error"),
                                                         Tr::tr("%1 calls ended in an error")));
    }
    if (threshold.name == "lost_leases") {
        return count == 0 ? Tr::tr("no lease was lost without a fault")
                          : outOf(result.leasesLost,
                                  counted(count, Tr::tr("one lease was lost"), Tr::tr("%1 leases were lost")));
    }
    if (threshold.name == "starvation") {
        QStringList groups;
        for (size_t group = 0; result.groups.size() > 1 && group < result.groups.size(); ++group)
            groups += result.groups[group].unexplained.starved > 0 ? QStringList(groupName(result.scenario, group))
                                                                   : QStringList();
        const auto tally = counted(count, Tr::tr("one waiter starved"), Tr::tr("waiters starved %1 times"));
        if (count == 0)
            return Tr::tr("no waiter starved without a fault");
        return groups.isEmpty() ? tally : Tr::tr("%1 (%2)").arg(tally, groups.join(Tr::tr(", ")));
    }
    if (threshold.passed)
        return Tr::tr("nothing stalled without a fault");
    const auto sentence = result.worstStall().value_or(analysis::Stall()).isCycle
                            ? Tr::tr("contenders were deadlocked for %1")
                            : Tr::tr("contenders stalled for %1, with no holder at work");
    return sentence.arg(formatFor(threshold, threshold.actual));
}

} // namespace

QList<PassCriterion> checksOf(const RunResult& result)
{
    if (const auto& trace = result.trace) {
        return {{"completed", trace->isComplete(),
                 trace->isComplete() ? Tr::tr("the trace is complete") : trace->incompleteBecause},
                {"deadlocks", trace->deadlocks.empty(), Tr::tr("deadlocks seen: %1").arg(trace->deadlocks.size())}};
    }
    const auto safetyCheck = [&](const char* name, Finding::Kind kind) {
        return PassCriterion{name, result.countOf(kind) == 0, tallyOf(result, kind)};
    };
    QList<PassCriterion> checks{safetyCheck("exclusion", Finding::Kind::Overlap)};
    const bool hasTokens = result.scenario.takesAny([](const auto& use) { return use.kind() == LockKind::Fenced; });
    if (result.lostUpdates > 0 || result.hasStarted())
        checks << safetyCheck("lost_updates", Finding::Kind::LostUpdate);
    if (result.scenario.stock)
        checks << safetyCheck("oversold", Finding::Kind::Oversale);
    if (result.foreignReleases > 0 || std::ranges::any_of(result.scenario.groups, &load::Group::hasRecipe))
        checks << safetyCheck("foreign_releases", Finding::Kind::ForeignRelease);
    if (result.tokensOutOfOrder > 0 || (hasTokens && result.hasStarted()))
        checks << safetyCheck("token_order", Finding::Kind::TokenOrder);
    checks << completionCheck(result);
    if (result.offered)
        checks << arrivalCheck(result);
    for (const auto& threshold : result.thresholds)
        checks << thresholdCheck(threshold, result);
    for (const auto& threshold : result.impliedThresholds)
        checks << PassCriterion{threshold.name, threshold.passed, unexplainedText(threshold, result)};
    return checks;
}

QString failureOf(const RunResult& result)
{
    const auto checks = checksOf(result);
    const auto failed = std::ranges::find(checks, false, &PassCriterion::passed);
    return failed == checks.end() ? QString() : failed->text;
}

} // namespace lockscope::report
