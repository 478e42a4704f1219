#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Wait.h"
#include "lockscope/locks/LockKind.h"
#include "lockscope/locks/engine/RedissonSettings.h"

#include <optional>
#include <stop_token>

namespace lockscope::engine {

inline constexpr Milliseconds longestLease = std::chrono::days(366);

/// How a profile waits, retries and orders. Exclusion depends on none of it.
struct Policy {
    /// A pause that is drawn anew each time.
    struct Pause {
        Duration least{};
        Duration most{};

        [[nodiscard]] Duration draw(Scheduler& scheduler) const
        {
            return most > 0s ? scheduler.drawBetween(least, most) : 0s;
        }
    };

    /// How a MultiLock that takes its members one by one goes about it.
    struct Round {
        /// How long it holds some members while it waits for others.
        Milliseconds length;
        /// The least lease of a member meanwhile, if the MultiLock has one.
        Milliseconds leastLease;
    };

    [[nodiscard]] static const Policy& of(Profile profile);

    /// Whether the operations of one pass of the event loop share a script call. Renewals always do.
    bool joinsOperations;
    /// Whether a client's waiters for one lock form a queue, of which only the first tries. If not, they race.
    bool queuesWaiters;
    /// Whether a MultiLock takes its members in one script or else sorted, and releases them together. If not, it goes
    /// one by one in the order given, and can deadlock until a round ends.
    bool avoidsDeadlocks;
    /// Whether a failed renewal is tried again before the next is due.
    bool retriesRenewals;
    /// `wait` is empty if it has no end.
    Round (*planRound)(Scheduler& scheduler, qsizetype members, std::optional<Milliseconds> wait,
                       std::optional<Milliseconds> lease);

    /// Where no queue shares a contended lock out, its last holder would take it again before others learnt of it.
    Pause afterRelease;
    Pause afterSpinRelease;
    /// Between a waiter's wake-up and its try.
    Pause afterWakeUp;

    /// With these, the client retries, runs out of connections and subscriptions, and takes a RedLock's members one by
    /// one, as Redisson does.
    std::optional<RedissonSettings> redisson;
    std::stop_token retriesEnd;

    [[nodiscard]] bool retries(const Error& error, int retriesSoFar) const
    {
        return redisson && error.code == ErrorCode::Unreachable && retriesSoFar < redisson->retryAttempts
            && !retriesEnd.stop_requested();
    }
    [[nodiscard]] Wait pauseBeforeRetry(Scheduler& scheduler, int retriesSoFar) const
    {
        return sleepFor(scheduler, redisson->pauseAfter(retriesSoFar, scheduler), retriesEnd);
    }
};

} // namespace lockscope::engine
