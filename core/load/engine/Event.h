#pragma once

#include "lockscope/base/Time.h"

#include <QtGlobal>

#include <optional>

namespace lockscope::load::engine {

/// Something that happened to a contender or a client. Every figure and plot is made from these.
struct Event {
    enum class Kind : quint8 {
        // The ways in which a wait ends. The span is its length, from the planned start.
        Acquired,
        TimedOut,
        Unfinished,
        Failed,
        DiedWaiting,

        Worked,  ///< The span is a hold or a think.
        Renewed, ///< The span is the lease that was left.
        RolledBack,
        LeaseLost,
        Overlapped,
        OverlappedAfterForcedRelease,
        ForciblyReleased,
        Paused,
        Crashed,
        FailedOver,
    };

    Kind kind;
    /// Whether it ends an arrival of a group that has a rate.
    bool arrived = false;
    Duration span{};
    /// The part of a wait that went on a busy lock.
    Duration blocked{};
    /// How many alike it stands for.
    qint64 count = 1;
    TimePoint at = now();
};

/// The state of one worker and its clients at one moment. It comes after all of that worker's earlier events.
struct Gauges {
    TimePoint at = now();
    Duration cpuTime{};
    qint64 waiting = 0;
    std::optional<Duration> oldestWait;
    std::optional<Duration> shortestTtl;
    std::optional<Duration> longestTtl;
};

inline void keepLeast(std::optional<Duration>& least, std::optional<Duration> seen)
{
    if (seen)
        least = std::min(least.value_or(*seen), *seen);
}

inline void keepMost(std::optional<Duration>& most, std::optional<Duration> seen)
{
    most = std::max(most, seen);
}

} // namespace lockscope::load::engine
