#pragma once

#include "lockscope/load/engine/Probe.h"
#include "lockscope/load/engine/Random.h"
#include "lockscope/locks/Lockable.h"

namespace lockscope::load::engine {

class SimulatedClient;

/// One thread of a simulated client: it picks names, takes their locks, holds them, lets go, thinks, and starts again.
class Contender {
public:
    /// `number` is its place in its group.
    Contender(SimulatedClient& client, int number, Random random);

    /// Ends when the run is over, or its client crashes.
    [[nodiscard]] Task<> run();

    [[nodiscard]] std::optional<TimePoint> waitingSince() const { return m_probe.waitingSince(); }

private:
    /// Says whether it went without an error.
    Task<bool> useLock(Duration hold);
    Task<int> deepen(Lockable lockable);
    Task<> work(Duration hold);

    [[nodiscard]] Terms terms() const;
    [[nodiscard]] ContenderId id() const;
    [[nodiscard]] bool isOver() const;
    /// Says whether the outcome stands. It does not once the run is over, or the client has crashed.
    bool endWait(Event::Kind outcome, Duration blocked);
    void noteLostLease();
    void noteFailure(const Error& error);

    SimulatedClient& m_client;
    int m_number;
    Random m_random;
    Owner m_owner;
    std::vector<Slot> m_names;
    Probe m_probe;
};

} // namespace lockscope::load::engine
