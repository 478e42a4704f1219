#pragma once

#include "lockscope/load/clients/ClientLocks.h"
#include "lockscope/load/clients/ContenderRecorder.h"
#include "lockscope/load/clients/Dispatcher.h"

namespace lockscope::load::engine {

/// What the contenders of one client share.
struct ClientResources {
    RunContext& context;
    WorkerResources worker;
    const Group& group;
    ClientProcess& process;
    Dispatcher& dispatcher;
    ClientLocks& locks;
    ContenderFaults& faults;
};

/// One lock of a contender's flow: it is taken, held and released, with the section of the next lock inside it.
///
/// There may be 200,000, and a coroutine's frame has room for all of its steps for as long as it lives. So each part of
/// an iteration is a coroutine of its own.
class CriticalSection {
public:
    CriticalSection(const ClientResources& client, analysis::ContenderId id, Owner owner, quint8 depth = 0);
    Q_DISABLE_COPY_MOVE(CriticalSection)

    /// The names and holds of the whole flow.
    void draw(Random& random);
    /// The wait counts from `planned`. With `mayRetry`, a timeout is not yet the end of the flow.
    void ask(TimePoint planned, bool mayRetry);
    [[nodiscard]] Task<Attempt> acquire();
    Task<> finish(const Attempt* outcome);
    /// Both, for a hand-written lock or for none.
    Task<> runWithRecipe();

    /// How the flow's last wait ended.
    [[nodiscard]] analysis::LockEvent::Kind outcome() const { return m_outcome; }
    [[nodiscard]] std::optional<TimePoint> waitingSince() const;
    [[nodiscard]] const ClientResources& client() const { return m_client; }
    [[nodiscard]] Owner owner() const { return m_owner; }

    Iteration iteration;
    ContenderRecorder recorder;

private:
    [[nodiscard]] const LockUse& use() const { return m_client.group.useAt(iteration.depth); }
    void drawOwn(Random& random);
    /// Null if no more is to be taken.
    [[nodiscard]] CriticalSection* nextInner() const;
    [[nodiscard]] std::optional<Task<>> faultsAt(IterationStep step);

    Task<> unlockWithRecipe(const LockRequest* request, TimePoint expiry);
    /// These two yield how many more times it has taken the lock.
    Task<int> work(const Lease* lease);
    Task<int> reenterAndPersist();
    /// Yields how long it took.
    Task<Duration> runInner(Duration waited);
    Task<> leaveCrossShardCheck(std::unique_ptr<CrossShardHold> hold);
    Task<> release(int depth);

    [[nodiscard]] Terms terms() const;
    [[nodiscard]] int unlocksFor(int entries) const;
    /// Says whether the outcome stands. It does not once the run is over, or the client has crashed.
    bool endWait(analysis::LockEvent::Kind outcome, bool wasBlocked);
    void noteLostLease(TimePoint at);
    void noteFailure(const Error& error);

    const ClientResources& m_client;
    Owner m_owner;
    std::unique_ptr<CriticalSection> m_inner;
    std::optional<Lockable> m_lockable;
    Duration m_hold{};
    TimePoint m_askedAt;
    analysis::LockEvent::Kind m_outcome = analysis::LockEvent::Kind::Acquired;
    bool m_mayRetry = false;
};

} // namespace lockscope::load::engine
