#pragma once

#include "lockscope/load/analysis/Trace.h"

#include <mutex>
#include <span>

namespace lockscope::load::engine {

/// Gathers a run's trace. Safe from any thread.
class EventBuffer {
public:
    void begin(TimePoint start, const redis::Server& server);
    void addReceiver(const QByteArray& clientId, const ContenderId& client);
    void add(std::span<const LockEvent> events);
    /// Yields its number, unless the tape is full.
    std::optional<size_t> add(Trace::Sent command);
    void addReply(size_t command, const redis::Reply& reply);
    void addLook(size_t command, const Trace::Look& look);

    /// The same offset for every look, so that they keep their order.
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
