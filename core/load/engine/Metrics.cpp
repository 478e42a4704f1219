#include "lockscope/load/engine/Metrics.h"

namespace lockscope::load::engine {

namespace {

using Kind = Event::Kind;

constexpr Duration shortestInterval = 250ms;
constexpr int mostIntervals = 1000;
constexpr size_t mostMarks = 100;
constexpr size_t batchSize = 1024;

bool countsInLatency(const Event& event)
{
    // A prompt refusal was no wait, and would flatter the percentiles. A slow failure was, and must not hide a stall.
    return event.kind == Kind::Acquired || event.kind == Kind::TimedOut || event.kind == Kind::Unfinished
        || (event.kind == Kind::Failed && event.span >= 100ms);
}

} // namespace

void CpuMeter::read(TimePoint at, Duration cpuTime)
{
    const bool hasGoneBack = cpuTime < m_latest.second;
    m_latest = {at, cpuTime};
    // A server that was restarted counts from nothing again.
    if (!m_first || hasGoneBack)
        m_first = m_latest;
}

std::optional<double> CpuMeter::share() const
{
    if (!m_first || m_latest.first - m_first->first < 100ms)
        return std::nullopt;
    return std::clamp(toSeconds(m_latest.second - m_first->second) / toSeconds(m_latest.first - m_first->first), 0.,
                      1.);
}

Metrics::Metrics(RunResult blank, int workers)
    : m_result(std::move(blank))
    , m_intervalLength(std::max(shortestInterval, m_result.scenario.length() / mostIntervals + 1ns))
    , m_workers(workers)
{
    if (std::ranges::any_of(m_result.scenario.groups, [](const Group& group) { return group.rate.has_value(); }))
        m_result.offered = 0;
}

void Metrics::begin(TimePoint start)
{
    const std::scoped_lock lock(m_mutex);
    m_start = start;
    m_measuredFrom = start + m_result.scenario.warmup;
}

void Metrics::consume(std::span<const Event> events)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& event : events) {
        countForSafety(event);
        countIfMeasured(event);
        plot(event);
    }
}

void Metrics::consume(int worker, const Gauges& gauges)
{
    const std::scoped_lock lock(m_mutex);
    m_workers[worker].latest = gauges;
    if (gauges.at >= m_measuredFrom)
        m_workers[worker].cpu.read(gauges.at, gauges.cpuTime);
    auto& figures = intervalAt(gauges.at).figures;
    keepMost(figures.oldestWait, gauges.oldestWait);
    keepLeast(figures.shortestTtl, gauges.shortestTtl);
    keepMost(figures.longestTtl, gauges.longestTtl);
}

void Metrics::noteServerCpu(const QString& node, Duration cpuTime)
{
    const std::scoped_lock lock(m_mutex);
    if (now() >= m_measuredFrom)
        m_serverCpu[node].read(now(), cpuTime);
}

void Metrics::noteError(const Error& error)
{
    const std::scoped_lock lock(m_mutex);
    if (now() >= m_measuredFrom && m_result.errors++ == 0)
        m_result.firstError = error.message;
}

void Metrics::countForSafety(const Event& event)
{
    switch (event.kind) {
    case Kind::OverlappedAfterForcedRelease:
        ++m_result.violationsAfterForcedRelease;
        [[fallthrough]];
    case Kind::Overlapped:
        ++m_result.violations;
        break;
    case Kind::LeaseLost:
        ++m_result.leasesLost;
        mark(Mark::Kind::LeaseLost, event.at);
        break;
    case Kind::ForciblyReleased:
        mark(Mark::Kind::ForcedRelease, event.at);
        break;
    case Kind::FailedOver:
        ++m_result.failovers;
        mark(Mark::Kind::Failover, event.at);
        break;
    case Kind::Paused:
        mark(Mark::Kind::Pause, event.at);
        break;
    case Kind::Crashed:
        mark(Mark::Kind::Crash, event.at);
        break;
    default:
        break;
    }
}

void Metrics::countIfMeasured(const Event& event)
{
    const auto measured = event.at - m_measuredFrom;
    if (measured < 0s)
        return;
    if (countsInLatency(event))
        m_latency.add(event.span, event.count);
    if (event.arrived && event.span <= measured)
        *m_result.offered += event.count;
    m_blockedSeconds += toSeconds(std::min(event.blocked, measured));

    switch (event.kind) {
    case Kind::Acquired:
        ++m_result.acquisitions;
        m_result.carried += event.arrived ? 1 : 0;
        keepLeast(m_quickestGrant, event.span);
        break;
    case Kind::TimedOut:
        ++m_result.timeouts;
        break;
    case Kind::Unfinished:
        m_result.unfinished += event.count;
        if (event.arrived && m_quickestGrant && event.span <= 2 * *m_quickestGrant + 5ms)
            m_result.arrivedTooLate += event.count;
        break;
    case Kind::Worked:
        m_workedSeconds += toSeconds(std::min(event.span, measured));
        break;
    case Kind::Renewed:
        ++m_result.renewals;
        break;
    case Kind::RolledBack:
        ++m_result.rollbacks;
        break;
    default:
        break;
    }
}

void Metrics::plot(const Event& event)
{
    if (event.kind == Kind::Renewed) {
        auto& figures = intervalAt(event.at).figures;
        ++figures.renewals;
        keepLeast(figures.shortestTtl, std::max<Duration>(event.span, 0s));
    } else if (countsInLatency(event)) {
        auto& [figures, latency] = intervalAt(event.at);
        latency.add(event.span, event.count);
        figures.acquisitions += event.kind == Kind::Acquired ? 1 : 0;
        figures.timeouts += event.kind == Kind::TimedOut ? 1 : 0;
    }
}

void Metrics::mark(Mark::Kind kind, TimePoint at)
{
    const auto isAlike = [&](const Mark& other) {
        return other.kind == kind && std::chrono::abs(at - m_start - other.at) < m_intervalLength;
    };
    if (m_result.marks.size() < mostMarks && std::ranges::none_of(m_result.marks, isAlike))
        m_result.marks.push_back({kind, at - m_start});
}

Metrics::OpenInterval& Metrics::intervalAt(TimePoint at)
{
    return m_openIntervals[std::min(at - m_start, m_result.scenario.length() - 1ns) / m_intervalLength];
}

Interval Metrics::firstOpenIntervalUpTo(Duration end)
{
    auto& [figures, latency] = m_openIntervals[std::ssize(m_result.timeline)];
    figures.length = end - closedUpTo();
    figures.end = end;
    figures.acquire = latency.percentiles();
    return figures;
}

void Metrics::closeInterval(Duration end)
{
    m_result.timeline.push_back(firstOpenIntervalUpTo(end));
    m_openIntervals.erase(std::ssize(m_result.timeline) - 1);
}

RunResult Metrics::soFar()
{
    const std::scoped_lock lock(m_mutex);
    auto passed = m_start + m_result.scenario.length();
    qint64 waiting = 0;
    for (const auto& worker : m_workers) {
        passed = std::min(passed, worker.latest.at);
        waiting += worker.latest.waiting;
    }
    // The last interval stays open for the waits that end with the run.
    while (m_start + closedUpTo() + m_intervalLength < passed)
        closeInterval(closedUpTo() + m_intervalLength);
    auto result = resultAt(std::max(passed, m_start));
    result.unfinished = waiting;
    // A long run's intervals are long too, and its plots should not stand still meanwhile.
    if (result.elapsed - closedUpTo() > shortestInterval)
        result.timeline.push_back(firstOpenIntervalUpTo(result.elapsed));
    return result;
}

RunResult Metrics::upTo(TimePoint end)
{
    const std::scoped_lock lock(m_mutex);
    while (m_start + closedUpTo() < end)
        closeInterval(std::min(closedUpTo() + m_intervalLength, end - m_start));
    return resultAt(end);
}

RunResult Metrics::resultAt(TimePoint end) const
{
    auto result = m_result;
    result.elapsed = end - m_start;
    result.measured = std::max<Duration>(end - m_measuredFrom, 0s);
    result.acquire = m_latency.percentiles();
    for (const auto& [node, cpu] : m_serverCpu)
        result.utilisation.server = std::max(result.utilisation.server, cpu.share());
    for (const auto& worker : m_workers)
        result.utilisation.generator = std::max(result.utilisation.generator, worker.cpu.share());
    if (const double available = toSeconds(result.measured) * result.scenario.contenders(); available > 0) {
        result.utilisation.blocked = std::min(m_blockedSeconds / available, 1.0);
        result.utilisation.working = std::min(m_workedSeconds / available, 1.0);
    }
    return result;
}

void EventStream::add(const Event& event)
{
    m_batch.push_back(event);
    if (m_batch.size() == batchSize)
        flush();
}

void EventStream::flush()
{
    m_metrics.consume(m_batch);
    m_batch.clear();
}

} // namespace lockscope::load::engine
