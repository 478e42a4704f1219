#include "ui/lessons/LocksVisit.h"

#include "ui/session/Session.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

LocksVisit::LocksVisit(Session& session, QWidget* page)
    : QObject(page)
    , m_session(session)
    , m_page(page)
{
    // Whoever picks another server meanwhile wants to stay there.
    connect(&session, &Session::serverChanged, this, [this] { m_goBack = nullptr; });
}

void LocksVisit::begin(const redis::Server& server, const QByteArray& prefix)
{
    const bool isInUse = m_session.server() && (!m_session.isSandbox() || m_session.changesAllowed());
    if (!isInUse || m_session.isViewing(server.label())) {
        go(server, prefix);
        return;
    }

    auto* dialog = new ConfirmDialog(tr("Leave the server in view?"), tr("Show the lesson's keys"), m_page);
    dialog->addNote(makeParagraph(tr("The lesson's keys are on a sandbox of their own. To show them, lockscope stops "
                                     "watching the server in view, and stops any load test on it. When the lesson is "
                                     "closed, it connects to that server again, read-only.")));
    connect(dialog, &QDialog::accepted, this, [this, server, prefix] { go(server, prefix); });
    dialog->open();
}

void LocksVisit::go(const redis::Server& server, const QByteArray& prefix)
{
    if (!m_session.isViewing(server.label())) {
        std::function<void()> goBack = [this] { m_session.connectToSandbox(); };
        if (m_session.isSandbox())
            goBack = [this, kind = m_session.sandbox().kind()] { m_session.connectToSandboxOf(kind); };
        else if (m_session.server())
            goBack = [this, connection = m_session.connection()] { m_session.connectTo(connection); };
        m_session.visit({.server = server, .label = tr("Lesson"), .colour = connections::Colour::Green});
        m_goBack = std::move(goBack);
    }
    m_hasBegun = true;
    Q_EMIT began(prefix);
}

void LocksVisit::end()
{
    if (const auto goBack = std::exchange(m_goBack, nullptr))
        goBack();
    if (std::exchange(m_hasBegun, false))
        Q_EMIT ended();
}

} // namespace lockscope::ui
