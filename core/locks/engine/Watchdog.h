#pragma once

#include "lockscope/locks/engine/Hold.h"

#include <span>

namespace lockscope::engine {

/// Renews every hold of a client that has no fixed lease, on one timer, each third of the watchdog's lease.
class Watchdog {
public:
    explicit Watchdog(ClientContext& context);

    /// For a hold that has just been granted. The timer stops by itself when there is nothing to renew.
    void watch(Hold& hold);

private:
    using HoldList = std::vector<std::shared_ptr<Hold>>;

    [[nodiscard]] Duration period() const;
    Task<> run();
    Task<> renewNode(HoldList holds, TimePoint nextRound);
    /// These two add those that failed to `failed`.
    Task<> renewTogether(std::span<const std::shared_ptr<Hold>> holds, HoldList* failed);
    Task<> renew(std::shared_ptr<Hold> hold, HoldList* failed);
    void reportFailure(Hold& hold, const Error& error) const;

    ClientContext& m_context;
    bool m_isRunning = false;
};

} // namespace lockscope::engine
