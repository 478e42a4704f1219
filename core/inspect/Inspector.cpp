#include "lockscope/inspect/Inspector.h"

#include "lockscope/base/WorkerThread.h"
#include "lockscope/inspect/Tracker.h"

#include <QThreadPool>

namespace lockscope::inspect {

/// A tracker and its thread. It belongs to no thread itself, so that any may emit its signals or destroy it.
class InspectorWorker : public QObject {
    Q_OBJECT

public:
    InspectorWorker() { moveToThread(nullptr); }

    ~InspectorWorker() override
    {
        m_thread.call([this] {
            m_tracker.reset();
            m_clock.reset();
        });
    }

    void start(const WatchOptions& options)
    {
        m_thread.post([this, options] {
            m_tracker.emplace(m_clock.emplace(), options);
            connect(&*m_tracker, &Tracker::updated, &*m_tracker, [this] { publish(); });
        });
    }

    void change(const std::function<void(Tracker&)>& action)
    {
        m_thread.post([this, action] {
            action(*m_tracker);
            publish();
        });
    }

    void readAudit()
    {
        m_thread.post([this] { Q_EMIT auditRead(AuditLog().latest()); });
    }

Q_SIGNALS:
    void snapshotTaken(const lockscope::inspect::SnapshotPointer& snapshot);
    void auditRead(const lockscope::Result<QList<lockscope::inspect::AuditEntry>>& entries);

private:
    void publish() { Q_EMIT snapshotTaken(std::make_shared<const Snapshot>(m_tracker->snapshot())); }

    std::optional<Clock> m_clock;
    std::optional<Tracker> m_tracker;
    WorkerThread m_thread{"inspector"};
};

namespace {

/// A worker needs events to end, and Qt stops delivering them before it waits for its pool.
void awaitWorkersAtExit()
{
    qAddPostRoutine([] { QThreadPool::globalInstance()->waitForDone(); });
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(awaitWorkersAtExit)

Inspector::Inspector(const WatchOptions& options, QObject* parent)
    : QObject(parent)
    , m_server(options.server)
    , m_worker(std::make_unique<InspectorWorker>())
{
    connect(m_worker.get(), &InspectorWorker::snapshotTaken, this, [this](const SnapshotPointer& snapshot) {
        m_snapshot = snapshot;
        Q_EMIT snapshotTaken(snapshot);
    });
    connect(m_worker.get(), &InspectorWorker::auditRead, this, &Inspector::auditRead);
    m_worker->start(options);
}

Inspector::~Inspector()
{
    QThreadPool::globalInstance()->start([worker = m_worker.release()] { delete worker; });
}

void Inspector::setFocus(const std::optional<QByteArray>& name)
{
    m_worker->change([name](Tracker& tracker) { tracker.setFocus(name); });
}

void Inspector::stopScan()
{
    m_worker->change(&Tracker::stopScan);
}

void Inspector::startScan()
{
    m_worker->change(&Tracker::startScan);
}

void Inspector::readAudit()
{
    m_worker->readAudit();
}

} // namespace lockscope::inspect

#include "Inspector.moc"
