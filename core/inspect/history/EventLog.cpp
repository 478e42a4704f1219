#include "lockscope/inspect/history/EventLog.h"

#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/inspect/history/HistoryStore.h"

#include <atomic>
#include <mutex>

namespace lockscope::inspect {

namespace {

constexpr qsizetype latestEventsKept = 1000;
/// Limits the backlog of a slow disk. Routine events are dropped first.
constexpr qsizetype mostUnwrittenEvents = 50'000;

} // namespace

struct EventLog::Writer {
    explicit Writer(const QString& path)
        : store(path)
    {
    }

    HistoryStore store;
    Deduplicator deduplicator{epochMsAt(now())};
    std::atomic<bool> isBusy = false;
    std::mutex mutex;
    std::optional<Error> error;
    WorkerThread thread{"history"};
};

EventLog::EventLog(const QString& historyFile)
    : m_writer(historyFile.isEmpty() ? nullptr : std::make_unique<Writer>(historyFile))
{
}

EventLog::~EventLog()
{
    flush();
}

void EventLog::add(const QList<ObservedEvent>& events)
{
    const auto moment = now();
    m_hotLockCounter.add(events, moment);
    keep(m_thinner.pass(events, moment));
    if (moment < m_maintenanceDue)
        return;
    m_maintenanceDue = moment + 500ms;
    m_hottest = m_hotLockCounter.hottest(moment);
    if (m_writer && !m_writer->isBusy && moment >= m_writtenAt + m_writeInterval)
        write();
}

void EventLog::flush()
{
    keep(m_thinner.pass({}, never));
    m_hottest = m_hotLockCounter.hottest(now());
    if (!m_writer)
        return;
    write();
    m_writer->thread.call([] {});
}

void EventLog::keep(QList<ObservedEvent> events)
{
    if (events.isEmpty())
        return;
    for (auto& event : events)
        event.id = ++m_lastId;
    QList<ObservedEvent> latest(events.crbegin(), events.crbegin() + std::min(events.size(), latestEventsKept));
    m_latest = latest + m_latest.mid(0, latestEventsKept - latest.size());
    if (!m_writer)
        return;
    for (const auto& event : std::as_const(events)) {
        if (m_unwritten.size() < (event.isRoutine() ? mostUnwrittenEvents / 2 : mostUnwrittenEvents))
            m_unwritten << event;
    }
}

void EventLog::write()
{
    if (m_unwritten.isEmpty())
        return;
    m_writtenAt = now();
    m_writer->isBusy = true;
    m_writer->thread.post([writer = m_writer.get(), events = std::exchange(m_unwritten, {})] {
        const auto stored = writer->store.append(events, &writer->deduplicator);
        const std::scoped_lock guard(writer->mutex);
        writer->error = stored ? std::nullopt : std::optional(stored.error());
        writer->isBusy = false;
    });
}

std::optional<Error> EventLog::error() const
{
    if (!m_writer)
        return std::nullopt;
    const std::scoped_lock guard(m_writer->mutex);
    return m_writer->error;
}

QList<ObservedEvent> EventThinner::pass(const QList<ObservedEvent>& events, TimePoint moment)
{
    constexpr int passedInBurst = 6;
    constexpr Duration burstLength = 5s;

    QList<ObservedEvent> kept;
    for (const auto& event : events) {
        if (event.kind == EventKind::Renewed)
            continue;
        auto& burst = m_bursts[event.name];
        if (!event.isRoutine())
            flush(burst, kept);
        if (!event.isRoutine() || burst.passed++ < passedInBurst)
            kept << event;
        else
            holdBack(burst, event);
    }
    if (moment >= m_flushedAt + burstLength) {
        for (auto& burst : std::exchange(m_bursts, {}))
            flush(burst, kept);
        m_flushedAt = std::min(moment, never - burstLength);
    }
    return kept;
}

void EventThinner::holdBack(Burst& burst, const ObservedEvent& event)
{
    if (event.beginsHold()) {
        burst.beginnings.insert(event.owner, event);
        return;
    }
    burst.beginnings.remove(event.owner);
    if (!burst.releases) {
        burst.releases = event;
        return;
    }
    burst.releases->count += event.count;
    burst.releases->timeMs = event.timeMs;
    burst.releases->owner.clear();
    burst.releases->heldFor.reset();
}

void EventThinner::flush(Burst& burst, QList<ObservedEvent>& kept)
{
    if (const auto releases = std::exchange(burst.releases, std::nullopt))
        kept << *releases;
    kept += std::exchange(burst.beginnings, {}).values();
}

} // namespace lockscope::inspect
