#include "lockscope/analysis/Lanes.h"

#include "lockscope/analysis/Measurements.h"

#include <bit>
#include <span>

namespace lockscope::analysis {

namespace {

/// Joins spans of one kind that are shorter than the resolution and start within the same step of it.
QList<LockSpan> joinedAt(Duration resolution, std::span<const LockSpan> spans)
{
    QList<LockSpan> joined;
    std::array<std::optional<qsizetype>, spanNames.size()> latestOfKind;
    for (const auto& span : spans) {
        auto& latest = latestOfKind.at(static_cast<size_t>(span.kind));
        if (span.count == 1 && span.to - span.from >= resolution) {
            joined << span;
        } else if (latest && joined[*latest].from / resolution == span.from / resolution) {
            auto& whole = joined[*latest];
            whole.to = std::max(whole.to, span.to);
            whole.count += span.count;
            addUp(whole.busy, span.busy);
        } else {
            latest = joined.size();
            joined << span;
        }
    }
    return joined;
}

} // namespace

void fitIntoLane(QList<LockSpan>& spans)
{
    std::ranges::sort(spans, {},
                      [](const LockSpan& span) { return std::tie(span.from, span.to, span.kind, span.who); });
    if (spans.size() <= bounds::spansInALane)
        return;

    // A third is kept exact, half is for all before it, and the rest is room to grow.
    constexpr qsizetype exact = bounds::spansInALane / 3;
    constexpr qsizetype coarse = bounds::spansInALane / 2;
    const std::span<const LockSpan> older(spans.constData(), spans.size() - exact);
    // Powers of two, so that the steps of a coarser resolution are made of whole steps of a finer.
    Duration resolution(std::bit_ceil(static_cast<quint64>((older.back().from - older.front().from).count() / coarse)));
    auto joined = joinedAt(resolution, older);
    while (joined.size() > coarse) {
        resolution *= 2;
        joined = joinedAt(resolution, older);
    }
    spans = joined + spans.last(exact);
}

bool LaneBuilder::open(LockId lockId, Duration since)
{
    return std::ssize(m_lanes) < bounds::lanes && m_lanes.try_emplace(lockId, Lane{.since = since}).second;
}

void LaneBuilder::add(const TrackedAttempt& attempt)
{
    if (!has(attempt.lockId))
        return;
    for (const auto& span : attempt.spans()) {
        if (span.kind != LockSpan::Kind::Waiting)
            add(attempt.lockId, span);
    }
}

void LaneBuilder::add(LockId lockId, const LockSpan& span)
{
    if (const auto lane = m_lanes.find(lockId); lane != m_lanes.end()) {
        auto& spans = lane->second.spans;
        spans << span;
        if (spans.size() > bounds::spansInALane)
            fitIntoLane(spans);
    }
}

std::vector<Lane> LaneBuilder::upTo(Duration end, const std::function<QString(LockId)>& nameOf) const
{
    std::vector<Lane> lanes;
    for (auto [lockId, lane] : m_lanes) {
        lane.lock = nameOf(lockId);
        lane.spans.removeIf([&](const LockSpan& span) { return span.from > end; });
        for (auto& span : lane.spans) {
            span.to = std::min(span.to, end);
            if (span.count == 1)
                span.busy = span.to - span.from;
        }
        fitIntoLane(lane.spans);
        if (!lane.spans.isEmpty())
            lanes.push_back(std::move(lane));
    }
    return lanes;
}

} // namespace lockscope::analysis
