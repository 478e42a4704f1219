#pragma once

#include "lockscope/load/clients/CrossShardChecker.h"
#include "lockscope/load/clients/EventStream.h"
#include "lockscope/load/clients/OperationLimiter.h"
#include "lockscope/load/faults/ClientProcess.h"
#include "lockscope/load/recipes/Recipe.h"
#include "lockscope/locks/LockClient.h"
#include "lockscope/locks/engine/Policy.h"

namespace lockscope::load::engine {

/// What the clients of one worker thread share.
struct WorkerResources {
    /// It is never frozen.
    Scheduler& realTime;
    EventStream& events;
    OperationLimiter& operationLimiter;
    /// Only if there are other shards.
    std::optional<CrossShardChecker>& crossShardChecker;
};

/// A simulated client's connections, and the locks that its contenders take through them.
class ClientLocks {
public:
    ClientLocks(RunContext& context, WorkerResources worker, ClientIndex client, ClientProcess& process);

    /// Makes new connections with a new client id, after the process has booted. `scope` is for their CommandLog.
    void open(Scope& scope);
    [[nodiscard]] Task<Result<>> connect();
    [[nodiscard]] Task<> close();

    /// One for each server that it uses.
    [[nodiscard]] const std::vector<std::unique_ptr<LockClient>>& nodes() const { return m_nodes; }
    /// Nothing unless the group takes Redisson's locks.
    [[nodiscard]] std::optional<LockKind> kind() const { return m_kind; }
    /// Null unless the group takes hand-written locks.
    [[nodiscard]] Recipe* recipe() const { return m_recipe.get(); }
    [[nodiscard]] Lockable lockableOf(std::span<const analysis::LockId> names, size_t depth);
    /// Await it before each acquisition or release.
    OperationLimiter::Admission awaitRoom(OperationLimiter::Priority priority);
    /// Its lock operations that are under way, unless a fault holds them up.
    [[nodiscard]] qsizetype backlog() const;

private:
    [[nodiscard]] Lock lockOf(const LockClient& node, analysis::LockId lockId, size_t depth);

    RunContext& m_context;
    const WorkerResources m_worker;
    const ClientIndex m_client;
    const Group& m_group;
    const std::optional<LockKind> m_kind;
    ClientProcess& m_process;
    /// For the redisson profile.
    lockscope::engine::Policy m_jvmPolicy;
    std::vector<std::unique_ptr<LockClient>> m_nodes;
    /// The first of the pool on the first server, of which each thread would otherwise have a copy.
    std::vector<std::optional<Lock>> m_commonLocks;
    std::unique_ptr<Recipe> m_recipe;
};

} // namespace lockscope::load::engine
