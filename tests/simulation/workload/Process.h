#pragma once

#include "lockscope/locks/LockClient.h"
#include "simulation/workload/Network.h"

namespace lockscope::simulation {

/// A program that uses the library: a clock that can be frozen, and a LockClient for each site.
class Process {
public:
    Process(World& world, int index, Profile profile, Random random);

    [[nodiscard]] int index() const { return m_index; }
    [[nodiscard]] Scheduler& scheduler() { return m_scheduler; }
    [[nodiscard]] Network& network() { return m_network; }

    /// The handles outlive the clients.
    [[nodiscard]] const Lockable& lockable(const Target& target) const { return m_lockables.at(&target); }
    /// Only while it is open.
    [[nodiscard]] Lock lock(const Member& member) const;

    /// Runs a coroutine that isIdle() waits for.
    void spawn(Task<> task);
    [[nodiscard]] bool isIdle() const { return m_running == 0; }

    void pause();
    void resume();

    [[nodiscard]] bool isOpen() const { return m_isOpen; }
    void close(bool destroysClients);

private:
    [[nodiscard]] Lockable makeLockable(const Target& target) const;
    Task<> count(Task<> task);
    Task<> closeClient(size_t site, bool destroys);

    World& m_world;
    int m_index;
    Network m_network;
    Scheduler m_scheduler;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    std::map<const Target*, Lockable> m_lockables;
    int m_running = 0;
    bool m_isOpen = true;
};

} // namespace lockscope::simulation
