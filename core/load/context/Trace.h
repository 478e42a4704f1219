#pragma once

#include "lockscope/analysis/LockEvent.h"
#include "lockscope/redis/Reply.h"
#include "lockscope/redis/Server.h"

#include <QHash>

#include <mutex>
#include <span>

namespace lockscope::load {

/// Everything that happened in a small run, where a result has only its sums. Each list is in the order in which it
/// was noted, and stops at `capacity`.
struct Trace {
    static constexpr size_t capacity = 20'000;

    /// A lock on one server, as a script saw it right after a client's command.
    struct LockSample {
        /// By the server's clock, so it is exact only for a server on this machine.
        TimePoint at;
        analysis::LockId lockId;
        /// Empty if there is no such key.
        QByteArray owner;
        int holdCount = 0;
        std::optional<Milliseconds> ttl;
    };

    struct SentCommand {
        TimePoint at = now();
        /// Of Redisson's commands, only the client is known.
        analysis::ContenderId who;
        /// Which of a RedLock's servers it went to.
        int node = 0;
        std::vector<QByteArray> words;
        /// Only of a recipe's commands.
        std::optional<redis::Reply> reply;
        std::vector<LockSample> samples;
    };

    TimePoint start;
    /// The first of the run's.
    redis::Server server;
    /// By the UUID that their owners and tokens start with.
    QHash<QByteArray, analysis::ContenderId> clients;
    std::vector<analysis::LockEvent> events;
    std::vector<SentCommand> commands;
};

} // namespace lockscope::load

namespace lockscope::load::engine {

/// Gathers a run's trace. Safe from any thread.
class EventBuffer {
public:
    void begin(TimePoint start, const redis::Server& server);
    void addClient(const QByteArray& clientId, const analysis::ContenderId& client);
    void add(std::span<const analysis::LockEvent> events);
    /// Yields its number, unless the trace is full.
    std::optional<size_t> add(Trace::SentCommand command);
    void addReply(size_t command, const redis::Reply& reply);
    void addSample(size_t command, const Trace::LockSample& sample);

    /// The same offset for every sample, so that they keep their order.
    [[nodiscard]] TimePoint timeOf(std::chrono::system_clock::time_point serverTime) const
    {
        return m_madeAt + (serverTime - m_madeAtByCalendar);
    }
    [[nodiscard]] Trace trace() const;

private:
    const TimePoint m_madeAt = now();
    const std::chrono::system_clock::time_point m_madeAtByCalendar = std::chrono::system_clock::now();
    mutable std::mutex m_mutex;
    Trace m_trace;
};

} // namespace lockscope::load::engine
