#include "lockscope/inspect/tracking/Inspector.h"

#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/inspect/monitoring/Monitor.h"
#include "lockscope/inspect/tracking/Tracker.h"

#include <QThreadPool>

#include <mutex>

namespace lockscope::inspect {

/// A tracker and its thread. It belongs to no thread itself, so that any may emit its signals or destroy it.
class InspectorWorker : public QObject {
    Q_OBJECT

public:
    InspectorWorker() { moveToThread(nullptr); }

    ~InspectorWorker() override
    {
        m_thread.call([this] {
            m_monitor.reset();
            m_tracker.reset();
            m_scheduler.reset();
        });
    }

    void start(const WatchOptions& options, const QString& recordingPath)
    {
        m_thread.post([this, options, recordingPath] {
            m_tracker.emplace(m_scheduler.emplace(), options);
            connect(&*m_tracker, &Tracker::updated, &*m_tracker, [this] { publish(); });
            const RecordingOptions recording{recordingPath, options.server.label(), options.match,
                                             RecordingOptions::usualSize / 2};
            m_monitor.emplace(*m_tracker,
                              recordingPath.isEmpty() ? nullptr : std::make_unique<RecordingWriter>(recording));
            connect(&*m_monitor, &Monitor::alarmed, this, &InspectorWorker::alarmed, Qt::DirectConnection);
        });
    }

    void change(const std::function<void(Tracker&)>& action)
    {
        m_thread.post([this, action] {
            action(*m_tracker);
            publish();
        });
    }

    void setInView(const QByteArrayList& names)
    {
        m_thread.post([this, names] { m_tracker->setInView(names); });
    }

    /// Null if it has been taken.
    SnapshotPointer takeLatest()
    {
        const std::scoped_lock guard(m_mutex);
        return std::exchange(m_latest, nullptr);
    }

Q_SIGNALS:
    /// Not again until that snapshot, or one that has replaced it, is taken: a busy window gets no backlog.
    void snapshotReady();
    void alarmed(const QList<lockscope::inspect::Incident>& incidents);

private:
    void publish()
    {
        auto latest = m_tracker->snapshot();
        latest.patterns = m_monitor->patterns();
        if (const auto error = m_monitor->recordingError();
            error && error->code != ErrorCode::Refused && !latest.status.historyError)
            latest.status.historyError = error;
        SnapshotPointer snapshot(new Snapshot(std::move(latest)), dispose);
        {
            const std::scoped_lock guard(m_mutex);
            std::swap(snapshot, m_latest);
        }
        if (!snapshot)
            Q_EMIT snapshotReady();
    }

    /// Freeing very many locks takes longer than the window may stall.
    static void dispose(const Snapshot* snapshot)
    {
        constexpr size_t quicklyFreed = 5000;
        if (auto* pool = QThreadPool::globalInstance(); pool && snapshot->locks.size() > quicklyFreed)
            pool->start([snapshot] { delete snapshot; });
        else
            delete snapshot;
    }

    std::mutex m_mutex;
    SnapshotPointer m_latest;
    std::optional<Scheduler> m_scheduler;
    std::optional<Tracker> m_tracker;
    std::optional<Monitor> m_monitor;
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

Inspector::Inspector(const WatchOptions& options, const QString& recordingPath)
    : m_server(options.server)
    , m_worker(std::make_unique<InspectorWorker>())
{
    connect(m_worker.get(), &InspectorWorker::snapshotReady, this, [this] {
        const auto snapshot = m_worker->takeLatest();
        m_snapshot = snapshot;
        Q_EMIT snapshotTaken(snapshot);
    });
    connect(m_worker.get(), &InspectorWorker::alarmed, this, &Inspector::alarmed);
    m_worker->start(options, recordingPath);
}

Inspector::~Inspector()
{
    // Or ~QObject would look at the worker while the pool destroys it.
    m_worker->disconnect(this);
    QThreadPool::globalInstance()->start([worker = m_worker.release()] { delete worker; });
}

void Inspector::setFocus(const std::optional<QByteArray>& name)
{
    m_worker->change([name](Tracker& tracker) { tracker.setFocus(name); });
}

void Inspector::setInView(const QByteArrayList& names)
{
    m_worker->setInView(names);
}

void Inspector::setIdle(bool isIdle)
{
    m_worker->change([isIdle](Tracker& tracker) { tracker.setIdle(isIdle); });
}

void Inspector::setFormats(const RuleTable& formats)
{
    m_worker->change([formats](Tracker& tracker) { tracker.setFormats(formats); });
}

void Inspector::setDeadlocks(const QList<DeadlockedLocks>& deadlocks)
{
    m_worker->change([deadlocks](Tracker& tracker) { tracker.setDeadlocks(deadlocks); });
}

void Inspector::stopScan()
{
    m_worker->change(&Tracker::stopScan);
}

void Inspector::startScan()
{
    m_worker->change(&Tracker::startScan);
}

} // namespace lockscope::inspect

#include "Inspector.moc"
