#pragma once

#include "lockscope/base/Time.h"

#include <functional>
#include <map>

namespace lockscope::simulation {

/// The time of everything but the clients. Unlike theirs, it goes on while their machine sleeps.
[[nodiscard]] inline TimePoint worldTime()
{
    return now() + timeSuspended();
}

/// The events outside the clients, in world time. Those of one moment run in the order in which they were added.
class EventQueue {
public:
    void at(TimePoint when, std::function<void()> event) { m_events.emplace(when, std::move(event)); }
    void after(Duration delay, std::function<void()> event) { at(worldTime() + delay, std::move(event)); }

    [[nodiscard]] TimePoint nextAt() const { return m_events.empty() ? never : m_events.begin()->first; }
    void runNext() { m_events.extract(m_events.begin()).mapped()(); }

private:
    std::multimap<TimePoint, std::function<void()>> m_events;
};

} // namespace lockscope::simulation
