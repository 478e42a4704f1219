#pragma once

#include "lockscope/load/context/RunContext.h"
#include "lockscope/locks/LockClient.h"
#include "lockscope/sandbox/Deployment.h"

namespace lockscope::load::engine {

/// The servers of a run, as its controller deals with them: over connections of its own, which carry no load.
class RunServers {
public:
    explicit RunServers(Target target);

    /// Starts the sandboxes that the target and the scenario call for, and yields the topology that is really there.
    [[nodiscard]] Task<Result<SandboxTopology>> provide(Scenario scenario);
    [[nodiscard]] const std::vector<redis::Server>& addresses() const { return m_addresses; }
    /// One for each address.
    [[nodiscard]] const std::vector<std::unique_ptr<LockClient>>& clients() const { return m_clients; }

    /// Takes and releases a lock on each, so that a wrong password, missing rights or a replica is one clear error.
    [[nodiscard]] Task<Result<>> checkAccess(QByteArray name);

    /// Notes each primary's CPU time, and failovers. Fails if a primary is gone and no other is to be expected.
    [[nodiscard]] Task<Result<>> heartbeat(analysis::Metrics* metrics);

    /// Such as `Valkey 9.1.0`, of the first. Empty if it does not say.
    [[nodiscard]] Task<QString> version();
    /// The round trip to the slowest primary. Nothing if one does not answer.
    [[nodiscard]] Task<std::optional<Duration>> measureLatency();
    /// For each failure. They count as one outage until a heartbeat succeeds.
    [[nodiscard]] bool mayRecover();

    /// Of sandboxes that the run has started: the primary with that number, or else the one that has the key. The node
    /// is null if there is none.
    [[nodiscard]] std::pair<Deployment*, Sandbox*> primaryOf(std::optional<int> number, const QByteArray& key) const;
    /// From now on a node that does not answer is the run's own doing, and no reason to end it.
    void expectOutages() { m_expectsOutages = true; }

    [[nodiscard]] Task<> close();

private:
    [[nodiscard]] std::vector<std::pair<QString, redis::FutureReply>> askPrimaries(const redis::Command& command);
    void noteFailovers(analysis::Metrics& metrics);
    [[nodiscard]] const redis::Topology& layout() const { return *m_clients.front()->redis().topology(); }

    Target m_target;
    std::vector<std::unique_ptr<Deployment>> m_sandboxes;
    std::vector<redis::Server> m_addresses;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    std::vector<redis::Endpoint> m_primaries;
    std::optional<TimePoint> m_downSince;
    bool m_expectsOutages = false;
};

} // namespace lockscope::load::engine
