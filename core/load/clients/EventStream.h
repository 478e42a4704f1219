#pragma once

#include "lockscope/load/analysis/Checker.h"
#include "lockscope/load/analysis/Metrics.h"

#include <QHash>

#include <stop_token>

namespace lockscope {
class LockClient;
}

namespace lockscope::load::engine {

class EventBuffer;

/// One worker's events. They reach the metrics in batches of a bounded size, so none is dropped and the lock is rarely
/// taken. Contenders add theirs through a ContenderRecorder.
class EventStream {
public:
    EventStream(Metrics& metrics, Checker& checker, EventBuffer* eventBuffer = nullptr);
    Q_DISABLE_COPY_MOVE(EventStream)

    /// Records a client's renewals and the progress of its MultiLocks, until `life` is stopped.
    void listenTo(LockClient& client, size_t group, const std::stop_token& life);
    /// Arrivals that no thread got round to, and that have waited for `span` when the run ends.
    void addBacklog(size_t group, Duration span, qint64 count, TimePoint at);
    void flush();

private:
    friend class ContenderRecorder;

    void add(const LockEvent& event);

    Metrics& m_metrics;
    Checker& m_checker;
    EventBuffer* m_eventBuffer;
    std::vector<LockEvent> m_batch;
    /// Those who wait for a lock of several members, by the id of their owner.
    QHash<qint64, ContenderId> m_gatherers;
};

} // namespace lockscope::load::engine
