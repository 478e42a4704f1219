#pragma once

#include "lockscope/trace/TraceResult.h"
#include "lockscope/trace/follow/DeadlockDetector.h"
#include "lockscope/trace/follow/LockOrder.h"
#include "lockscope/trace/follow/Recorder.h"

namespace lockscope::trace {

/// Follows every lock through its operations, in memory that goes with the locks that are held or awaited.
class Analyzer {
public:
    /// Only locks whose names match the glob count. An empty one matches all.
    explicit Analyzer(QByteArray match = {});
    Q_DISABLE_COPY_MOVE(Analyzer)
    ~Analyzer() = default;

    /// Operations come in order of time. The first moment that it is told of is the start.
    void add(Operation operation);
    void advanceTo(Duration serverTime);

    /// What only the server can say, for a live trace to ask before it ends.
    struct Questions {
        Duration askedAt;
        /// How many listen on each?
        QByteArrayList channels;
        /// Who holds each? Somebody waits for it, and its holder has been silent.
        QByteArrayList hashes;
        QByteArrayList strings;
    };
    [[nodiscard]] Questions questions() const;
    /// A fair lock's waiter can sleep for minutes, but has a channel of its own.
    void noteFairWaiter(const QByteArray& name, int database, const QByteArray& owner);
    void noteListeners(const QHash<QByteArray, qint64>& listeners, Duration askedAt);
    /// `fields` are a hash's, or a string's value.
    void noteHolders(const QByteArray& name, int database, const QByteArrayList& fields, Duration askedAt);
    void nameConnection(std::string_view connection, const QByteArray& name)
    {
        m_registry.nameConnection(connection, name);
    }

    /// Call it once.
    [[nodiscard]] TraceResult finish();

private:
    void addOwnerless(const Operation& operation);
    void addOwned(ThreadRecord& thread, LockRecord& lock, const Operation& operation);
    void grant(ThreadRecord& thread, LockRecord& lock, const Operation& operation);
    void tryString(ThreadRecord& thread, LockRecord& lock, Operation operation);
    void remove(LockRecord& lock, const Operation& operation);
    /// The thread's hold, which has just been shown to exist.
    Hold& discover(ThreadRecord& thread, LockRecord& lock, const Operation& operation);
    Hold& addHold(ThreadRecord& thread, LockRecord& lock, inspect::Mode mode);
    void endHold(Hold& hold, Duration at, analysis::AttemptEnd ending);
    /// It has just been shown to be gone.
    void lapse(Hold& hold);
    void expireHolds(LockRecord& lock);
    /// False if no hold of that owner is known to have lapsed.
    bool loseLease(LockRecord& lock, Word owner);
    void sweep();
    [[nodiscard]] std::vector<ThreadRecord*> waitingThreads() const;

    QByteArray m_match;
    std::optional<Duration> m_start;
    Duration m_now{};
    Duration m_nextSweep{};
    qint64 m_operations = 0;
    qint64 m_liveHolds = 0;
    qint64 m_sweptAtOperation = 0;

    Registry m_registry;
    Recorder m_recorder;
    WaitTracker m_waits;
    DeadlockDetector m_deadlocks;
    LockOrder m_order;
    LapsedHolds m_lapsed;
};

} // namespace lockscope::trace
