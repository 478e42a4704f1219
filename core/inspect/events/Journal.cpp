#include "lockscope/inspect/events/Journal.h"

#include "lockscope/base/WorkerThread.h"
#include "lockscope/inspect/store/HistoryStore.h"
#include "lockscope/inspect/store/Overlap.h"

#include <atomic>
#include <mutex>

namespace lockscope::inspect {

namespace {

constexpr qsizetype latestEventsKept = 1000;
/// What may wait for a disk that does not keep up. Routine events give way first.
constexpr qsizetype mostUnwrittenEvents = 50'000;

} // namespace

struct Journal::Writer {
    explicit Writer(const QString& path)
        : store(path)
    {
    }

    HistoryStore store;
    Overlap overlap{epochMsAt(now())};
    std::atomic<bool> isBusy = false;
    std::mutex mutex;
    std::optional<Error> error;
    WorkerThread thread{"history"};
};

Journal::Journal(const QString& historyFile)
    : m_writer(historyFile.isEmpty() ? nullptr : std::make_unique<Writer>(historyFile))
{
}

Journal::~Journal()
{
    flush();
}

void Journal::add(const QList<Event>& events)
{
    const auto moment = now();
    m_hotness.add(events, moment);
    keep(m_digest.pass(events, moment));
    if (moment < m_choresDue)
        return;
    m_choresDue = moment + 500ms;
    m_hottest = m_hotness.hottest(moment);
    if (m_writer && !m_writer->isBusy && moment >= m_writtenAt + m_restBetweenWrites)
        write();
}

void Journal::flush()
{
    keep(m_digest.pass({}, never));
    m_hottest = m_hotness.hottest(now());
    if (!m_writer)
        return;
    write();
    m_writer->thread.call([] {});
}

void Journal::keep(QList<Event> events)
{
    if (events.isEmpty())
        return;
    for (auto& event : events)
        event.id = ++m_lastId;
    QList<Event> latest(events.crbegin(), events.crbegin() + std::min(events.size(), latestEventsKept));
    m_latest = latest + m_latest.mid(0, latestEventsKept - latest.size());
    if (!m_writer)
        return;
    for (const auto& event : std::as_const(events)) {
        if (m_unwritten.size() < (event.isRoutine() ? mostUnwrittenEvents / 2 : mostUnwrittenEvents))
            m_unwritten << event;
    }
}

void Journal::write()
{
    if (m_unwritten.isEmpty())
        return;
    m_writtenAt = now();
    m_writer->isBusy = true;
    m_writer->thread.post([writer = m_writer.get(), events = std::exchange(m_unwritten, {})] {
        const auto stored = writer->store.append(events, &writer->overlap);
        const std::scoped_lock guard(writer->mutex);
        writer->error = stored ? std::nullopt : std::optional(stored.error());
        writer->isBusy = false;
    });
}

std::optional<Error> Journal::error() const
{
    if (!m_writer)
        return std::nullopt;
    const std::scoped_lock guard(m_writer->mutex);
    return m_writer->error;
}

} // namespace lockscope::inspect
