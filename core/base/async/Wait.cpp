#include "lockscope/base/async/Wait.h"

#include <QThread>

namespace lockscope {

struct Wait::Suspension {
    struct StopHandler {
        Suspension* suspension;
        void operator()() const;
    };

    Suspension(Scheduler& scheduler, AsyncEvent* itsEvent, TimePoint itsDeadline, std::stop_token itsStop)
        : event(itsEvent)
        , deadline(itsDeadline)
        , stop(std::move(itsStop))
        , timer(scheduler, [this] { finish(Wake::TimedOut); })
    {
    }

    void finish(Wake itsOutcome);

    AsyncEvent* event;
    TimePoint deadline;
    std::stop_token stop;
    Wake outcome = Wake::Stopped;
    std::coroutine_handle<> coroutine;
    Suspension* previous = this;
    Suspension* next = this;
    Timer timer;
    std::shared_ptr<Suspension*> stillHere;
    /// Last, so that it is destroyed first, which waits for a handler that is running on another thread.
    std::optional<std::stop_callback<StopHandler>> stopCallback;
};

Wait::Wait(Scheduler& scheduler, AsyncEvent* event, TimePoint deadline, std::stop_token stop)
    : m_suspension(std::make_unique<Suspension>(scheduler, event, deadline, std::move(stop)))
{
}

Wait::Wait(Wait&& other) noexcept = default;
Wait::~Wait() = default;

bool Wait::await_ready() const noexcept
{
    return m_suspension->stop.stop_requested();
}

void Wait::await_suspend(std::coroutine_handle<> coroutine)
{
    auto& suspension = *m_suspension;
    suspension.coroutine = coroutine;
    if (suspension.event != nullptr)
        suspension.event->add(suspension);
    suspension.timer.setAt(suspension.deadline);
    if (suspension.stop.stop_possible())
        suspension.stopCallback.emplace(suspension.stop, Suspension::StopHandler{&suspension});
}

Wake Wait::await_resume() noexcept
{
    return std::exchange(m_suspension, nullptr)->outcome;
}

void Wait::Suspension::StopHandler::operator()() const
{
    auto* context = suspension->timer.scheduler().context();
    if (context->thread() == QThread::currentThread()) {
        suspension->finish(Wake::Stopped);
        return;
    }
    suspension->stillHere = std::make_shared<Suspension*>(suspension);
    QMetaObject::invokeMethod(context, [weak = std::weak_ptr(suspension->stillHere)] {
        if (const auto alive = weak.lock())
            (*alive)->finish(Wake::Stopped);
    });
}

void Wait::Suspension::finish(Wake itsOutcome)
{
    if (!coroutine)
        return;
    outcome = itsOutcome;
    if (event != nullptr)
        event->remove(*this);
    timer.cancel();
    timer.scheduler().resume(std::exchange(coroutine, {}));
}

void AsyncEvent::add(Wait::Suspension& waiter)
{
    if (m_first == nullptr) {
        m_first = &waiter;
        return;
    }
    waiter.next = m_first;
    waiter.previous = std::exchange(m_first->previous, &waiter);
    waiter.previous->next = &waiter;
}

void AsyncEvent::remove(Wait::Suspension& waiter)
{
    waiter.previous->next = waiter.next;
    waiter.next->previous = waiter.previous;
    if (m_first == &waiter)
        m_first = waiter.next == &waiter ? nullptr : waiter.next;
}

bool AsyncEvent::notify()
{
    const bool heard = m_first != nullptr;
    while (m_first != nullptr)
        m_first->finish(Wake::Notified);
    return heard;
}

} // namespace lockscope
