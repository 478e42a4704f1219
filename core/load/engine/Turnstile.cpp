#include "lockscope/load/engine/Turnstile.h"

namespace lockscope::load::engine {

namespace {

/// Far less than the server needs for a full backlog, so that it never runs dry.
constexpr auto turnstilePause = 1ms;

} // namespace

Turnstile::Turnstile(Clock& realTime, qsizetype bound, std::function<qsizetype()> backlog)
    : m_bound(bound)
    , m_backlog(std::move(backlog))
    , m_nextLook(realTime, [this] { admitQueue(); })
{
}

bool Turnstile::admit(int operations)
{
    if (m_room <= 0)
        m_room = m_bound - m_backlog();
    if (m_room <= 0)
        return false;
    m_room -= operations;
    return true;
}

void Turnstile::enqueue(const Passage& passage, std::coroutine_handle<> coroutine)
{
    m_queue.push_back({&passage.clock, coroutine, passage.operations});
    if (!m_nextLook.isSet())
        m_nextLook.setAfter(turnstilePause);
}

void Turnstile::admitQueue()
{
    for (m_room = m_bound - m_backlog(); m_room > 0 && !m_queue.empty(); m_queue.pop_front()) {
        const auto& [clock, coroutine, operations] = m_queue.front();
        m_room -= operations;
        clock->resume(coroutine);
    }
    if (!m_queue.empty())
        m_nextLook.setAfter(turnstilePause);
}

} // namespace lockscope::load::engine
