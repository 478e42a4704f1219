#include "ui/shell/ConnectDialog.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace lockscope::ui {

ConnectDialog::ConnectDialog(const QString& url, const QString& user, QWidget* parent)
    : QDialog(parent)
    , m_url(named("url", new QLineEdit(url)))
    , m_user(named("user", new QLineEdit(user)))
    , m_password(named("password", new QLineEdit))
    , m_problem(named("problem", new MessageBar))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connect"));
    m_url->setPlaceholderText(QStringLiteral("redis://host:6379/0"));
    m_user->setPlaceholderText(tr("Optional"));
    m_password->setPlaceholderText(tr("Optional. It is never saved."));
    m_password->setEchoMode(QLineEdit::Password);

    auto* fields = makeLayout<QFormLayout>();
    fields->setHorizontalSpacing(2 * theme::gap);
    fields->addRow(tr("&URL"), m_url);
    fields->addRow(tr("Us&er"), m_user);
    fields->addRow(tr("&Password"), m_password);

    auto* buttons = new QDialogButtonBox;
    auto* confirm = named("connect", buttons->addButton(tr("Connect"), QDialogButtonBox::AcceptRole));
    auto* sandbox = named("useSandbox", buttons->addButton(tr("Use the sandbox"), QDialogButtonBox::ResetRole));
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    setTone(confirm, Tone::Accent);

    auto* column = makeLayout<QVBoxLayout>(this, 3 * theme::gap, 2 * theme::gap);
    column->addWidget(makeLabel(tr("Connect to a Redis server"), TextStyle::Heading));
    column->addWidget(makeParagraph(tr("The connection is read-only until you allow changes."), Tone::Muted));
    column->addWidget(m_problem);
    column->addLayout(fields);
    column->addWidget(buttons);
    column->addStrut(fontMetrics().averageCharWidth() * 64);
    column->setSizeConstraint(QLayout::SetFixedSize);
    confirm->setDefault(true);
    m_url->setFocus();
    m_url->selectAll();

    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(sandbox, &QPushButton::clicked, this, [this] {
        Q_EMIT sandboxChosen();
        QDialog::accept();
    });
}

void ConnectDialog::accept()
{
    auto server = redis::Server::fromUrl(m_url->text());
    if (!server) {
        m_problem->say(Tone::Danger, server.error().message);
        m_url->setFocus();
        return;
    }
    // A URL with credentials is complete: the user that is left from the last server does not belong to it.
    if (server->user.isEmpty() && (server->password.isEmpty() || m_user->isModified()))
        server->user = m_user->text().trimmed().toUtf8();
    if (!m_password->text().isEmpty())
        server->password = m_password->text().toUtf8();
    Q_EMIT serverChosen(*server);
    QDialog::accept();
}

} // namespace lockscope::ui
