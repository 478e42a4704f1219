#include "lockscope/base/Wait.h"

#include <QThread>

namespace lockscope {

Wait::Wait(Clock& clock, Bell* bell, TimePoint deadline, std::stop_token stop)
    : m_clock(clock)
    , m_bell(bell)
    , m_deadline(deadline)
    , m_stop(std::move(stop))
{
}

Wait::Wait(Wait&& other) noexcept
    : Wait(other.m_clock, other.m_bell, other.m_deadline, std::move(other.m_stop))
{
    Q_ASSERT(!other.m_coroutine);
}

void Wait::await_suspend(std::coroutine_handle<> coroutine)
{
    m_coroutine = coroutine;
    if (m_bell != nullptr)
        m_place = m_bell->m_waiting.insert(m_bell->m_waiting.end(), this);
    if (m_deadline != never)
        m_alarm.emplace(m_clock, [this] { finish(Wake::TimedOut); }).setAt(m_deadline);
    if (m_stop.stop_possible())
        m_stopCallback.emplace(m_stop, StopHandler{this});
}

void Wait::StopHandler::operator()() const
{
    auto* context = wait->m_clock.context();
    if (context->thread() == QThread::currentThread()) {
        wait->finish(Wake::Stopped);
        return;
    }
    // The stop callback's destructor waits for this call, and runs before that of m_stillHere.
    wait->m_stillHere = std::make_shared<Wait*>(wait);
    QMetaObject::invokeMethod(context, [weak = std::weak_ptr(wait->m_stillHere)] {
        if (const auto stillHere = weak.lock())
            (*stillHere)->finish(Wake::Stopped);
    });
}

void Wait::finish(Wake outcome)
{
    if (!m_coroutine)
        return;
    m_outcome = outcome;
    if (m_bell != nullptr)
        m_bell->m_waiting.erase(m_place);
    m_alarm.reset();
    m_clock.resume(std::exchange(m_coroutine, {}));
}

bool Bell::ring()
{
    const bool heard = !m_waiting.empty();
    while (!m_waiting.empty())
        m_waiting.front()->finish(Wake::Rung);
    return heard;
}

} // namespace lockscope
