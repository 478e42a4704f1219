#include "ui/shell/IdleDetector.h"

#include "ui/session/Session.h"
#include "ui/theme/Theme.h"

#include <QApplication>

namespace lockscope::ui {

IdleDetector::IdleDetector(Session& session)
    : m_session(session)
    , m_cursorFlashTime(QApplication::cursorFlashTime())
{
    m_idleTimer.setSingleShot(true);
    // A room watches without touching anything.
    m_idleTimer.callOnTimeout(this, [this] { setIdle(!theme::isPresenting()); });
    m_idleTimer.start(3s);
    qApp->installEventFilter(this);
}

IdleDetector::~IdleDetector()
{
    QApplication::setCursorFlashTime(m_cursorFlashTime);
}

bool IdleDetector::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->isInputEvent()) {
        if (!m_idleTimer.isActive())
            setIdle(false);
        m_idleTimer.start();
    }
    return false;
}

void IdleDetector::setIdle(bool isIdle)
{
    m_session.setIdle(isIdle);
    QApplication::setCursorFlashTime(isIdle ? 0 : m_cursorFlashTime);
}

} // namespace lockscope::ui
