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

/// One thread of a simulated client: it picks locks, takes them, holds them, releases them, thinks, and starts again.
///
/// There may be 200,000, and a coroutine's frame has room for all of its steps for as long as it lives. So each part of
/// an iteration is a coroutine of its own.
class Contender {
public:
    Contender(const ClientResources& client, analysis::ContenderId id, Random random);
    Q_DISABLE_COPY_MOVE(Contender)

    /// An activity of the scope, which ends when the run is over or the client crashes.
    Task<> run(Scope* scope);
    /// For a step that is reached inside an acquisition or a release.
    Task<> pass(IterationStep step) { return m_client.faults.pass(&m_iteration, step); }
    /// In the middle of a hold.
    Task<> injectDueFaults() { return m_client.faults.injectDue(&m_iteration, std::nullopt); }

    [[nodiscard]] std::optional<TimePoint> waitingSince() const { return m_recorder.waitingSince(); }
    [[nodiscard]] bool isHolding() const { return m_iteration.isHolding; }
    /// Whether it has found the stock of all its locks sold out, and so has ended.
    [[nodiscard]] bool isSoldOut() const;
    [[nodiscard]] qint64 ownerId() const { return m_owner.id(); }

private:
    /// All that lies between two acquisitions. Says whether there is another.
    Task<bool> prepare();
    /// Says whether one came.
    Task<bool> awaitArrival();
    void beginIteration(TimePoint planned, Random& random);
    [[nodiscard]] Task<Attempt> acquire();
    Task<> finishIteration(const Attempt* outcome);
    /// A whole iteration with a hand-written lock, or with none.
    Task<> iterateWithRecipe();
    Task<> unlockWithRecipe(const LockRequest* request);
    /// These two yield how many more times it has taken the lock.
    Task<int> work(const Lease* lease);
    Task<int> reenterAndPersist();
    Task<> leaveCrossShardCheck(std::unique_ptr<CrossShardHold> hold);
    Task<> release(int depth);
    Task<> think();

    [[nodiscard]] Terms terms() const;
    [[nodiscard]] int unlocksFor(int entries) const;
    /// Says whether the outcome stands. It does not once the run is over, or the client has crashed.
    bool endWait(analysis::LockEvent::Kind outcome, bool wasBlocked);
    void noteLostLease();
    void noteFailure(const Error& error);

    const ClientResources& m_client;
    Random m_random;
    Owner m_owner;
    Iteration m_iteration;
    ContenderRecorder m_recorder;
    std::optional<Lockable> m_lockable;
    Duration m_hold{};
    Duration m_think{};
    TimePoint m_askedAt;
};

} // namespace lockscope::load::engine
