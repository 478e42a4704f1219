#include "lockscope/analysis/Metrics.h"

#include "lockscope/analysis/FindingDetector.h"

namespace lockscope::analysis {

namespace {

using EventKind = LockEvent::Kind;

constexpr int usualWaitsAtTheEnd = 3;

bool isUnfinished(const LockEvent& event)
{
    return event.kind == EventKind::Unfinished || event.kind == EventKind::NeverStarted;
}

bool countsInLatency(const LockEvent& event)
{
    // A prompt refusal was no wait, and would flatter the percentiles. A slow failure was, and must not hide a stall.
    return event.kind == EventKind::Acquired || event.kind == EventKind::TimedOut || isUnfinished(event)
        || (event.kind == EventKind::Failed && event.span >= 100ms);
}

} // namespace

void CpuMeter::read(TimePoint at, Duration cpuTime)
{
    const bool hasGoneBack = cpuTime < m_latest.cpuTime;
    m_latest = {at, cpuTime};
    // A server that was restarted counts from nothing again.
    if (!m_first || hasGoneBack)
        m_first = m_startOfSecond = m_latest;
    if (at - m_startOfSecond.at >= 1s) {
        m_peak = std::max(m_peak.value_or(0), shareSince(m_startOfSecond));
        m_startOfSecond = m_latest;
    }
}

std::optional<double> CpuMeter::share() const
{
    if (!m_first || m_latest.at - m_first->at < 100ms)
        return std::nullopt;
    return shareSince(*m_first);
}

double CpuMeter::shareSince(const CpuSample& earlier) const
{
    return std::clamp(toSeconds(m_latest.cpuTime - earlier.cpuTime) / toSeconds(m_latest.at - earlier.at), 0., 1.);
}

Metrics::Metrics(Workload workload, int workers)
    : m_workload(std::move(workload))
    , m_timeline(m_workload.isObserved ? std::nullopt : std::optional(m_workload.length))
    , m_findingDetector(std::make_unique<FindingDetector>(m_workload))
    , m_workers(workers)
{
    for (const auto& group : m_workload.groups)
        m_result.groups.push_back({.offered = group.hasRate ? std::optional<qint64>(0) : std::nullopt});
}

Metrics::~Metrics() = default;

void Metrics::begin(TimePoint start)
{
    const std::scoped_lock lock(m_mutex);
    m_start = start;
    m_measuredFrom = start + m_workload.warmup;
}

void Metrics::consume(std::span<const LockEvent> events)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& event : events) {
        countForSafety(event);
        countIfMeasured(event);
        plot(event);
        if (!m_workload.isObserved)
            m_findingDetector->consume(event, std::max<Duration>(event.at - m_start, 0s));
    }
}

void Metrics::consume(int worker, const Gauges& gauges)
{
    const std::scoped_lock lock(m_mutex);
    m_workers[worker].latest = gauges;
    if (gauges.at >= m_measuredFrom && !m_workload.isObserved) {
        m_workers[worker].cpu.read(gauges.at, gauges.cpuTime);
        m_result.generatorLag.add(std::max<Duration>(gauges.lag, 0s));
    }
    auto& interval = m_timeline.at(gauges.at - m_start);
    interval.waiting = waiting();
    keepMost(interval.oldestWait, gauges.oldestWait);
    keepLeast(interval.shortestTtl, gauges.shortestTtl);
    keepMost(interval.longestTtl, gauges.longestTtl);

    // A review goes through every contender. However many they are, it takes at most a fiftieth of the time.
    if (const auto began = now(); began >= m_nextReview) {
        m_findingDetector->review(settled());
        m_nextReview = began + std::min<Duration>((now() - began) * 50, 1s);
    }
}

void Metrics::mark(TimelineMark::Kind kind, std::optional<Duration> lasting, std::optional<ContenderId> victim,
                   bool isMild)
{
    const std::scoped_lock lock(m_mutex);
    const auto length = m_workload.length;
    TimelineMark mark{.kind = kind, .at = std::clamp<Duration>(now() - m_start, 0s, length), .who = victim};
    if (lasting)
        mark.until = mark.at + std::min(*lasting, length - mark.at);
    if (!isMild)
        m_findingDetector->noteFault(mark);
    m_result.failovers += kind == TimelineMark::Kind::Failover ? 1 : 0;
    m_timeline.add(mark);
}

void Metrics::endMark(TimelineMark::Kind kind, const ContenderId& victim)
{
    const std::scoped_lock lock(m_mutex);
    m_timeline.cutShort(kind, victim, now() - m_start);
    m_findingDetector->faults().cutShort(kind, victim, now() - m_start);
}

void Metrics::noteServerCpu(const QString& node, Duration cpuTime)
{
    const std::scoped_lock lock(m_mutex);
    if (now() >= m_measuredFrom)
        m_serverCpu[node].read(now(), cpuTime);
}

void Metrics::noteServerLatency(Duration latency)
{
    const std::scoped_lock lock(m_mutex);
    if (now() >= m_measuredFrom)
        m_result.serverLatency.add(latency);
}

void Metrics::noteError(const Error& error, std::optional<ContenderId> who, TimePoint since)
{
    const std::scoped_lock lock(m_mutex);
    if (now() < m_measuredFrom)
        return;
    auto& group = m_result.groups[who ? who->group : 0];
    const bool isExplained = who && m_findingDetector->faults().explainsFailure(*who, since - m_start);
    // The one that fails the run is the one to show.
    if (m_result.errors++ == 0 || (!isExplained && group.unexplained.errors == 0))
        m_result.firstError = error.message;
    ++group.errors;
    group.unexplained.errors += isExplained ? 0 : 1;
}

void Metrics::countForSafety(const LockEvent& event)
{
    auto& group = m_result.groups[event.who.group];
    switch (event.kind) {
    case EventKind::OverlappedAfterForcedRelease:
        ++m_result.violationsAfterForcedRelease;
        [[fallthrough]];
    case EventKind::Overlapped:
        ++group.violations;
        break;
    case EventKind::OverlappedAcrossShards:
        m_result.groups[event.rival.group].violations += event.count;
        break;
    case EventKind::UpdatesLost:
        m_result.lostUpdates += event.count;
        break;
    case EventKind::Oversold:
        ++m_result.oversold;
        break;
    case EventKind::ForeignRelease:
        ++m_result.foreignReleases;
        break;
    case EventKind::Entered:
        ++m_entries;
        break;
    case EventKind::WriteRefused:
        ++m_result.staleWritesRefused;
        break;
    case EventKind::TokenOutOfOrder:
        ++m_result.tokensOutOfOrder;
        break;
    case EventKind::LeaseLost:
        ++group.leasesLost;
        m_timeline.add(
            {.kind = TimelineMark::Kind::LeaseLost, .at = event.at - event.span - m_start, .who = event.who});
        break;
    default:
        break;
    }
}

void Metrics::countIfMeasured(const LockEvent& event)
{
    const auto measured = event.at - m_measuredFrom;
    if (measured < 0s)
        return;
    auto& group = m_result.groups[event.who.group];
    switch (event.kind) {
    case EventKind::Acquired:
    case EventKind::TimedOut:
    case EventKind::Unfinished:
    case EventKind::Failed:
    case EventKind::DiedWaiting:
    case EventKind::NeverStarted:
        countWait(event, measured);
        break;
    case EventKind::Retried:
        ++group.retries;
        [[fallthrough]];
    case EventKind::AcquiredOuter:
        m_blockedSeconds += toSeconds(std::min(event.blocked, measured));
        break;
    case EventKind::Left:
        if (event.depth == 0)
            group.holds.add(event.span);
        [[fallthrough]];
    case EventKind::Thought:
        m_workedSeconds += toSeconds(std::min(event.span - event.blocked, measured));
        break;
    case EventKind::Renewed:
        m_result.renewalLateness.add(latenessOf(event));
        m_result.leaseLeft.add(std::max<Duration>(event.span, 0s));
        [[fallthrough]];
    case EventKind::RenewedFromUnknown:
        ++group.renewals;
        break;
    case EventKind::RolledBack:
        ++group.rollbacks;
        break;
    default:
        break;
    }
}

void Metrics::countWait(const LockEvent& event, Duration measured)
{
    auto& group = m_result.groups[event.who.group];
    if (countsInLatency(event))
        group.waits.add(event.span, event.count);
    if (group.offered && event.span <= measured)
        *group.offered += event.count;
    m_blockedSeconds += toSeconds(std::min(event.blocked, measured));

    if (event.kind == EventKind::Acquired) {
        ++group.acquisitions;
        m_result.carried += group.offered ? 1 : 0;
        keepLeast(m_quickestGrant, event.span);
    } else if (event.kind == EventKind::TimedOut) {
        ++group.timeouts;
        group.timedOut.add(event.span);
    } else if (isUnfinished(event)) {
        group.unfinished += event.count;
        if (group.offered && m_quickestGrant && event.span <= 2 * *m_quickestGrant + 5ms)
            m_result.arrivedTooLate += event.count;
        // A few always wait when a healthy run ends, and in a short one they would be over the share that may fail.
        else if (group.offered && event.count == 1 && event.span <= measured / 20
                 && m_excusedWaits++ < usualWaitsAtTheEnd)
            ++m_result.arrivedTooLate;
    }
}

void Metrics::plot(const LockEvent& event)
{
    if (event.kind == EventKind::Renewed) {
        auto& interval = m_timeline.at(event.at - m_start);
        const auto leaseLeft = std::max<Duration>(event.span, 0s);
        ++interval.renewals;
        addUp(interval.totalLateness, latenessOf(event));
        keepMost(interval.worstLateness, latenessOf(event));
        keepLeast(interval.leastLeaseLeft, leaseLeft);
        keepLeast(interval.shortestTtl, leaseLeft);
    } else if (event.kind == EventKind::RenewedFromUnknown) {
        ++m_timeline.at(event.at - m_start).renewals;
    } else if (event.kind == EventKind::RolledBack) {
        ++m_timeline.at(event.at - m_start).rollbacks;
    } else if (countsInLatency(event)) {
        auto& interval = m_timeline.at(event.at - m_start);
        interval.waits.add(event.span, event.count);
        interval.acquisitions += event.kind == EventKind::Acquired ? 1 : 0;
        interval.timeouts += event.kind == EventKind::TimedOut ? 1 : 0;
    }
}

Duration Metrics::latenessOf(const LockEvent& renewal) const
{
    const auto punctual = renewal.leaseLeftIfPunctual.value_or(m_workload.groups[renewal.who.group].leaseLeftAtRenewal);
    return std::max<Duration>(punctual - renewal.span, 0s);
}

Duration Metrics::settled() const
{
    auto passed = m_workload.length;
    for (const auto& worker : m_workers)
        passed = std::min(passed, worker.latest.at - m_start);
    return std::max<Duration>(passed, 0s);
}

qint64 Metrics::waiting() const
{
    qint64 total = 0;
    for (const auto& worker : m_workers)
        total += worker.latest.waiting;
    return total;
}

std::optional<qint64> Metrics::standstill()
{
    const std::scoped_lock lock(m_mutex);
    return m_findingDetector->working() == 0 && waiting() > 0 ? std::optional(m_entries) : std::nullopt;
}

Measurements Metrics::soFar()
{
    const std::scoped_lock lock(m_mutex);
    auto result = resultAt(settled());
    result.unfinished = waiting();
    result.timeline = m_timeline.soFar(result.elapsed);
    return result;
}

Measurements Metrics::upTo(TimePoint end)
{
    const std::scoped_lock lock(m_mutex);
    auto result = resultAt(std::max<Duration>(end - m_start, 0s));
    result.timeline = m_timeline.upTo(result.elapsed);
    return result;
}

void Metrics::addLeaks(Measurements& result, std::span<const LockId> stillHeld)
{
    const std::scoped_lock lock(m_mutex);
    m_findingDetector->archive().addLeaks(result, stillHeld);
}

Measurements Metrics::resultAt(Duration elapsed)
{
    auto result = m_result;
    result.elapsed = elapsed;
    result.measured = std::max<Duration>(elapsed - m_workload.warmup, 0s);
    result.marks = m_timeline.marks();
    if (!m_workload.hasFiniteStock)
        result.oversold = std::max<qint64>(result.lostUpdates, 0);
    m_findingDetector->addTo(result);
    result.addUpGroups();
    // Arrivals of the warm-up make up for those that the end cuts off, and no further.
    result.carried = std::min(result.carried, result.offered.value_or(0));
    result.utilisation = utilisationOf(result);
    return result;
}

Utilisation Metrics::utilisationOf(const Measurements& result) const
{
    Utilisation shares;
    for (const auto& [node, cpu] : m_serverCpu) {
        shares.server = std::max(shares.server, cpu.share());
        shares.serverPeak = std::max(shares.serverPeak, cpu.peak());
    }
    for (const auto& worker : m_workers) {
        shares.generator = std::max(shares.generator, worker.cpu.share());
        shares.generatorPeak = std::max(shares.generatorPeak, worker.cpu.peak());
    }
    if (const double available = toSeconds(result.measured) * m_workload.contenders; available > 0) {
        shares.blocked = std::min(m_blockedSeconds / available, 1.0);
        shares.working = std::min(m_workedSeconds / available, 1.0);
    }
    return shares;
}

} // namespace lockscope::analysis
