#pragma once

#include "lockscope/locks/engine/Hold.h"

#include <span>

namespace lockscope::engine {

/// Renews every hold of a client that has no fixed lease, on one timer, each third of the watchdog's lease.
class Watchdog {
public:
    explicit Watchdog(Session& session);

    /// It stops by itself when there is nothing to renew.
    void keepRunning();
    /// Renews a hold that was busy during the last round.
    void catchUp(const std::shared_ptr<Hold>& hold);

private:
    Task<> run();
    Task<> renewNode(std::vector<std::shared_ptr<Hold>> holds, TimePoint nextRound);
    /// These two yield whether the server answered.
    Task<bool> renewTogether(std::span<const std::shared_ptr<Hold>> holds);
    Task<bool> renew(std::shared_ptr<Hold> hold);

    Session& m_session;
    bool m_running = false;
};

} // namespace lockscope::engine
