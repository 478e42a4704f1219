#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/inspect/model/Status.h"
#include "lockscope/redis/Command.h"

#include <deque>

namespace lockscope::inspect {

/// Decides how much we may ask of the server, and counts how much we do.
class ReadBudget {
public:
    /// Up to this many locks are read in full in every round, which sharpens their sawtooth.
    static constexpr qsizetype fewLocks = 200;

    /// Takes the time of a PING. What it has beyond the best of late is the server's, and not the network's.
    void noteLatency(Duration latency);
    /// From 1 to 8: by how much everything is slowed down, because the server's answers have.
    [[nodiscard]] double slowdown() const { return m_slowdown; }
    [[nodiscard]] Duration bestLatency() const { return m_latencies.empty() ? 0ms : std::ranges::min(m_latencies); }

    [[nodiscard]] Duration roundInterval(qsizetype locks) const;
    /// The commands that one round may spend on known locks.
    [[nodiscard]] qint64 allowance(qsizetype locks) const;

    void noteCommand(const redis::Command& command);
    void noteMessage() { ++m_messages; }
    /// Brings the figures of our own load up to date, once a second.
    void report(Status& status);

private:
    std::deque<Duration> m_latencies;
    double m_slowdown = 1;

    TimePoint m_countingSince = now();
    qint64 m_commands = 0;
    qint64 m_scannedKeys = 0;
    qint64 m_messages = 0;
};

/// Allows so many things in each second.
class RateLimit {
public:
    explicit RateLimit(int perSecond)
        : m_perSecond(perSecond)
    {
    }

    [[nodiscard]] int perSecond() const { return m_perSecond; }
    /// Of the second that is being counted.
    [[nodiscard]] int count() const { return m_count; }
    [[nodiscard]] Duration elapsed() const { return now() - (m_secondEndsAt - 1s); }

    /// Counts one, and yields whether it is within the limit.
    [[nodiscard]] bool admit()
    {
        if (const auto moment = now(); moment >= m_secondEndsAt) {
            m_secondEndsAt = moment + 1s;
            m_count = 0;
        }
        return ++m_count <= m_perSecond;
    }

private:
    int m_perSecond;
    int m_count = 0;
    TimePoint m_secondEndsAt;
};

} // namespace lockscope::inspect
