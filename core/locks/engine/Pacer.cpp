#include "lockscope/locks/engine/Pacer.h"

namespace lockscope::engine {

namespace {

constexpr qsizetype crowdedBacklog = 64;
constexpr int groupSize = 32;
constexpr auto betweenLooks = 1ms;

} // namespace

Pacer::Pacer(Clock& clock, const Batcher& batcher)
    : m_clock(clock)
    , m_batcher(batcher)
    , m_nextLook(clock, [this] { look(); })
{
}

bool Pacer::isCrowded() const
{
    return !m_groups.empty() || m_batcher.backlog() >= crowdedBacklog;
}

Wait Pacer::wait(TimePoint deadline, std::stop_token stop)
{
    if (m_groups.empty()) {
        m_awaited = m_batcher.submitted();
        m_nextLook.setAfter(betweenLooks);
    }
    if (m_groups.empty() || m_inLastGroup == groupSize) {
        m_groups.emplace_back();
        m_inLastGroup = 0;
    }
    ++m_inLastGroup;
    return m_groups.back().wait(m_clock, deadline, std::move(stop));
}

void Pacer::dismissAll()
{
    m_nextLook.cancel();
    m_groups.clear();
}

void Pacer::look()
{
    if (m_batcher.settled() >= m_awaited) {
        m_awaited = m_batcher.submitted();
        m_groups.pop_front();
    }
    if (!m_groups.empty())
        m_nextLook.setAfter(betweenLooks);
}

} // namespace lockscope::engine
