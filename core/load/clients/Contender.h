#pragma once

#include "lockscope/load/clients/ContenderRecorder.h"
#include "lockscope/load/clients/Random.h"
#include "lockscope/locks/Lockable.h"

namespace lockscope::load::engine {

class SimulatedClient;
struct Errand;
struct Visit;

/// One thread of a simulated client: it picks names, takes their locks, holds them, lets go, thinks, and starts again.
///
/// There may be 200,000, and a coroutine keeps room for all of its steps for as long as it lives. So each part of a
/// turn is a coroutine of its own.
class Contender {
public:
    Contender(SimulatedClient& client, int thread, Random random);

    /// Ends when the run is over, or its client crashes.
    Task<> run();

    [[nodiscard]] std::optional<TimePoint> waitingSince() const { return m_recorder.waitingSince(); }
    [[nodiscard]] bool isHolding() const { return m_isHolding; }
    /// Whether it has found all of its names sold out, and so has ended.
    [[nodiscard]] bool isSoldOut() const;
    [[nodiscard]] qint64 ownerId() const { return m_owner.id(); }

    /// Suffers the faults that are due at that step, or in the middle of a hold. They strike before it first suspends.
    Task<> sufferFaults(std::optional<Step> step);
    /// The same, and it plays its part in the fault of a rival that lasts until this step.
    Task<> pass(Step step);

private:
    /// All that lies between two acquisitions. Says whether there is another.
    Task<bool> prepare();
    /// Says whether there is a turn to take.
    Task<bool> awaitArrival();
    void beginTurn(TimePoint planned, Random& random);
    [[nodiscard]] Task<Attempt> acquire();
    Task<> endTurn(const Attempt* outcome);
    /// A whole turn with a recipe, or with no lock.
    Task<> takeTurnByHand();
    Task<> unlockByHand(const Errand* errand);
    /// These two yield how many more times it has taken the lock.
    Task<int> work(const Lease* lease);
    Task<int> deepen();
    Task<> leaveWitness(std::unique_ptr<Visit> visit);
    Task<> release(int depth);
    Task<> think();
    /// Nothing, which spares a coroutine, unless a fault is near.
    [[nodiscard]] std::optional<Task<>> reach(Step step);
    /// Stays for as long as a slow fault lasts, or a pause that waits for a rival.
    Task<> sitOut(Fault fault);

    [[nodiscard]] ContenderId id() const;
    [[nodiscard]] Terms terms() const;
    [[nodiscard]] bool isOver() const;
    [[nodiscard]] int unlocksFor(int entries) const;
    /// Says whether the outcome stands. It does not once the run is over, or the client has crashed.
    bool endWait(LockEvent::Kind outcome, bool wasBlocked);
    void noteLostLease();
    void noteFailure(const Error& error);

    SimulatedClient& m_client;
    const int m_thread;
    bool m_isHolding = false;
    bool m_forgets = false;
    bool m_hasThrown = false;
    Random m_random;
    Owner m_owner;
    ContenderRecorder m_recorder;

    // Of the present turn.
    std::vector<Slot> m_names;
    std::optional<Lockable> m_lockable;
    Duration m_hold{};
    Duration m_think{};
    TimePoint m_askedAt;
};

} // namespace lockscope::load::engine
