#include "lockscope/base/Scope.h"

namespace lockscope {

Scope::Activity::Activity(Scope& scope)
    : m_scope(scope)
{
    ++m_scope.m_active;
}

Scope::Activity::~Activity()
{
    if (--m_scope.m_active == 0)
        m_scope.m_drained.ring();
}

Scope::Scope(Clock& clock)
    : m_clock(clock)
{
}

Task<> Scope::drain()
{
    while (m_active > 0)
        co_await m_drained.wait(m_clock);
}

void Scope::join()
{
    stop();
    if (m_active == 0)
        return;
    m_clock.thaw();
    // Not QEventLoop::exec(), which returns at once after the application or the thread was told to quit.
    const auto drained = drain();
    while (!drained.isReady())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

} // namespace lockscope
