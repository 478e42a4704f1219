#pragma once

#include "lockscope/inspect/tracking/Tracker.h"
#include "support/StoredLocks.h"

#include <QTimer>

namespace lockscope::testing {

/// A tracker on the test's own thread, and all that it has told.
class Watcher {
public:
    /// Returns once every key has been seen, and the feed has been accepted or refused.
    explicit Watcher(const inspect::WatchOptions& options)
        : m_tracker(m_scheduler, options)
    {
        QObject::connect(&m_tracker, &inspect::Tracker::happened, &m_tracker,
                         [this](const QList<inspect::ObservedEvent>& events) { m_events += events; });
        const auto isReady = [this] {
            return status().scan.completedPasses > 0 && status().feed.state != inspect::FeedState::Starting;
        };
        if (!QTest::qWaitFor(isReady, 60'000))
            qFatal("The tracker did not start");
        awaitRounds(1);
    }

    void awaitRounds(int count)
    {
        const QObject context;
        QObject::connect(&m_tracker, &inspect::Tracker::updated, &context, [&count] { --count; });
        if (!QTest::qWaitFor([&count] { return count <= 0; }, 60'000))
            qFatal("The tracker has stopped");
    }

    [[nodiscard]] inspect::Tracker& tracker() { return m_tracker; }
    [[nodiscard]] const inspect::Status& status() const { return m_tracker.status(); }
    [[nodiscard]] inspect::Snapshot snapshot() const { return m_tracker.snapshot(); }
    [[nodiscard]] inspect::LockPointer lock(const QByteArray& name) const { return snapshot().find(name); }

    [[nodiscard]] QString verdict(const QByteArray& name) const
    {
        const auto found = lock(name);
        return found ? nameOf(found->verdict, inspect::verdictNames) : "unlisted";
    }

    /// Oldest first.
    [[nodiscard]] QList<inspect::ObservedEvent> events(const QByteArray& name,
                                                       std::optional<inspect::EventKind> kind = {}) const
    {
        auto events = m_events;
        events.removeIf([&](const auto& event) { return event.name != name || (kind && event.kind != kind); });
        return events;
    }

    /// All but its renewals, such as `found 57, abandoned 57, expired 57`: each event or verdict, and the thread.
    [[nodiscard]] QString story(const QByteArray& name) const
    {
        QStringList steps;
        for (const auto& event : events(name)) {
            const auto word = event.verdict ? nameOf(*event.verdict, inspect::verdictNames)
                                            : nameOf(event.kind, inspect::eventKindNames);
            if (event.kind != inspect::EventKind::Renewed)
                steps << (word + ' ' + QString::fromLatin1(inspect::Holder{.owner = event.owner}.thread())).trimmed();
        }
        return steps.join(", ");
    }

private:
    QList<inspect::ObservedEvent> m_events;
    Scheduler m_scheduler;
    inspect::Tracker m_tracker;
};

/// A process that sends one command again and again, as a watchdog or a loop does.
class Repeater {
public:
    Repeater(const redis::Server& server, Milliseconds period, const redis::Command& command)
        : m_client(redis::Client::create(m_scheduler, {.server = server, .access = redis::Access::ReadWrite}))
    {
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.callOnTimeout([this, command] { m_client->send(command); });
        m_timer.start(period);
    }

    void stop() { m_timer.stop(); }

private:
    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    QTimer m_timer;
};

/// The state of a lock that was not read from a server.
inline inspect::LockState stateOf(const QByteArray& name, const QByteArray& owner = ada, int waiting = 0)
{
    return {
        .name = name, .holders = {{.field = owner, .owner = owner, .count = 1}}, .waitingClients = waiting, .ttl = 30s};
}

inline inspect::LockPointer trackedAs(inspect::Verdict verdict, const inspect::LockState& state, TimePoint roundAt = {})
{
    return std::make_shared<const inspect::TrackedLock>(inspect::LockHistory(state, {.roundAt = roundAt}), verdict);
}

} // namespace lockscope::testing
