#include "lockscope/base/Vigil.h"

#include <thread>

namespace lockscope {

void Nearness::noteAnswerAfter(Duration wait)
{
    constexpr int slowAnswersToGiveUp = 8;
    m_slowAnswersLeft = wait < m_quickAnswer ? slowAnswersToGiveUp : std::max(m_slowAnswersLeft - 1, 0);
}

void Vigil::keepFor(Duration length)
{
    m_until = now() + length;
    if (!m_timer.isActive())
        m_timer.start(0, this);
}

void Vigil::timerEvent(QTimerEvent* /*event*/)
{
    if (now() < m_until)
        std::this_thread::yield();
    else
        m_timer.stop();
}

} // namespace lockscope
