#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <QSet>

#include <map>

namespace lockscope::inspect {

/// Turns the difference between two samples of a lock, and the releases that were notified between them, into events.
class EventDetector {
public:
    explicit EventDetector(QString server);

    /// From now on, samples make no events.
    void mute() { m_isMute = true; }

    /// `before` is null at the first sample, and `beginning` is then what to call the holds that it finds.
    void noteSample(const TrackedLock* before, const TrackedLock& after, LockHistory::Change change,
                    QList<TimePoint> releases, EventKind beginning);
    /// The key has become something that is not a lock.
    void noteReplaced(const TrackedLock& before);
    /// Releases of holds that no sample saw.
    void noteReleases(const QByteArray& name, const QList<TimePoint>& releases);
    void noteInterruption(const Interruption& interruption);

    /// Notifications use another connection, so they can arrive after the sample that found the lock gone.
    /// These two yield whether there was such a lock.
    bool explainAsReleased(const QByteArray& name);
    bool explainAsEvicted(const QByteArray& name);
    /// For a lock that is still thought to be held.
    void expectEviction(const QByteArray& name) { m_evicted.insert(name); }

    /// Holds that were last seen before this moment and end at their next sample count as lost in an interruption.
    void setInterruptedAt(TimePoint moment, std::optional<Restart> restart);
    [[nodiscard]] const QByteArrayList& lostLocks() const { return m_lostLocks; }

    /// Those that happened up to then, oldest first.
    [[nodiscard]] QList<ObservedEvent> take(TimePoint until);

private:
    ObservedEvent& add(TimePoint at, EventKind kind, const QByteArray& name);
    ObservedEvent& add(TimePoint at, EventKind kind, const LockState& lock, const QByteArray& owner);
    void noteBeginnings(const LockState& state, EventKind kind, const QSet<QByteArray>& staying);
    void noteRenewal(const TrackedLock& lock);
    void noteFlag(const TrackedLock& lock, EventKind kind);
    /// Takes the release that ended them off the list, and yields the owners whose holds go on.
    QSet<QByteArray> noteEndings(const TrackedLock& before, const LockState& after, LockHistory::Change change,
                                 QList<TimePoint>& releases);
    void noteEnd(const TrackedLock& before, const Holder& holder, TimePoint seenAt, bool leftOthers);

    QString m_server;
    bool m_isMute = false;
    std::multimap<TimePoint, ObservedEvent> m_pending;
    /// The pending events of kind Gone.
    QMultiHash<QByteArray, ObservedEvent*> m_unexplained;
    QSet<QByteArray> m_evicted;
    TimePoint m_interruptedAt;
    std::optional<Restart> m_restart;
    QByteArrayList m_lostLocks;
    qint64 m_lastId = 0;
};

} // namespace lockscope::inspect
