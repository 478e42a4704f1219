#include "ui/lessons/LessonServerSwitch.h"

#include "ui/session/Session.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

LessonServerSwitch::LessonServerSwitch(Session& session, QWidget* page)
    : QObject(page)
    , m_session(session)
    , m_page(page)
{
    // If the user picks another server meanwhile, the session stays on that one.
    connect(&session, &Session::serverChanged, this, [this] { m_switchBack = nullptr; });
}

void LessonServerSwitch::begin(const redis::Server& server, const QByteArray& prefix)
{
    const bool isInUse = m_session.server() && (!m_session.isSandbox() || m_session.changesAllowed());
    if (!isInUse || m_session.isViewing(server.label())) {
        switchTo(server, prefix);
        return;
    }

    auto* dialog = new ConfirmDialog(tr("Disconnect from this server?"), tr("Show the lesson's keys"), m_page);
    dialog->addNote(makeParagraph(tr("The lesson's keys are on a sandbox of their own. To show them, lockscope stops "
                                     "watching the server in view, and stops any load test on it. When the lesson is "
                                     "closed, it connects to that server again, read-only.")));
    connect(dialog, &QDialog::accepted, this, [this, server, prefix] { switchTo(server, prefix); });
    dialog->open();
}

void LessonServerSwitch::switchTo(const redis::Server& server, const QByteArray& prefix)
{
    if (!m_session.isViewing(server.label())) {
        std::function<void()> switchBack = [this] { m_session.connectToSandbox(); };
        if (m_session.isSandbox())
            switchBack = [this, kind = m_session.sandbox().kind()] { m_session.connectToSandboxOf(kind); };
        else if (m_session.server())
            switchBack = [this, connection = m_session.connection()] { m_session.connectTo(connection); };
        m_session.visit({.server = server, .label = tr("Lesson"), .colour = connections::Colour::Green});
        m_switchBack = std::move(switchBack);
    }
    m_hasBegun = true;
    Q_EMIT began(prefix);
}

void LessonServerSwitch::end()
{
    if (const auto switchBack = std::exchange(m_switchBack, nullptr))
        switchBack();
    if (std::exchange(m_hasBegun, false))
        Q_EMIT ended();
}

} // namespace lockscope::ui
