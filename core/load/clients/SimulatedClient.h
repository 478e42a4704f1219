#pragma once

#include "lockscope/load/clients/Contender.h"
#include "lockscope/load/clients/CrossShardChecker.h"
#include "lockscope/load/clients/Dispatcher.h"
#include "lockscope/load/clients/EventStream.h"
#include "lockscope/load/clients/OperationLimiter.h"
#include "lockscope/load/recipes/Recipe.h"
#include "lockscope/load/run/RunContext.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::load::engine {

/// What the clients of one worker thread share.
struct WorkerResources {
    /// It is never frozen.
    Scheduler& realTime;
    EventStream& events;
    OperationLimiter& operationLimiter;
    /// Only if there are other shards.
    std::optional<CrossShardChecker>& witness;
};

/// One application process: its own id, connections and watchdog, and a clock that stops when the process does.
/// It lives on one worker thread.
class SimulatedClient {
public:
    SimulatedClient(RunContext& stage, WorkerResources worker, Role role);
    Q_DISABLE_COPY_MOVE(SimulatedClient)

    /// Logs in ahead of the run, which keeps that out of the first latencies.
    [[nodiscard]] Task<Result<>> connect();
    /// Ends when the run is over. Its watchdog goes on until close().
    [[nodiscard]] Task<> run();
    [[nodiscard]] Task<> close();
    /// Ends its waits and holds, and any pause or trouble with its link.
    void stop();
    /// A wait that is called off may have a queue to leave, or members to give back.
    [[nodiscard]] bool stopsWithCommands() const
    {
        return m_kind == LockKind::Fair || m_group.namesTaken() > 1 || m_nodes.size() > 1;
    }
    /// Fails whatever it has sent or will send.
    void cutOff();
    /// Lets the faults that are due strike one of its holders, if it has any.
    void exposeHolders();

    [[nodiscard]] int contenders() const { return m_group.threads; }
    void addTo(Gauges& gauges) const;
    /// Its lock operations that are under way, unless a fault holds them up.
    [[nodiscard]] qsizetype backlog() const;

private:
    friend class Contender;

    /// A cut or a delay.
    struct LinkTrouble {
        Fault fault;
        TimePoint until;
    };

    void boot();
    Task<> awaitStart();
    /// Says whether there was one left.
    [[nodiscard]] bool claimTurn() { return !m_turnsLeft || (*m_turnsLeft)-- > 0; }
    [[nodiscard]] bool expectsArrivals() const;
    void suffer(const Fault& fault);
    void endLife();
    void updateLinks();
    [[nodiscard]] bool isDown() const { return m_restartAt.has_value(); }
    OperationLimiter::Passage awaitRoom(OperationLimiter::Purpose purpose);
    [[nodiscard]] Lock lockOf(const LockClient& node, Slot slot);
    [[nodiscard]] Lockable lockableOf(std::span<const Slot> names);

    RunContext& m_stage;
    const WorkerResources m_worker;
    const Role m_role;
    const Group& m_group;
    const std::optional<LockKind> m_kind;
    Scheduler m_scheduler;
    /// Unless it runs closed loops.
    std::optional<Dispatcher> m_dispatcher;

    Timer m_endOfPause;
    Timer m_endOfTrouble;
    /// In the order in which they began. Of several delays, the last is in force.
    std::vector<LinkTrouble> m_linkTroubles;
    bool m_isCutForGood = false;
    /// Set while it is down after a crash.
    std::optional<TimePoint> m_restartAt;
    /// Below 0 once a thread has asked in vain.
    std::optional<qint64> m_turnsLeft;
    /// Stopped by a crash, or at the end of the run.
    std::stop_source m_life;

    /// One for each server that it uses.
    std::vector<std::unique_ptr<LockClient>> m_nodes;
    /// Those that its threads would otherwise each have a copy of: the first of the pool, on the first server.
    std::vector<std::optional<Lock>> m_commonLocks;
    /// Of a group that locks by hand.
    std::unique_ptr<Recipe> m_recipe;
    std::deque<Contender> m_contenders;
    Scope m_threads;
};

} // namespace lockscope::load::engine
