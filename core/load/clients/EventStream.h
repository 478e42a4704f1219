#pragma once

#include "lockscope/load/context/RunContext.h"

#include <QHash>

#include <stop_token>

namespace lockscope {
class LockClient;
}

namespace lockscope::load::engine {

/// One worker's events. They reach the metrics in batches of a bounded size, so none is dropped and the lock is rarely
/// taken. Contenders add theirs through a ContenderRecorder.
class EventStream {
public:
    explicit EventStream(RunContext& context);
    Q_DISABLE_COPY_MOVE(EventStream)

    /// Records a client's renewals and the progress of its MultiLocks, until `life` is stopped.
    void listenTo(LockClient& client, size_t group, const std::stop_token& life);
    /// Arrivals that no thread got round to, and that have waited for `span` when the run ends.
    void addBacklog(size_t group, Duration span, qint64 count, TimePoint at);
    /// Between these two, the progress of that owner's MultiLock or RedLock is recorded.
    void watchMembers(qint64 owner, analysis::ContenderId who) { m_gatherers.insert(owner, who); }
    void unwatchMembers(qint64 owner) { m_gatherers.remove(owner); }
    void add(const analysis::LockEvent& event);
    void flush();
    [[nodiscard]] RunContext& context() const { return m_context; }

private:
    RunContext& m_context;
    std::vector<analysis::LockEvent> m_batch;
    /// Those who wait for a lock of several members, by the id of their owner.
    QHash<qint64, analysis::ContenderId> m_gatherers;
};

} // namespace lockscope::load::engine
