#include "lockscope/base/Wait.h"

#include <QThread>

namespace lockscope {

struct Wait::Suspension {
    struct StopHandler {
        Wait* wait;
        void operator()() const;
    };

    Wake outcome = Wake::Stopped;
    std::coroutine_handle<> coroutine;
    std::list<Wait*>::iterator place;
    std::optional<Alarm> alarm;
    std::shared_ptr<Wait*> stillHere;
    std::optional<std::stop_callback<StopHandler>> stopCallback;
};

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
    Q_ASSERT(!other.m_suspension);
}

Wait::~Wait() = default;

void Wait::await_suspend(std::coroutine_handle<> coroutine)
{
    m_suspension = std::make_unique<Suspension>();
    m_suspension->coroutine = coroutine;
    if (m_bell != nullptr)
        m_suspension->place = m_bell->m_waiting.insert(m_bell->m_waiting.end(), this);
    if (m_deadline != never)
        m_suspension->alarm.emplace(m_clock, [this] { finish(Wake::TimedOut); }).setAt(m_deadline);
    if (m_stop.stop_possible())
        m_suspension->stopCallback.emplace(m_stop, Suspension::StopHandler{this});
}

Wake Wait::await_resume() noexcept
{
    if (!m_suspension)
        return Wake::Stopped;
    // This waits for a handler that is running on another thread, which still needs the suspension.
    m_suspension->stopCallback.reset();
    return std::exchange(m_suspension, nullptr)->outcome;
}

void Wait::Suspension::StopHandler::operator()() const
{
    auto* context = wait->m_clock.context();
    if (context->thread() == QThread::currentThread()) {
        wait->finish(Wake::Stopped);
        return;
    }
    auto& token = wait->m_suspension->stillHere;
    token = std::make_shared<Wait*>(wait);
    QMetaObject::invokeMethod(context, [weak = std::weak_ptr(token)] {
        if (const auto alive = weak.lock())
            (*alive)->finish(Wake::Stopped);
    });
}

void Wait::finish(Wake outcome)
{
    if (!m_suspension->coroutine)
        return;
    m_suspension->outcome = outcome;
    if (m_bell != nullptr)
        m_bell->m_waiting.erase(m_suspension->place);
    m_suspension->alarm.reset();
    m_clock.resume(std::exchange(m_suspension->coroutine, {}));
}

bool Bell::ring()
{
    const bool heard = !m_waiting.empty();
    while (!m_waiting.empty())
        m_waiting.front()->finish(Wake::Rung);
    return heard;
}

} // namespace lockscope
