#include "ui/shell/Presentation.h"

#include "ui/shell/WindowSettings.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QWindow>

namespace lockscope::ui {

Presentation::Presentation(QMainWindow& window)
    : m_window(window)
    , m_present(named("present", new QAction(tr("&Presentation Mode"), &window)))
    , m_fullScreen(named("fullScreen", new QAction(tr("&Full Screen"), &window)))
{
    m_present->setShortcut(Qt::SHIFT | Qt::Key_F5);
    m_present->setCheckable(true);
    m_fullScreen->setShortcut(Qt::Key_F11);
    m_fullScreen->setCheckable(true);
    window.installEventFilter(this);

    connect(m_present, &QAction::toggled, this, &Presentation::setPresenting);
    connect(m_fullScreen, &QAction::triggered, this,
            [this] { m_window.setWindowState(m_window.windowState() ^ Qt::WindowFullScreen); });
}

Presentation::~Presentation()
{
    theme::setScale(1);
}

QVariantMap Presentation::usualLayout() const
{
    return theme::isPresenting() ? m_layoutBefore : layoutOf(m_window);
}

bool Presentation::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::WindowStateChange)
        m_fullScreen->setChecked(m_window.isFullScreen());
    // It gets here only if nothing in the window had a use for it.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        m_present->setChecked(false);
    return false;
}

void Presentation::setPresenting(bool isPresenting)
{
    m_window.menuBar()->setVisible(!isPresenting);
    m_window.statusBar()->setVisible(!isPresenting);
    if (isPresenting) {
        m_layoutBefore = layoutOf(m_window);
        m_stateBefore = m_window.windowState();
        m_window.setWindowState(m_stateBefore | Qt::WindowFullScreen);
        connect(m_window.windowHandle(), &QWindow::screenChanged, this, &Presentation::scaleToScreen);
        scaleToScreen();
    } else {
        m_window.windowHandle()->disconnect(this);
        theme::setScale(1);
        m_window.setWindowState(m_stateBefore);
        applySplitters(m_layoutBefore, m_window);
    }
}

/// The pages then have about the room of a small window, whatever the projector.
void Presentation::scaleToScreen()
{
    constexpr QSizeF room(1100, 620);
    const auto screen = m_window.screen()->size();
    theme::setScale(std::clamp(std::min(screen.width() / room.width(), screen.height() / room.height()), 1.3, 3.0));
}

} // namespace lockscope::ui
