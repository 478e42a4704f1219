#include "lockscope/inspect/monitoring/Monitor.h"

#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/inspect/tracking/Tracker.h"

#include <atomic>
#include <mutex>

namespace lockscope::inspect {

struct Monitor::Recorder {
    std::unique_ptr<RecordingWriter> writer;
    std::atomic<bool> isBusy = false;
    std::mutex mutex;
    std::optional<Error> error;
    WorkerThread thread{"recording"};
};

Monitor::Monitor(Tracker& tracker, std::unique_ptr<RecordingWriter> writer)
    : m_tracker(tracker)
    , m_recorder(writer ? std::make_unique<Recorder>(std::move(writer)) : nullptr)
{
    connect(&tracker, &Tracker::happened, this,
            [this](const QList<ObservedEvent>& events) { m_patternCounter.add(events); });
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, &Monitor::observe);
    // The first scan of a small server is over by then.
    m_timer.start(250ms);
}

Monitor::~Monitor()
{
    if (m_recorder && m_tracker.status().refreshedAt)
        record(std::make_shared<const Snapshot>(m_tracker.snapshot()), now(), epochMsAt(now()));
}

void Monitor::observe()
{
    const auto moment = now();
    const auto timeMs = epochMsAt(moment);
    const auto snapshot = std::make_shared<Snapshot>(m_tracker.snapshot());
    m_patterns = snapshot->patterns = m_patternCounter.observe(*snapshot, moment);
    const auto changes = m_incidents.observe(*snapshot, moment, timeMs);
    if (m_recorder) {
        m_unrecorded += changes.all();
        // A slow disk costs moments, and never memory or an alarm.
        if (!m_recorder->isBusy && snapshot->status.contact != ConnectionState::Connecting)
            record(snapshot, moment, timeMs);
    }
    if (const auto news = changes.ended + changes.begun; !news.isEmpty())
        Q_EMIT alarmed(news);
    Q_EMIT observed(*snapshot);
    // Very many locks must leave the tracker most of its thread.
    m_timer.start(std::chrono::round<Milliseconds>(std::clamp<Duration>(20 * (now() - moment), 1s, 3s)));
}

void Monitor::record(SnapshotPointer snapshot, TimePoint moment, qint64 timeMs)
{
    m_recorder->isBusy = true;
    m_recorder->thread.post([recorder = m_recorder.get(), snapshot = std::move(snapshot),
                             incidents = std::exchange(m_unrecorded, {}), moment, timeMs] {
        const auto written = recorder->writer->append(*snapshot, incidents, moment, timeMs);
        const std::scoped_lock guard(recorder->mutex);
        recorder->error = written ? std::nullopt : std::optional(written.error());
        recorder->isBusy = false;
    });
}

std::optional<Error> Monitor::recordingError() const
{
    if (!m_recorder)
        return std::nullopt;
    const std::scoped_lock guard(m_recorder->mutex);
    return m_recorder->error;
}

} // namespace lockscope::inspect
