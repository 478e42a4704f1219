#pragma once

#include "lockscope/load/engine/Event.h"
#include "lockscope/load/RunResult.h"

#include <map>
#include <mutex>
#include <span>

namespace lockscope::load::engine {

/// The share of a processor that was used between the first and the latest reading of a CPU clock.
class CpuMeter {
public:
    void read(TimePoint at, Duration cpuTime);
    [[nodiscard]] std::optional<double> share() const;

private:
    std::optional<std::pair<TimePoint, Duration>> m_first;
    std::pair<TimePoint, Duration> m_latest;
};

/// Turns the workers' events into a result, in memory that does not grow with the run. Safe from any thread.
class Metrics {
public:
    /// `blank` has the scenario.
    Metrics(RunResult blank, int workers);

    void begin(TimePoint start);
    void consume(std::span<const Event> events);
    void consume(int worker, const Gauges& gauges);
    void noteServerCpu(const QString& node, Duration cpuTime);
    void noteError(const Error& error);

    /// Up to the moment that every worker has passed.
    [[nodiscard]] RunResult soFar();
    /// Once the workers have ended.
    [[nodiscard]] RunResult upTo(TimePoint end);

private:
    struct OpenInterval {
        Interval figures;
        LatencyHistogram latency;
    };
    struct WorkerState {
        Gauges latest;
        CpuMeter cpu;
    };

    void countForSafety(const Event& event);
    void countIfMeasured(const Event& event);
    void plot(const Event& event);
    void mark(Mark::Kind kind, TimePoint at);
    OpenInterval& intervalAt(TimePoint at);
    Interval firstOpenIntervalUpTo(Duration end);
    void closeInterval(Duration end);
    [[nodiscard]] Duration closedUpTo() const { return m_intervalLength * std::ssize(m_result.timeline); }
    [[nodiscard]] RunResult resultAt(TimePoint end) const;

    std::mutex m_mutex;
    RunResult m_result;
    TimePoint m_start;
    TimePoint m_measuredFrom;
    Duration m_intervalLength;
    std::map<qint64, OpenInterval> m_openIntervals;
    LatencyHistogram m_latency;
    std::optional<Duration> m_quickestGrant;
    double m_blockedSeconds = 0;
    double m_workedSeconds = 0;
    std::vector<WorkerState> m_workers;
    std::map<QString, CpuMeter> m_serverCpu;
};

/// One worker's events. They reach the metrics in batches of a bounded size, so none is dropped and the lock is rarely
/// taken.
class EventStream {
public:
    explicit EventStream(Metrics& metrics)
        : m_metrics(metrics)
    {
    }

    void add(const Event& event);
    void flush();

private:
    Metrics& m_metrics;
    std::vector<Event> m_batch;
};

} // namespace lockscope::load::engine
