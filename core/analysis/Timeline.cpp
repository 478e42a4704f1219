#include "lockscope/analysis/Timeline.h"

#include <ranges>

namespace lockscope::analysis {

constexpr Duration shortestInterval = 250ms;

Timeline::Timeline(std::optional<Duration> runLength)
    : m_runLength(runLength.value_or(bounds::summedTime))
    , m_intervalLength(std::max(shortestInterval, runLength.value_or(0s) / bounds::intervals + 1ns))
{
}

Interval& Timeline::at(Duration moment)
{
    moment = std::max<Duration>(std::min(moment, m_runLength - 1ns), 0s);
    while (moment / m_intervalLength >= bounds::intervals)
        coarsen();
    const size_t index = moment / m_intervalLength;
    if (index >= m_intervals.size())
        m_intervals.resize(index + 1);
    m_closed = std::min(m_closed, index);
    return m_intervals[index];
}

void Timeline::coarsen()
{
    std::vector<Interval> pairs((m_intervals.size() + 1) / 2);
    for (size_t index = 0; index < m_intervals.size(); ++index)
        pairs[index / 2] += m_intervals[index];
    m_intervals = std::move(pairs);
    m_intervalLength *= 2;
    m_closed = 0;
}

void Timeline::add(TimelineMark mark)
{
    mark.at = std::clamp<Duration>(mark.at, 0s, m_runLength);
    if (mark.kind == TimelineMark::Kind::LeaseLost) {
        // One fault can cost thousands of leases, which must not crowd out the faults.
        const auto isAlike = [&](const TimelineMark& other) {
            return other.kind == mark.kind && std::chrono::abs(mark.at - other.at) < m_intervalLength;
        };
        if (m_leaseMarks == bounds::leaseMarks || std::ranges::any_of(m_marks, isAlike))
            return;
        ++m_leaseMarks;
    } else if (std::ssize(m_marks) - m_leaseMarks == bounds::faultMarks) {
        return;
    }
    m_marks.insert(std::ranges::upper_bound(m_marks, mark.at, {}, &TimelineMark::at), mark);
}

void Timeline::cutShort(TimelineMark::Kind kind, const ContenderId& who, Duration until)
{
    const auto latest = std::ranges::find_if(
        m_marks | std::views::reverse, [&](const TimelineMark& mark) { return mark.kind == kind && mark.who == who; });
    if (latest != m_marks.rend())
        latest->until = std::min(latest->until, std::optional(until));
}

std::vector<Interval> Timeline::soFar(Duration settled)
{
    // A long run's intervals are long too, and its plots should not stand still meanwhile.
    const auto begun = settled % m_intervalLength;
    return upTo(begun > shortestInterval ? settled : settled - begun);
}

std::vector<Interval> Timeline::upTo(Duration end)
{
    end = std::min(end, m_runLength);
    if (end <= 0s)
        return {};
    std::ignore = at(end - 1ns);
    const size_t count = (end - 1ns) / m_intervalLength + 1;
    for (; m_closed < count; ++m_closed) {
        auto& interval = m_intervals[m_closed];
        const Duration start = m_intervalLength * static_cast<qint64>(m_closed);
        interval.end = std::min(start + m_intervalLength, end);
        interval.length = interval.end - start;
        interval.acquire = interval.waits.percentiles();
    }
    // The last may have been cut short.
    m_closed = count - 1;
    return {m_intervals.begin(), m_intervals.begin() + static_cast<qsizetype>(count)};
}

} // namespace lockscope::analysis
