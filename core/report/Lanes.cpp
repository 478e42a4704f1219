#include "lockscope/base/text/Units.h"
#include "lockscope/report/Findings.h"
#include "lockscope/report/Plots.h"
#include "lockscope/report/Wording.h"

#include <map>

namespace lockscope::report {

namespace {

using load::Finding;
using load::RunResult;
using Activity = load::Span::Kind;

bool isInside(const load::Span& span)
{
    return span.count == 1 && (span.kind == Activity::Holding || span.kind == Activity::Reading);
}

ChartSpan troubleSpan(Duration from, Duration to, const QString& detail)
{
    return {.kind = ChartSpan::Kind::Trouble, .from = toSeconds(from), .to = toSeconds(to), .detail = detail};
}

QString detailOf(const RunResult& result, const load::Span& span)
{
    const auto length = formatDuration(span.to - span.from);
    if (span.kind == Activity::WaitCycle)
        return Tr::tr("In a wait cycle for %1.").arg(length);
    if (span.count > 1)
        return Tr::tr("%1 holds in %2, which took %3 in all.")
            .arg(formatCount(span.count), length, formatDuration(span.busy));
    const auto who = result.labelOf(span.who);
    if (span.kind == Activity::Waiting)
        return Tr::tr("%1 waited for %2.").arg(who, length);
    if (span.kind == Activity::Gathering)
        return Tr::tr("%1 kept it for %2 while waiting for another member.").arg(who, length);
    return (span.kind == Activity::Reading ? Tr::tr("%1 read for %2.") : Tr::tr("%1 held it for %2.")).arg(who, length);
}

ChartSpan spanOf(const RunResult& result, const load::Span& span)
{
    ChartSpan drawn{.from = toSeconds(span.from), .to = toSeconds(span.to), .detail = detailOf(result, span)};
    if (span.kind == Activity::WaitCycle)
        drawn.kind = ChartSpan::Kind::Trouble;
    else if (span.kind == Activity::Waiting)
        drawn.kind = ChartSpan::Kind::Waiting;
    else if (span.kind != Activity::Holding)
        drawn.kind = ChartSpan::Kind::Sharing;

    // The threads of a client share its colour. What stands for many holders has their group's first.
    for (int group = 0; group < span.who.group; ++group)
        drawn.color += result.scenario.groups[group].clients;
    if (span.count > 1) {
        drawn.density = span.to > span.from ? std::min(toSeconds(span.busy) / (drawn.to - drawn.from), 1.0) : 1;
    } else if (span.kind != Activity::WaitCycle) {
        drawn.color += span.who.client;
        drawn.label = result.labelOf(span.who);
    }
    return drawn;
}

/// When a holder of a lock was inside together with a rival, among that lock's spans.
QList<ChartSpan> overlapsOf(const load::Span& own, const QList<load::Span>& all)
{
    QList<ChartSpan> overlaps;
    for (const auto& rival : isInside(own) ? all : QList<load::Span>()) {
        const auto from = std::max(own.from, rival.from);
        const auto to = std::min(own.to, rival.to);
        const bool mayShare =
            rival.who == own.who || (own.kind == Activity::Reading && rival.kind == Activity::Reading);
        if (from >= to || !isInside(rival) || mayShare)
            continue;
        if (!overlaps.isEmpty() && toSeconds(from) <= overlaps.last().to)
            overlaps.last().to = std::max(overlaps.last().to, toSeconds(to));
        else
            overlaps << troubleSpan(from, to, Tr::tr("Holders overlapped."));
    }
    return overlaps;
}

ChartLane laneOfLock(const RunResult& result, const load::Lane& followed)
{
    ChartLane lane{.name = followed.lock};
    if (followed.since > 0s) {
        lane.spans << ChartSpan{.kind = ChartSpan::Kind::Stopped,
                                .to = toSeconds(followed.since),
                                .label = Tr::tr("not followed"),
                                .detail = Tr::tr("This lock was followed only from its first finding on.")};
    }
    QList<ChartSpan> trouble;
    for (qsizetype index = 0; index < followed.spans.size(); ++index) {
        const auto& span = followed.spans[index];
        (span.kind == Activity::WaitCycle ? trouble : lane.spans) << spanOf(result, span);
        if (result.violations > 0 && trouble.size() < load::bounds::spansInALane) {
            const auto later = followed.spans.begin() + index + 1;
            const auto after = std::ranges::lower_bound(later, followed.spans.end(), span.to, {}, &load::Span::from);
            trouble += overlapsOf(span, {later, after});
        }
    }
    // These are marked even where short holds have been joined.
    for (const auto& finding : result.findings) {
        if (finding.kind == Finding::Kind::Overlap && finding.locks.contains(followed.lock))
            trouble << troubleSpan(finding.at, finding.at, Tr::tr("Holders overlapped."));
        if (finding.kind == Finding::Kind::LostLease && finding.locks.contains(followed.lock))
            lane.moments << ThresholdLine{labelOf(load::TimelineMark::Kind::LeaseLost), toSeconds(finding.at)};
    }
    lane.spans += trouble;
    return lane;
}

void addTurn(ChartLane& lane, const RunResult& result, const Finding& finding, const load::Turn& turn)
{
    QList<load::Span> onSameLock;
    for (const auto& other : finding.turns)
        onSameLock += other.lock == turn.lock ? other.spans() : QList<load::Span>();
    std::ranges::sort(onSameLock, {}, &load::Span::from);

    for (const auto& span : turn.spans()) {
        auto drawn = spanOf(result, span);
        drawn.label = turn.token && isInside(span) ? Tr::tr("token %1").arg(*turn.token) : QString();
        lane.spans << drawn << (result.violations > 0 ? overlapsOf(span, onSameLock) : QList<ChartSpan>());
        const auto cycleEnd = std::min(span.to, finding.at + finding.lasted.value_or(0s));
        if (finding.kind == Finding::Kind::WaitCycle && span.kind == Activity::Gathering
            && finding.contenders.contains(turn.who) && std::max(span.from, finding.at) < cycleEnd)
            lane.spans << troubleSpan(std::max(span.from, finding.at), cycleEnd, drawn.detail);
    }
    if (turn.leaseLost)
        lane.moments << ThresholdLine{labelOf(load::TimelineMark::Kind::LeaseLost), toSeconds(*turn.leaseLost)};
}

bool stopsClient(const load::TimelineMark& mark)
{
    using Kind = load::TimelineMark::Kind;
    return mark.who && (mark.kind == Kind::Pause || mark.kind == Kind::Crash || mark.kind == Kind::LinkCut);
}

void addStops(ChartLane& lane, const Finding& finding, const load::ContenderId& who, double end)
{
    for (const auto& mark : finding.marks) {
        if (const auto [label, at, until] = ruleOf(mark); stopsClient(mark) && mark.who->sharesClientWith(who))
            lane.spans << ChartSpan{
                .kind = ChartSpan::Kind::Stopped, .from = at, .to = until.value_or(end), .detail = label};
    }
}

/// A long wait before the holds that matter would squeeze them into a corner.
std::pair<double, double> extentOf(const Finding& finding)
{
    const bool isAboutWaits = finding.kind == Finding::Kind::Starvation || finding.kind == Finding::Kind::WaitCycle;
    auto from = finding.at;
    auto to = finding.at;
    for (const auto& turn : finding.turns) {
        const bool showsWait = isAboutWaits && finding.contenders.contains(turn.who);
        from = std::min(from, showsWait ? turn.asked : turn.entered.value_or(from));
        to = std::max(to, showsWait || turn.entered ? turn.ended : to);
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
                    .moments = momentsOf(result)};
    for (const auto& followed : result.lanes)
        chart.lanes << laneOfLock(result, followed);
    return chart;
}

LaneChart timelineOf(const RunResult& result, size_t finding)
{
    const auto& found = result.findings.at(finding);
    LaneChart chart{.id = "finding", .title = Tr::tr("The contenders involved")};
    std::tie(chart.from, chart.to) = extentOf(found);
    for (const auto& mark : found.marks) {
        // What stopped one client is shown in its own lanes.
        chart.moments << ruleOf(mark);
        if (stopsClient(mark))
            chart.moments.last().until.reset();
    }
    chart.moments << ThresholdLine{titleOf(found.kind), toSeconds(found.at)};
    std::ranges::sort(chart.moments, {}, &ThresholdLine::at);

    // Those whom the finding names come first, in its order.
    std::map<std::tuple<qsizetype, load::ContenderId, QString>, ChartLane> lanes;
    for (const auto& turn : found.turns) {
        const auto rank = std::ranges::find(found.contenders, turn.who) - found.contenders.begin();
        addTurn(lanes[{rank, turn.who, turn.lock}], result, found, turn);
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
