#pragma once

#include "lockscope/analysis/LockEvent.h"
#include "lockscope/analysis/Timeline.h"

#include <map>
#include <mutex>
#include <span>

namespace lockscope::analysis {

class FindingDetector;

/// Turns readings of a CPU clock into shares of a processor.
class CpuMeter {
public:
    void read(TimePoint at, Duration cpuTime);

    /// Between the first reading and the latest.
    [[nodiscard]] std::optional<double> share() const;
    /// In the busiest second.
    [[nodiscard]] std::optional<double> peak() const { return m_peak; }

private:
    struct CpuSample {
        TimePoint at;
        Duration cpuTime;
    };

    [[nodiscard]] double shareSince(const CpuSample& earlier) const;

    std::optional<CpuSample> m_first;
    CpuSample m_startOfSecond{};
    CpuSample m_latest{};
    std::optional<double> m_peak;
};

/// Makes measurements from lock events, in memory that does not grow with the run. Safe from any thread.
class Metrics {
public:
    /// Each of the `workers` sends its events in order, and then its gauges.
    Metrics(Workload workload, int workers);
    ~Metrics();
    Q_DISABLE_COPY_MOVE(Metrics)

    void begin(TimePoint start);
    void consume(std::span<const LockEvent> events);
    void consume(int worker, const Gauges& gauges);
    /// Something that happens now. `Duration::max()` lasts to the end of the run. A mild fault explains no failure.
    void mark(TimelineMark::Kind kind, std::optional<Duration> lasting = {}, std::optional<ContenderId> victim = {},
              bool isMild = false);
    /// What was marked for that contender ends now.
    void endMark(TimelineMark::Kind kind, const ContenderId& victim);
    void noteServerCpu(const QString& node, Duration cpuTime);
    void noteServerLatency(Duration latency);
    /// In an attempt that began at `since`. One with no contender is of the run itself.
    void noteError(const Error& error, std::optional<ContenderId> who = {}, TimePoint since = {});

    /// While some wait and nobody is at work: how many have been inside so far.
    [[nodiscard]] std::optional<qint64> standstill();

    /// Up to the moment that every worker has passed.
    [[nodiscard]] Measurements soFar();
    /// Once the workers have ended.
    [[nodiscard]] Measurements upTo(TimePoint end);
    /// Adds to that result the locks that the clean-up found still held.
    void addLeaks(Measurements& result, std::span<const LockId> stillHeld);

private:
    struct WorkerState {
        Gauges latest;
        CpuMeter cpu;
    };

    void countForSafety(const LockEvent& event);
    void countIfMeasured(const LockEvent& event);
    void countWait(const LockEvent& event, Duration measured);
    void plot(const LockEvent& event);
    [[nodiscard]] Duration latenessOf(const LockEvent& renewal) const;
    [[nodiscard]] Duration settled() const;
    [[nodiscard]] qint64 waiting() const;
    [[nodiscard]] Utilisation utilisationOf(const Measurements& result) const;
    [[nodiscard]] Measurements resultAt(Duration elapsed);

    std::mutex m_mutex;
    /// What is counted by group is added up only in its copies.
    Measurements m_result;
    const Workload m_workload;
    TimePoint m_start;
    TimePoint m_measuredFrom;
    Timeline m_timeline;
    std::unique_ptr<FindingDetector> m_findingDetector;
    TimePoint m_nextReview;
    std::optional<Duration> m_quickestGrant;
    int m_excusedWaits = 0;
    qint64 m_entries = 0;
    double m_blockedSeconds = 0;
    double m_workedSeconds = 0;
    std::vector<WorkerState> m_workers;
    std::map<QString, CpuMeter> m_serverCpu;
};

} // namespace lockscope::analysis
