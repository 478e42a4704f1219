#include "lockscope/base/text/Units.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/Wording.h"

#include <map>

namespace lockscope::report {

namespace {

using analysis::Finding;
using load::RunResult;

bool isInside(const analysis::LockSpan& span)
{
    return span.count == 1
        && (span.kind == analysis::LockSpan::Kind::Holding || span.kind == analysis::LockSpan::Kind::Reading);
}

ChartSpan conflictSpan(Duration from, Duration to, const QString& detail)
{
    return {.kind = ChartSpan::Kind::Conflict, .from = toSeconds(from), .to = toSeconds(to), .detail = detail};
}

QString detailOf(const RunResult& result, const analysis::LockSpan& span)
{
    const auto length = formatDuration(span.to - span.from);
    if (span.kind == analysis::LockSpan::Kind::WaitCycle)
        return Tr::tr("In a wait cycle for %1.").arg(length);
    if (span.count > 1)
        return Tr::tr("%1 holds in %2, which took %3 in all.")
            .arg(formatCount(span.count), length, formatDuration(span.busy));
    const auto who = result.labelOf(span.who);
    if (span.kind == analysis::LockSpan::Kind::Waiting)
        return Tr::tr("%1 waited for %2.").arg(who, length);
    if (span.kind == analysis::LockSpan::Kind::Gathering)
        return Tr::tr("%1 kept it for %2 while waiting for another member.").arg(who, length);
    return (span.kind == analysis::LockSpan::Kind::Reading ? Tr::tr("%1 read for %2.") : Tr::tr("%1 held it for %2."))
        .arg(who, length);
}

QString ownerOf(const RunResult& result, const analysis::LockSpan& span, bool isOneOfSeveral)
{
    if (result.trace && span.count == 1)
        return result.labelOf({.client = span.who.client});
    auto client = span.count > 1 ? Tr::tr("many short holds") : Tr::tr("client %1").arg(span.who.client + 1);
    if (result.trace || result.scenario.groups.size() == 1)
        return client;
    const auto& name = result.scenario.groups[span.who.group].name;
    const auto group = name.isEmpty() ? Tr::tr("group %1").arg(span.who.group + 1) : name;
    return isOneOfSeveral ? Tr::tr("%1, %2").arg(group, client) : group;
}

ChartSpan spanOf(const RunResult& result, const analysis::LockSpan& span)
{
    ChartSpan drawn{.from = toSeconds(span.from), .to = toSeconds(span.to), .detail = detailOf(result, span)};
    if (span.kind == analysis::LockSpan::Kind::WaitCycle)
        drawn.kind = ChartSpan::Kind::Conflict;
    else if (span.kind == analysis::LockSpan::Kind::Waiting)
        drawn.kind = ChartSpan::Kind::Waiting;
    else if (span.kind != analysis::LockSpan::Kind::Holding)
        drawn.kind = ChartSpan::Kind::Sharing;

    if (span.kind == analysis::LockSpan::Kind::WaitCycle)
        return drawn;

    // The threads of a client share its colour. Before those of a group's clients comes one for their merged holds.
    const auto& groups = result.scenario.groups;
    const auto hasSeveral = [&](int group) { return result.trace || groups[group].clients > 1; };
    for (int group = 0; group < span.who.group; ++group)
        drawn.color += groups[group].clients + (hasSeveral(group) ? 1 : 0);
    drawn.owner = ownerOf(result, span, hasSeveral(span.who.group));
    if (span.count > 1) {
        drawn.density = span.to > span.from ? std::min(toSeconds(span.busy) / (drawn.to - drawn.from), 1.0) : 1;
    } else {
        drawn.color += hasSeveral(span.who.group) ? 1 + span.who.client : 0;
        drawn.label = result.labelOf(span.who);
    }
    return drawn;
}

/// The intervals in which another of the lock's spans overlaps `own`.
QList<ChartSpan> overlapsOf(const analysis::LockSpan& own, const QList<analysis::LockSpan>& all)
{
    QList<ChartSpan> overlaps;
    for (const auto& other : isInside(own) ? all : QList<analysis::LockSpan>()) {
        const auto from = std::max(own.from, other.from);
        const auto to = std::min(own.to, other.to);
        const bool mayShare =
            other.who == own.who
            || (own.kind == analysis::LockSpan::Kind::Reading && other.kind == analysis::LockSpan::Kind::Reading);
        if (from >= to || !isInside(other) || mayShare)
            continue;
        if (!overlaps.isEmpty() && toSeconds(from) <= overlaps.last().to)
            overlaps.last().to = std::max(overlaps.last().to, toSeconds(to));
        else
            overlaps << conflictSpan(from, to, Tr::tr("Holders overlapped."));
    }
    return overlaps;
}

ChartLane laneOfLock(const RunResult& result, const analysis::Lane& recorded)
{
    ChartLane lane{.name = recorded.lock};
    if (recorded.since > 0s) {
        lane.spans << ChartSpan{.kind = ChartSpan::Kind::Stopped,
                                .to = toSeconds(recorded.since),
                                .label = Tr::tr("not recorded"),
                                .detail = result.trace
                                            ? Tr::tr("This lock was recorded only from its first waiter on.")
                                            : Tr::tr("This lock was recorded only from its first finding on.")};
    }
    QList<ChartSpan> conflicts;
    for (qsizetype index = 0; index < recorded.spans.size(); ++index) {
        const auto& span = recorded.spans[index];
        (span.kind == analysis::LockSpan::Kind::WaitCycle ? conflicts : lane.spans) << spanOf(result, span);
        if (result.violations > 0 && conflicts.size() < analysis::bounds::spansInALane) {
            const auto later = recorded.spans.begin() + index + 1;
            const auto after =
                std::ranges::lower_bound(later, recorded.spans.end(), span.to, {}, &analysis::LockSpan::from);
            conflicts += overlapsOf(span, {later, after});
        }
    }
    // These are marked even where short holds have been joined.
    for (const auto& finding : result.findings) {
        if (finding.kind == Finding::Kind::Overlap && finding.locks.contains(recorded.lock))
            conflicts << conflictSpan(finding.at, finding.at, Tr::tr("Holders overlapped."));
        if (finding.kind == Finding::Kind::LostLease && finding.locks.contains(recorded.lock))
            lane.markers << ChartMarker{labelOf(analysis::TimelineMark::Kind::LeaseLost), toSeconds(finding.at)};
    }
    lane.spans += conflicts;
    return lane;
}

void addAttempt(ChartLane& lane, const RunResult& result, const Finding& finding, const analysis::LockAttempt& attempt)
{
    QList<analysis::LockSpan> onSameLock;
    for (const auto& other : finding.attempts)
        onSameLock += other.lock == attempt.lock ? other.spans() : QList<analysis::LockSpan>();
    std::ranges::sort(onSameLock, {}, &analysis::LockSpan::from);

    for (const auto& span : attempt.spans()) {
        auto drawn = spanOf(result, span);
        drawn.label = attempt.token && isInside(span) ? Tr::tr("token %1").arg(*attempt.token) : QString();
        lane.spans << drawn << (result.violations > 0 ? overlapsOf(span, onSameLock) : QList<ChartSpan>());
        const auto cycleEnd = std::min(span.to, finding.at + finding.lasted.value_or(0s));
        if (finding.kind == Finding::Kind::WaitCycle && span.kind == analysis::LockSpan::Kind::Gathering
            && finding.contenders.contains(attempt.who) && std::max(span.from, finding.at) < cycleEnd)
            lane.spans << conflictSpan(std::max(span.from, finding.at), cycleEnd, drawn.detail);
    }
    if (attempt.leaseLost)
        lane.markers << ChartMarker{labelOf(analysis::TimelineMark::Kind::LeaseLost), toSeconds(*attempt.leaseLost)};
}

bool stopsClient(const analysis::TimelineMark& mark)
{
    using Kind = analysis::TimelineMark::Kind;
    return mark.who && (mark.kind == Kind::Pause || mark.kind == Kind::Crash || mark.kind == Kind::LinkCut);
}

void addStops(ChartLane& lane, const Finding& finding, const analysis::ContenderId& who, double end)
{
    for (const auto& mark : finding.marks) {
        if (const auto [label, at, until] = markerOf(mark); stopsClient(mark) && mark.who->sharesClientWith(who))
            lane.spans << ChartSpan{
                .kind = ChartSpan::Kind::Stopped, .from = at, .to = until.value_or(end), .detail = label};
    }
}

/// Leaves out irrelevant waits, which can be far longer than the holds that matter.
std::pair<double, double> extentOf(const Finding& finding)
{
    const bool isAboutWaits = finding.kind == Finding::Kind::Starvation || finding.kind == Finding::Kind::WaitCycle;
    auto from = finding.at;
    auto to = finding.at;
    for (const auto& attempt : finding.attempts) {
        const bool showsWait = isAboutWaits && finding.contenders.contains(attempt.who);
        from = std::min(from, showsWait ? attempt.asked : attempt.entered.value_or(from));
        to = std::max(to, showsWait || attempt.entered ? attempt.ended : to);
    }
    const auto margin = std::max<Duration>((to - from) / 20, 100us);
    return {toSeconds(std::max<Duration>(from - margin, 0s)), toSeconds(to + margin)};
}

} // namespace

LaneChart ownershipOf(const RunResult& result)
{
    LaneChart chart{.id = "ownership",
                    .title = Tr::tr("Ownership"),
                    .to = toSeconds(result.scenario.length()),
                    .markers = markersOf(result)};
    for (const auto& recorded : result.lanes)
        chart.lanes << laneOfLock(result, recorded);
    return chart;
}

LaneChart timelineOf(const RunResult& result, size_t finding)
{
    const auto& found = result.findings.at(finding);
    LaneChart chart{.id = "finding", .title = Tr::tr("The contenders involved")};
    std::tie(chart.from, chart.to) = extentOf(found);
    for (const auto& mark : found.marks) {
        // A stopped client's own lanes show how long it was stopped.
        chart.markers << markerOf(mark);
        if (stopsClient(mark))
            chart.markers.last().until.reset();
    }
    chart.markers << ChartMarker{titleOf(found.kind), toSeconds(found.at)};
    std::ranges::sort(chart.markers, {}, &ChartMarker::at);

    // The contenders that the finding names come first, in its order.
    std::map<std::tuple<qsizetype, analysis::ContenderId, QString>, ChartLane> lanes;
    for (const auto& attempt : found.attempts) {
        const auto rank = std::ranges::find(found.contenders, attempt.who) - found.contenders.begin();
        addAttempt(lanes[{rank, attempt.who, attempt.lock}], result, found, attempt);
    }
    for (auto& [key, lane] : lanes) {
        const auto& [rank, who, lock] = key;
        lane.name = found.locks.size() > 1 ? Tr::tr("%1 · %2").arg(result.labelOf(who), lock) : result.labelOf(who);
        addStops(lane, found, who, chart.to);
        chart.lanes << lane;
    }
    return chart;
}

} // namespace lockscope::report
