#pragma once

#include "lockscope/base/async/Scheduler.h"
#include "lockscope/base/text/Names.h"

namespace lockscope::engine {

/// What bounds a Redisson client, with the defaults of 4.8. Only load tests imitate it.
struct RedissonSettings {
    enum class Jitter { None, Equal, Full };

    /// For a reply.
    Milliseconds timeout = 3s;
    /// Of a command that cannot be sent, and of a subscription that finds no room.
    int retryAttempts = 4;
    /// The pause before a retry doubles from the first of these to the second.
    Milliseconds retryDelay = 1s;
    Milliseconds retryDelayMax = 2s;
    Jitter retryJitter = Jitter::Equal;
    /// These two are for each primary. A connection carries one command at a time.
    int connections = 64;
    int subscriptions = 250;
    Milliseconds subscriptionTimeout = 7500ms;

    /// `attempt` counts from 0.
    [[nodiscard]] Duration pauseAfter(int attempt, Scheduler& scheduler) const
    {
        const Duration whole = std::min(retryDelay * (1 << std::min(attempt, 20)), std::max(retryDelay, retryDelayMax));
        if (retryJitter == Jitter::None || whole == 0s)
            return whole;
        return scheduler.drawBetween(retryJitter == Jitter::Equal ? whole / 2 : 0s, whole);
    }

    bool operator==(const RedissonSettings&) const = default;
};

inline constexpr Names<RedissonSettings::Jitter, 3> jitterNames{{{RedissonSettings::Jitter::None, "none"},
                                                                 {RedissonSettings::Jitter::Equal, "equal"},
                                                                 {RedissonSettings::Jitter::Full, "full"}}};

} // namespace lockscope::engine
