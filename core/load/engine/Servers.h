#pragma once

#include "lockscope/load/Run.h"
#include "lockscope/load/engine/Stage.h"
#include "lockscope/locks/LockClient.h"
#include "lockscope/sandbox/Deployment.h"

namespace lockscope::load::engine {

/// The servers of a run, as its conductor deals with them: over connections of its own, which carry no load.
class Servers {
public:
    Servers(Clock& clock, Target target);

    /// Starts the sandboxes that the target and the topology call for, and yields the topology that is really there.
    [[nodiscard]] Task<Result<Topology>> provide(Topology topology);
    [[nodiscard]] const std::vector<redis::Server>& addresses() const { return m_addresses; }

    /// Takes and releases a lock on each, so that a wrong password, missing rights or a replica is one clear error.
    [[nodiscard]] Task<Result<>> probe(QByteArray name);

    /// Notes each primary's CPU time, and failovers. Fails if a primary is gone and no other is to be expected.
    [[nodiscard]] Task<Result<>> heartbeat(Metrics* metrics);

    /// Removes every key that the run may have written, by name. Yields how many locks were still held.
    /// Until a stop, it waits for a failover.
    [[nodiscard]] Task<Result<std::vector<Slot>>> cleanUp(const Stage* stage, std::stop_token stop);

    [[nodiscard]] Task<> close();

private:
    void noteFailovers(Metrics& metrics);
    /// For each failure. They count as one outage until a heartbeat succeeds.
    [[nodiscard]] bool mayRecover();
    [[nodiscard]] const redis::Topology& layout() const { return *m_clients.front()->redis().topology(); }

    Clock& m_clock;
    Target m_target;
    std::vector<std::unique_ptr<Deployment>> m_sandboxes;
    std::vector<redis::Server> m_addresses;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    std::vector<redis::Endpoint> m_primaries;
    std::optional<TimePoint> m_downSince;
};

} // namespace lockscope::load::engine
