#pragma once

#include "lockscope/load/analysis/LockEvent.h"
#include "lockscope/load/analysis/Timeline.h"
#include "lockscope/load/run/CpuMeter.h"

#include <map>
#include <mutex>
#include <span>

namespace lockscope::load::engine {

class FindingDetector;

/// Turns the workers' events into a result, in memory that does not grow with the run. Safe from any thread.
class Metrics {
public:
    /// `blank` has the scenario, the prefix and the shard. `keys` must outlive it.
    Metrics(RunResult blank, const KeySpace& keys, int workers);
    ~Metrics();
    Q_DISABLE_COPY_MOVE(Metrics)

    [[nodiscard]] const Scenario& scenario() const { return m_result.scenario; }
    [[nodiscard]] const KeySpace& keys() const { return m_keys; }

    void begin(TimePoint start);
    void consume(std::span<const LockEvent> events);
    void consume(int worker, const Gauges& gauges);
    /// Something that happens now. `Duration::max()` lasts to the end of the run.
    void mark(TimelineMark::Kind kind, std::optional<Duration> lasting = {}, std::optional<ContenderId> victim = {});
    /// What was marked for that contender ends now.
    void endMark(TimelineMark::Kind kind, const ContenderId& victim);
    void noteServerCpu(const QString& node, Duration cpuTime);
    void noteError(const Error& error);

    /// While some wait and nobody is inside: how many have been inside so far.
    [[nodiscard]] std::optional<qint64> standstill();

    /// Up to the moment that every worker has passed.
    [[nodiscard]] RunResult soFar();
    /// Once the workers have ended.
    [[nodiscard]] RunResult upTo(TimePoint end);
    /// Adds to that result the locks that the clean-up found still held.
    void addLeaks(RunResult& result, std::span<const Slot> stillHeld);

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
    [[nodiscard]] Utilisation utilisationOf(const RunResult& result) const;
    [[nodiscard]] RunResult resultAt(Duration elapsed);

    std::mutex m_mutex;
    /// What is counted by group is added up only in its copies.
    RunResult m_result;
    const KeySpace& m_keys;
    TimePoint m_start;
    TimePoint m_measuredFrom;
    Timeline m_timeline;
    std::unique_ptr<FindingDetector> m_findingDetector;
    TimePoint m_nextReview;
    std::optional<Duration> m_quickestGrant;
    qint64 m_entries = 0;
    qint64 m_exits = 0;
    double m_blockedSeconds = 0;
    double m_workedSeconds = 0;
    std::vector<WorkerState> m_workers;
    std::map<QString, CpuMeter> m_serverCpu;
};

} // namespace lockscope::load::engine
