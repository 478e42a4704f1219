#pragma once

#include "lockscope/load/analysis/LockEvent.h"
#include "lockscope/redis/Reply.h"
#include "lockscope/redis/Server.h"

#include <QHash>

namespace lockscope::load {

/// Everything that happened in a small run, where a result has only its sums. Each list is in the order in which it
/// was noted, and stops at `capacity`.
struct Trace {
    static constexpr size_t capacity = 20'000;

    /// A lock on one server, as a script saw it right after a client's command.
    struct Look {
        /// By the server's clock, so it is exact only for a server on this machine.
        TimePoint at;
        engine::Slot slot;
        /// Empty if there is no such key.
        QByteArray owner;
        int holdCount = 0;
        std::optional<Milliseconds> ttl;
    };

    struct Sent {
        TimePoint at = now();
        /// Of Redisson's commands, only the client is known.
        ContenderId who;
        /// Which of a RedLock's servers it went to.
        int node = 0;
        std::vector<QByteArray> words;
        /// Only of a recipe's commands.
        std::optional<redis::Reply> reply;
        std::vector<Look> looks;
    };

    TimePoint start;
    /// The first of the run's.
    redis::Server server;
    /// By the UUID that their owners and tokens start with.
    QHash<QByteArray, ContenderId> clients;
    std::vector<engine::LockEvent> events;
    std::vector<Sent> commands;
};

} // namespace lockscope::load
