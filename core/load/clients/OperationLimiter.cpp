#include "lockscope/load/clients/OperationLimiter.h"

namespace lockscope::load::engine {

namespace {

/// Far less than the server needs for a full backlog, so that it never runs dry.
constexpr auto backlogPollInterval = 1ms;

} // namespace

OperationLimiter::OperationLimiter(Scheduler& realTime, qsizetype bound, std::function<qsizetype()> backlog)
    : m_bound(bound)
    , m_backlog(std::move(backlog))
    , m_room(bound)
    , m_nextPoll(realTime, [this] { admitQueue(); })
{
}

bool OperationLimiter::admit(int operations)
{
    if (m_room <= 0)
        return false;
    m_room -= operations;
    return true;
}

void OperationLimiter::enqueue(const Admission& admission, std::coroutine_handle<> coroutine)
{
    m_queues.at(static_cast<size_t>(admission.priority))
        .push_back({&admission.scheduler, coroutine, admission.operations});
    if (!m_nextPoll.isSet())
        m_nextPoll.setAfter(backlogPollInterval);
}

void OperationLimiter::admitQueue()
{
    m_room = m_bound - m_backlog();
    for (auto& queue : m_queues) {
        for (; !queue.empty() && admit(queue.front().operations); queue.pop_front())
            queue.front().scheduler->resume(queue.front().coroutine);
        if (!queue.empty())
            m_nextPoll.setAfter(backlogPollInterval);
    }
}

} // namespace lockscope::load::engine
