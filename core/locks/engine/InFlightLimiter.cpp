#include "lockscope/locks/engine/InFlightLimiter.h"

namespace lockscope::engine {

namespace {

constexpr qsizetype mostInFlight = 64;
constexpr int groupSize = 32;
constexpr auto checkInterval = 1ms;

} // namespace

InFlightLimiter::InFlightLimiter(Scheduler& scheduler, const Batcher& batcher)
    : m_scheduler(scheduler)
    , m_batcher(batcher)
    , m_nextCheck(scheduler, [this] { check(); })
{
}

bool InFlightLimiter::isFull() const
{
    return !m_groups.empty() || m_batcher.backlog() >= mostInFlight;
}

Wait InFlightLimiter::wait(TimePoint deadline, std::stop_token stop)
{
    if (m_groups.empty()) {
        m_awaited = m_batcher.submitted();
        m_nextCheck.setAfter(checkInterval);
    }
    if (m_groups.empty() || m_inLastGroup == groupSize) {
        m_groups.emplace_back();
        m_inLastGroup = 0;
    }
    ++m_inLastGroup;
    return m_groups.back().wait(m_scheduler, deadline, std::move(stop));
}

void InFlightLimiter::wakeAll()
{
    m_nextCheck.cancel();
    m_groups.clear();
}

void InFlightLimiter::check()
{
    if (m_batcher.settled() >= m_awaited) {
        m_awaited = m_batcher.submitted();
        m_groups.pop_front();
    }
    if (!m_groups.empty())
        m_nextCheck.setAfter(checkInterval);
}

} // namespace lockscope::engine
