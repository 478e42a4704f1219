#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

#include <QRandomGenerator>
#include <QUuid>

namespace lockscope::testing {

/// Locks that change at random on a clock of their own, so that a day of them takes no day. A change is a renewal, a
/// waiter that comes or goes, or a hand-over to one of 200 clients.
class SyntheticLocks {
public:
    static constexpr qint64 startMs = 1'800'000'000'000;

    SyntheticLocks(int count, quint32 seed)
        : m_random(seed)
    {
        for (int client = 0; client < 200; ++client)
            m_clients << QUuid::createUuidV5(QUuid(), QByteArray::number(m_random.generate64()))
                             .toByteArray(QUuid::WithoutBraces);
        m_snapshot.status = {.contact = inspect::ConnectionState::Live,
                             .scan = {.phase = inspect::ScanPhase::Resting, .completedPasses = 1}};
        for (int number = 0; number < count; ++number) {
            inspect::LockState state{.name = "orders:" + QByteArray::number(10'000'000 + number * 7919),
                                     .waitingClients = 0};
            handOver(state);
            renew(state);
            m_snapshot.locks.push_back(
                std::make_shared<const inspect::TrackedLock>(inspect::LockHistory(state), inspect::Verdict::Observing));
        }
        std::ranges::sort(m_snapshot.locks, {}, [](const auto& lock) { return lock->state().name; });
    }

    [[nodiscard]] const inspect::Snapshot& snapshot() const { return m_snapshot; }
    [[nodiscard]] TimePoint moment() const { return m_moment; }
    [[nodiscard]] qint64 timeMs() const { return startMs + (m_moment - m_start) / 1ms; }

    /// Changes that many different locks.
    void advance(Duration passed, int changes)
    {
        m_moment += passed;
        const auto count = static_cast<int>(m_snapshot.locks.size());
        const int stretch = count / std::max(changes, 1);
        for (int done = 0; done < changes; ++done) {
            const int place = done * stretch + m_random.bounded(stretch);
            change(m_snapshot.locks.at(static_cast<size_t>(place)));
        }
        m_snapshot.events = m_snapshot.events.mid(0, 1000);
        m_snapshot.status.refreshedAt = m_moment;
        m_snapshot.overview = overviewOf(m_snapshot);
    }

private:
    void handOver(inspect::LockState& state)
    {
        const QByteArray owner =
            m_clients.at(m_random.bounded(200)) + ':' + QByteArray::number(m_random.bounded(20, 400));
        state.holders = {{.field = owner, .owner = owner, .count = 1}};
    }

    void renew(inspect::LockState& state)
    {
        state.askedAt = state.readAt = m_moment;
        state.ttl = 30s - m_random.bounded(1000) * 1ms;
        state.expiresAtMs = timeMs() + state.ttl->count();
    }

    void addEvent(inspect::EventKind kind, const inspect::LockState& state, std::optional<Duration> heldFor)
    {
        m_snapshot.events.prepend(inspect::ObservedEvent{.id = ++m_lastEventId,
                                                         .timeMs = timeMs() - m_random.bounded(1000),
                                                         .kind = kind,
                                                         .name = state.name,
                                                         .owner = state.holders.first().owner,
                                                         .heldFor = heldFor});
    }

    void change(inspect::LockPointer& lock)
    {
        auto history = lock->history;
        auto state = history.state();
        const int kind = m_random.bounded(4);
        if (kind < 2) {
            addEvent(inspect::EventKind::Released, state, history.heldFor());
            handOver(state);
            addEvent(inspect::EventKind::Acquired, state, {});
        } else if (kind == 2) {
            state.waitingClients = (*state.waitingClients + 1) % 3;
        }
        renew(state);
        history.record(state);
        const auto verdict = judge(history);
        const bool isBlocking = blocksTooLong(history, {});
        lock = std::make_shared<const inspect::TrackedLock>(std::move(history), verdict, false, isBlocking);
    }

    QRandomGenerator m_random;
    QByteArrayList m_clients;
    TimePoint m_start = now();
    TimePoint m_moment = m_start;
    qint64 m_lastEventId = 0;
    inspect::Snapshot m_snapshot;
};

} // namespace lockscope::testing
