#pragma once

#include "lockscope/load/Run.h"
#include "lockscope/load/engine/Stage.h"
#include "lockscope/locks/LockClient.h"
#include "lockscope/sandbox/Sandbox.h"

namespace lockscope::load::engine {

/// The servers of a run, as its conductor deals with them: over connections of its own, which carry no load.
class Servers {
public:
    /// Starts the sandboxes that the target and the topology call for.
    [[nodiscard]] Task<Result<>> provide(Target target, Topology topology);
    [[nodiscard]] const std::vector<redis::Server>& addresses() const { return m_addresses; }

    /// Takes and releases a lock on each, so that a wrong password, missing rights or a replica is one clear error.
    [[nodiscard]] Task<Result<>> probe(QByteArray name);

    /// Fails if any server is gone. Yields the CPU time that the first has used, if it will tell.
    [[nodiscard]] Task<Result<std::optional<Duration>>> heartbeat();

    /// Removes every key that the run may have written, by name. Yields how many locks were still held.
    [[nodiscard]] Task<Result<qint64>> cleanUp(const Stage* stage);

    [[nodiscard]] Task<> close();

private:
    std::vector<std::unique_ptr<Sandbox>> m_sandboxes;
    std::vector<redis::Server> m_addresses;
    std::vector<std::unique_ptr<LockClient>> m_clients;
};

} // namespace lockscope::load::engine
