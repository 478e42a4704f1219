#include "ui/locks/dialogs/NicknameDialog.h"

#include "lockscope/inspect/history/Nicknames.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QLineEdit>

namespace lockscope::ui {

NicknameDialog::NicknameDialog(Session& session, QByteArray client, QWidget* parent)
    : ConfirmDialog(tr("What is this client called?"), tr("Save"), parent)
    , m_session(session)
    , m_client(std::move(client))
    , m_nickname(named("nickname", new QLineEdit(session.clientNames().nicknames().value(m_client))))
    , m_problem(named("problem", new MessageBar))
{
    markHarmless();
    addFact(tr("Client"), shownName(m_client), TextStyle::Code);
    addField(tr("&Nickname"), m_nickname);
    addNote(makeParagraph(tr("It is kept on this machine. A Redisson client gets a new id at each start, so the "
                             "nickname lasts as long as the process."),
                          Tone::Muted));
    addNote(m_problem);
    m_nickname->setPlaceholderText(tr("Such as billing-2. Leave it empty for none."));
    m_nickname->setMaxLength(inspect::NicknameFile::longestNickname);
    m_nickname->setFocus();
    m_nickname->selectAll();
}

void NicknameDialog::accept()
{
    setWaiting(true);
    m_session.background().run(
        this,
        [client = m_client, nickname = m_nickname->text()] { return inspect::NicknameFile().set(client, nickname); },
        [this](const Result<inspect::Nicknames>& nicknames) {
            setWaiting(false);
            if (!nicknames)
                return m_problem->say(Tone::Danger, nicknames.error().message);
            m_session.setClientNames({*nicknames, m_session.clientNames().hosts()});
            ConfirmDialog::accept();
        });
}

} // namespace lockscope::ui
