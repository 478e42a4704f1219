#pragma once

#include "lockscope/inspect/snapshot/Incident.h"
#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/inspect/tracking/WatchOptions.h"
#include "lockscope/inspect/verdicts/KnownDeadlocks.h"

#include <QObject>

namespace lockscope::inspect {

class InspectorWorker;

/// Watches one server from a thread of its own, over a read-only connection, and reconnects by itself.
/// No call blocks, nor does the destructor. For another server, make another inspector.
class Inspector : public QObject {
    Q_OBJECT

public:
    /// With a path, it also keeps a recording there, unless another program is doing so.
    explicit Inspector(const WatchOptions& options, const QString& recordingPath = {});
    ~Inspector() override;

    [[nodiscard]] const redis::Server& server() const { return m_server; }
    /// The latest. Never null.
    [[nodiscard]] const SnapshotPointer& snapshot() const { return m_snapshot; }

    /// Looks up an exact name, with no scan, and from then on reads it in every round and keeps a long history of it.
    /// The answer comes as Snapshot::focus, and a lock that is held also joins the list.
    void setFocus(const std::optional<QByteArray>& name);

    /// Has these read about once a second, however many other locks there are. It is for the rows on screen.
    void setInView(const QByteArrayList& names);
    /// While the page is hidden, a short list is read once a second and not ten times, unless a name is in focus.
    void setIdle(bool isIdle);
    /// Applies other rules from now on, and starts the scan again.
    void setFormats(const RuleTable& formats);
    /// Their locks have Verdict::Deadlocked, until one of a cycle changes hands or loses its waiters.
    void setDeadlocks(const QList<DeadlockedLocks>& deadlocks);

    /// Known locks and those with waiters are still tracked.
    void stopScan();
    /// Starts a pass from the beginning.
    void startScan();

Q_SIGNALS:
    /// Four to ten times a second while the server answers, or once while idle, and after each failure.
    void snapshotTaken(const lockscope::inspect::SnapshotPointer& snapshot);
    /// As Monitor::alarmed().
    void alarmed(const QList<lockscope::inspect::Incident>& incidents);

private:
    redis::Server m_server;
    SnapshotPointer m_snapshot = std::make_shared<Snapshot>();
    std::unique_ptr<InspectorWorker> m_worker;
};

} // namespace lockscope::inspect
