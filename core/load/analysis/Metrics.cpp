#include "lockscope/load/analysis/Metrics.h"

#include "lockscope/load/analysis/FindingDetector.h"

namespace lockscope::load::engine {

namespace {

using Kind = LockEvent::Kind;

bool isUnfinished(const LockEvent& event)
{
    return event.kind == Kind::Unfinished || event.kind == Kind::NeverStarted;
}

bool countsInLatency(const LockEvent& event)
{
    // A prompt refusal was no wait, and would flatter the percentiles. A slow failure was, and must not hide a stall.
    return event.kind == Kind::Acquired || event.kind == Kind::TimedOut || isUnfinished(event)
        || (event.kind == Kind::Failed && event.span >= 100ms);
}

} // namespace

Metrics::Metrics(RunResult blank, const KeySpace& keys, int workers)
    : m_result(std::move(blank))
    , m_keys(keys)
    , m_timeline(m_result.scenario.length())
    , m_findingDetector(std::make_unique<FindingDetector>(m_result, keys))
    , m_workers(workers)
{
    m_result.groups.clear();
    for (const auto& group : m_result.scenario.groups)
        m_result.groups.push_back({.offered = group.isOpen() ? std::optional<qint64>(0) : std::nullopt});
}

Metrics::~Metrics() = default;

void Metrics::begin(TimePoint start)
{
    const std::scoped_lock lock(m_mutex);
    m_start = start;
    m_measuredFrom = start + m_result.scenario.warmup;
}

void Metrics::consume(std::span<const LockEvent> events)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& event : events) {
        countForSafety(event);
        countIfMeasured(event);
        plot(event);
        m_findingDetector->consume(event, std::max<Duration>(event.at - m_start, 0s));
    }
}

void Metrics::consume(int worker, const Gauges& gauges)
{
    const std::scoped_lock lock(m_mutex);
    m_workers[worker].latest = gauges;
    if (gauges.at >= m_measuredFrom) {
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

void Metrics::mark(TimelineMark::Kind kind, std::optional<Duration> lasting, std::optional<ContenderId> victim)
{
    const std::scoped_lock lock(m_mutex);
    const auto length = m_result.scenario.length();
    TimelineMark mark{.kind = kind, .at = std::clamp<Duration>(now() - m_start, 0s, length), .who = victim};
    if (lasting)
        mark.until = mark.at + std::min(*lasting, length - mark.at);
    if (victim && mark.until && kind != TimelineMark::Kind::SlowWork)
        m_findingDetector->excuse(*victim, *mark.until);
    m_result.failovers += kind == TimelineMark::Kind::Failover ? 1 : 0;
    m_timeline.add(mark);
}

void Metrics::endMark(TimelineMark::Kind kind, const ContenderId& victim)
{
    const std::scoped_lock lock(m_mutex);
    m_timeline.cutShort(kind, victim, now() - m_start);
    if (kind != TimelineMark::Kind::SlowWork)
        m_findingDetector->endExcuse(victim, now() - m_start);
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

void Metrics::countForSafety(const LockEvent& event)
{
    auto& group = m_result.groups[event.who.group];
    switch (event.kind) {
    case Kind::OverlappedAfterForcedRelease:
        ++m_result.violationsAfterForcedRelease;
        [[fallthrough]];
    case Kind::Overlapped:
        ++group.violations;
        break;
    case Kind::Intruded:
        m_result.groups[event.rival.group].violations += event.count;
        break;
    case Kind::UpdatesLost:
        m_result.lostUpdates += event.count;
        break;
    case Kind::Oversold:
        ++m_result.oversold;
        break;
    case Kind::ForeignRelease:
        ++m_result.foreignReleases;
        break;
    case Kind::Entered:
        ++m_entries;
        break;
    case Kind::Left:
        ++m_exits;
        break;
    case Kind::WriteRefused:
        ++m_result.staleWritesRefused;
        break;
    case Kind::TokenOutOfOrder:
        ++m_result.tokensOutOfOrder;
        break;
    case Kind::LeaseLost:
        ++group.leasesLost;
        m_timeline.add({.kind = TimelineMark::Kind::LeaseLost, .at = event.at - m_start, .who = event.who});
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
    case Kind::Acquired:
    case Kind::TimedOut:
    case Kind::Unfinished:
    case Kind::Failed:
    case Kind::DiedWaiting:
    case Kind::NeverStarted:
        countWait(event, measured);
        break;
    case Kind::Left:
        group.holds.add(event.span);
        [[fallthrough]];
    case Kind::Thought:
        m_workedSeconds += toSeconds(std::min(event.span, measured));
        break;
    case Kind::Renewed:
        ++group.renewals;
        m_result.renewalLateness.add(latenessOf(event));
        m_result.leaseLeft.add(std::max<Duration>(event.span, 0s));
        break;
    case Kind::RolledBack:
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

    if (event.kind == Kind::Acquired) {
        ++group.acquisitions;
        m_result.carried += group.offered ? 1 : 0;
        keepLeast(m_quickestGrant, event.span);
    } else if (event.kind == Kind::TimedOut) {
        ++group.timeouts;
    } else if (isUnfinished(event)) {
        group.unfinished += event.count;
        if (group.offered && m_quickestGrant && event.span <= 2 * *m_quickestGrant + 5ms)
            m_result.arrivedTooLate += event.count;
    }
}

void Metrics::plot(const LockEvent& event)
{
    if (event.kind == Kind::Renewed) {
        auto& interval = m_timeline.at(event.at - m_start);
        const auto leaseLeft = std::max<Duration>(event.span, 0s);
        ++interval.renewals;
        addUp(interval.totalLateness, latenessOf(event));
        keepMost(interval.worstLateness, latenessOf(event));
        keepLeast(interval.leastLeaseLeft, leaseLeft);
        keepLeast(interval.shortestTtl, leaseLeft);
    } else if (event.kind == Kind::RolledBack) {
        ++*m_timeline.at(event.at - m_start).rollbacks;
    } else if (countsInLatency(event)) {
        auto& interval = m_timeline.at(event.at - m_start);
        interval.waits.add(event.span, event.count);
        interval.acquisitions += event.kind == Kind::Acquired ? 1 : 0;
        interval.timeouts += event.kind == Kind::TimedOut ? 1 : 0;
    }
}

// A renewal is due when a third of the lease has gone.
Duration Metrics::latenessOf(const LockEvent& renewal) const
{
    const auto& group = m_result.scenario.groups[renewal.who.group];
    const Duration lease = group.watchdog;
    // A RedLock reckons its lease shorter, for the drift of clocks.
    const Duration drift = group.lock == Locking::RedLock ? group.watchdog / 100 + 2ms : 0ms;
    return std::max<Duration>(lease - lease / 3 - drift - renewal.span, 0s);
}

Duration Metrics::settled() const
{
    auto passed = m_result.scenario.length();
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
    return m_entries == m_exits && waiting() > 0 ? std::optional(m_entries) : std::nullopt;
}

RunResult Metrics::soFar()
{
    const std::scoped_lock lock(m_mutex);
    auto result = resultAt(settled());
    result.unfinished = waiting();
    result.timeline = m_timeline.soFar(result.elapsed);
    return result;
}

RunResult Metrics::upTo(TimePoint end)
{
    const std::scoped_lock lock(m_mutex);
    auto result = resultAt(std::max<Duration>(end - m_start, 0s));
    result.timeline = m_timeline.upTo(result.elapsed);
    return result;
}

void Metrics::addLeaks(RunResult& result, std::span<const Slot> stillHeld)
{
    const std::scoped_lock lock(m_mutex);
    m_findingDetector->archive().addLeaks(result, stillHeld);
}

RunResult Metrics::resultAt(Duration elapsed)
{
    auto result = m_result;
    result.elapsed = elapsed;
    result.measured = std::max<Duration>(elapsed - result.scenario.warmup, 0s);
    result.marks = m_timeline.marks();
    if (!result.scenario.stock)
        result.oversold = std::max<qint64>(result.lostUpdates, 0);
    m_findingDetector->addTo(result);
    result.addUpGroups();
    result.utilisation = utilisationOf(result);
    return result;
}

Utilisation Metrics::utilisationOf(const RunResult& result) const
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
    if (const double available = toSeconds(result.measured) * result.contenders(); available > 0) {
        shares.blocked = std::min(m_blockedSeconds / available, 1.0);
        shares.working = std::min(m_workedSeconds / available, 1.0);
    }
    return shares;
}

} // namespace lockscope::load::engine
