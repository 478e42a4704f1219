#include "lockscope/base/async/Scope.h"

#include <QAbstractEventDispatcher>

namespace lockscope {

namespace {

// Without the first wake-up, GLib's dispatcher overlooks events that were posted behind the one that we are in.
// Without the second, Qt's own can go to sleep after the posted event that ended the wait.
Task<> drainAndWake(Scope& scope)
{
    QAbstractEventDispatcher::instance()->wakeUp();
    co_await scope.drain();
    QAbstractEventDispatcher::instance()->wakeUp();
}

} // namespace

Scope::Activity::Activity(Scope& scope)
    : m_scope(scope)
{
    ++m_scope.m_active;
}

Scope::Activity::~Activity()
{
    if (--m_scope.m_active == 0)
        m_scope.m_drained.notify();
}

Scope::Scope(Scheduler& scheduler)
    : m_scheduler(scheduler)
{
}

Task<> Scope::drain()
{
    ++m_draining;
    while (m_active > 0)
        co_await m_drained.wait(m_scheduler);
    --m_draining;
}

void Scope::join()
{
    stop();
    // An event that is handled just after the last activity has ended may start another.
    while (m_active > 0 || m_draining > 0) {
        m_scheduler.thaw();
        // Not QEventLoop::exec(), which returns at once after the application or the thread was told to quit.
        const auto drained = drainAndWake(*this);
        while (!drained.isReady())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
        if (m_draining > 0)
            QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    }
}

} // namespace lockscope
