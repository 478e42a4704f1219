#include "ui/connect/ConnectionForm.h"

#include "ui/connect/Colours.h"
#include "ui/connect/PasswordField.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>

namespace lockscope::ui {

using connections::Colour;

ConnectionForm::ConnectionForm()
    : m_grid(makeLayout<QGridLayout>(this))
    , m_url(makeField("url", tr("redis://host:6379/0, redis+sentinel://host:26379/master or unix:///path")))
    , m_user(makeField("user", QStringLiteral("default")))
    , m_password(new PasswordField("password"))
    , m_passwordCommand(makeField("passwordCommand", tr("Prints the password or token, and is run at each login")))
    , m_sentinelUser(makeField("sentinelUser", tr("If it differs")))
    , m_sentinelPassword(new PasswordField("sentinelPassword"))
    , m_tls(named("tls", new QCheckBox(tr("Use T&LS, and verify the server"))))
    , m_caFile(makeFileField("cacert", tr("The system's")))
    , m_serverName(makeField("sni", tr("Each node's own host")))
    , m_certificate(makeFileField("cert", tr("None")))
    , m_key(makeFileField("key", tr("In the certificate's file")))
    , m_pin(makeField("pin", tr("SHA-256 fingerprint of the one certificate to trust")))
    , m_addressMap(makeField("map", tr("Announced=reachable, as in 10.0.0.4:6379=127.0.0.1:7000, …")))
    , m_sshHost(makeField("ssh", tr("user@bastion")))
    , m_socks(makeField("socks", tr("host:port")))
    , m_label(makeField("label", tr("To save it under")))
    , m_colour(named("colour", new QComboBox))
    , m_locked(named("locked", new QCheckBox(tr("Lock to &read-only"))))
{
    for (const auto& [colour, title] : {std::pair(Colour::Blue, tr("Blue")),
                                        {Colour::Green, tr("Green")},
                                        {Colour::Amber, tr("Amber")},
                                        {Colour::Red, tr("Red")}})
        m_colour->addItem(theme::icon("server", toneOf(colour)), title);
    m_locked->setToolTip(plainToolTip(tr("Refuse releases, exec and load tests, here and on the command line.")));
    m_addressMap->setToolTip(
        plainToolTip(tr("Where to reach nodes that announce other addresses, as behind NAT or kubectl port-forward.")));
    layOut();

    for (const auto* field : {m_url, m_passwordCommand})
        connect(field, &QLineEdit::textChanged, this, &ConnectionForm::enableFields);
    connect(m_url, &QLineEdit::editingFinished, this, &ConnectionForm::takeCredentialsFromUrl);
    connect(m_tls, &QCheckBox::clicked, this, &ConnectionForm::switchTls);
    for (const auto* field : {m_password, m_sentinelPassword})
        connect(field, &PasswordField::changed, this, &ConnectionForm::changed);
    enableFields();
}

void ConnectionForm::layOut()
{
    m_grid->setColumnStretch(1, 2);
    m_grid->setColumnStretch(3, 3);
    addField(0, tr("&URL"), m_url, 3);
    addField(0, tr("Us&er"), m_user);
    addField(2, tr("&Password"), m_password);
    addField(0, tr("Password &command"), m_passwordCommand, 3);
    addField(0, tr("Sentinel user"), m_sentinelUser);
    addField(2, tr("Sentinel password"), m_sentinelPassword);
    addRule();
    m_grid->addWidget(m_tls, m_grid->rowCount(), 1, 1, 3);
    addField(0, tr("C&A file"), m_caFile);
    addField(2, tr("Server na&me"), m_serverName);
    addField(0, tr("Certi&ficate"), m_certificate);
    addField(2, tr("Private &key"), m_key);
    addField(0, tr("Pi&nned certificate"), m_pin, 3);
    addRule();
    addField(0, tr("SSH &host"), m_sshHost);
    addField(2, tr("SOCKS5 pro&xy"), m_socks);
    addField(0, tr("Address map"), m_addressMap, 3);
    addRule();
    addField(0, tr("La&bel"), m_label);

    auto* marks = new QWidget;
    auto* row = makeLayout<QHBoxLayout>(marks, 0, 2 * theme::gap);
    row->addWidget(m_colour, 1);
    row->addWidget(m_locked);
    marks->setFocusProxy(m_colour);
    addField(2, tr("C&olour"), marks);
}

QLineEdit* ConnectionForm::makeField(const char* name, const QString& hint) const
{
    auto* field = named(name, new QLineEdit);
    field->setPlaceholderText(hint);
    connect(field, &QLineEdit::textChanged, this, &ConnectionForm::changed);
    return field;
}

QLineEdit* ConnectionForm::makeFileField(const char* name, const QString& hint)
{
    auto* field = makeField(name, hint);
    auto* browse = field->addAction(theme::icon("open"), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a PEM file"));
    connect(browse, &QAction::triggered, this, [this, field, title = browse->text()] {
        chooseFileToOpen(this, title, {tr("Certificates and keys"), {"pem", "crt", "cer", "key"}}, field->text(),
                         [field](const QString& path) { field->setText(path); });
    });
    return field;
}

/// The first column starts a row.
void ConnectionForm::addField(int column, const QString& title, QWidget* field, int span)
{
    const int row = m_grid->rowCount() - (column == 0 ? 0 : 1);
    auto* label = makeLabel(title);
    label->setBuddy(field);
    // Qt passes a label's text on to its buddy only, which for these is a row of controls.
    if (auto* first = field->focusProxy())
        first->setAccessibleName(withoutAccessKey(title));
    label->setContentsMargins(column == 0 ? 0 : theme::gap, 0, 0, 0);
    m_grid->addWidget(label, row, column);
    m_grid->addWidget(field, row, column + 1, 1, span);
    m_titles[field] = label;
}

void ConnectionForm::addRule()
{
    const int row = m_grid->rowCount();
    m_grid->addWidget(makeFrame("rule"), row, 0, 1, 4);
    m_grid->setRowMinimumHeight(row, theme::gap);
}

void ConnectionForm::setConnection(const connections::Connection& connection)
{
    const auto& server = connection.server;
    const auto tls = server.tls.value_or(redis::Tls());
    m_caFile->setText(tls.caFile);
    m_serverName->setText(tls.serverName);
    m_certificate->setText(tls.certificateFile);
    m_key->setText(tls.keyFile);
    m_pin->setText(tls.pin);
    m_pin->setCursorPosition(0);
    m_sshHost->setText(connection.sshHost);
    m_socks->setText(server.proxy && !connection.tunnel ? server.proxy->label() : QString());
    m_label->setText(connection.label);
    m_colour->setCurrentIndex(static_cast<int>(connection.colour));
    m_locked->setChecked(connection.isLocked);
    m_hasNameMapper = connection.hasNameMapper;
    m_password->reset({}, connection.passwordSource);
    m_sentinelPassword->reset({}, connection.sentinelPasswordSource);
    setServer(server);
}

void ConnectionForm::setServer(const redis::Server& server)
{
    const auto sentinel = server.sentinel.value_or(redis::Sentinel());
    m_user->setText(QString::fromUtf8(server.user));
    m_password->setPassword(server.password);
    m_passwordCommand->setText(server.passwordCommand);
    m_passwordCommand->setCursorPosition(0);
    m_addressMap->setText(connections::addressMappingsOf(server).join(", "));
    m_addressMap->setCursorPosition(0);
    m_sentinelUser->setText(QString::fromUtf8(sentinel.user));
    m_sentinelPassword->setPassword(sentinel.password);
    showUrl(server);
}

void ConnectionForm::clearUrl()
{
    m_url->clear();
}

Result<connections::Connection> ConnectionForm::connection()
{
    takeCredentialsFromUrl();
    auto server = redis::Server::fromUrl(m_url->text());
    if (!server)
        return fail(server.error());
    const auto textOf = [](const QLineEdit* field) { return field->text().trimmed(); };
    server->user = textOf(m_user).toUtf8();
    server->passwordCommand = textOf(m_passwordCommand);
    const bool takesPassword = server->passwordCommand.isEmpty();
    server->password = takesPassword ? m_password->password() : QByteArray();
    if (server->sentinel) {
        server->sentinel->user = textOf(m_sentinelUser).toUtf8();
        server->sentinel->password = m_sentinelPassword->password();
    }
    if (!textOf(m_socks).isEmpty()) {
        const auto proxy = redis::Endpoint::parse(textOf(m_socks));
        if (!proxy)
            return fail(ErrorCode::InvalidInput, tr("SOCKS5 proxy: %1").arg(proxy.error().message));
        server->proxy = *proxy;
    }
    static const QRegularExpression separator(R"([,\s]+)");
    if (const auto added =
            connections::addAddressMappings(*server, m_addressMap->text().split(separator, Qt::SkipEmptyParts));
        !added)
        return fail(ErrorCode::InvalidInput, tr("Address map: %1").arg(added.error().message));
    const redis::Tls tls{textOf(m_caFile), textOf(m_certificate), textOf(m_key), textOf(m_serverName), textOf(m_pin)};
    if (const auto added = connections::addTlsSettings(*server, tls); !added)
        return fail(added.error());

    connections::Connection entered{.server = *server,
                                    .label = textOf(m_label),
                                    .colour = static_cast<Colour>(m_colour->currentIndex()),
                                    .isLocked = m_locked->isChecked(),
                                    .sshHost = textOf(m_sshHost),
                                    .passwordSource =
                                        takesPassword ? m_password->source() : connections::PasswordSource::None,
                                    .sentinelPasswordSource = m_sentinelPassword->source(),
                                    .hasNameMapper = m_hasNameMapper};
    return validate(entered).map([&] { return entered; });
}

void ConnectionForm::focusUrl()
{
    m_url->setFocus();
    m_url->selectAll();
}

void ConnectionForm::focusLabel()
{
    m_label->setFocus();
}

void ConnectionForm::focusPassword(connections::Secret secret)
{
    if (secret == connections::Secret::Sentinel)
        m_sentinelPassword->setFocus();
    else if (m_password->isEnabled())
        m_password->setFocus();
}

void ConnectionForm::showUrl(redis::Server server)
{
    server.user.clear();
    m_url->setText(server.urlWithoutPassword());
    m_url->setCursorPosition(0);
    enableFields();
}

void ConnectionForm::takeCredentialsFromUrl()
{
    const auto server = redis::Server::fromUrl(m_url->text());
    if (!server || (server->user + server->password).isEmpty())
        return;
    // A URL with credentials is complete: the user that is left from the last server does not belong to it.
    if (!server->user.isEmpty() || !m_user->isModified())
        m_user->setText(QString::fromUtf8(server->user));
    if (!server->password.isEmpty())
        m_password->setPassword(server->password);
    showUrl(*server);
}

void ConnectionForm::enableFields()
{
    const auto scheme = m_url->text().trimmed().section("://", 0, 0).toLower();
    const auto enable = [this](QWidget* field, bool isEnabled) {
        field->setEnabled(isEnabled);
        m_titles[field]->setEnabled(isEnabled);
    };
    m_tls->setChecked(scheme.startsWith("rediss") || scheme.startsWith("valkeys"));
    for (auto* field : tlsFields())
        enable(field, m_tls->isChecked() || !field->text().isEmpty());
    m_tls->setEnabled(scheme != "unix");
    enable(m_password, m_passwordCommand->text().trimmed().isEmpty());
    enable(m_sentinelUser, scheme.endsWith("+sentinel"));
    enable(m_sentinelPassword, scheme.endsWith("+sentinel"));
}

void ConnectionForm::switchTls(bool isOn)
{
    static const QRegularExpression scheme(R"(\A(?:(?:redis|valkey)s?(\+sentinel)?://)?)",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!isOn)
        std::ranges::for_each(tlsFields(), &QLineEdit::clear);
    const auto url = m_url->text().trimmed();
    const auto match = scheme.match(url);
    m_url->setText((isOn ? "rediss" : "redis") + match.captured(1) + "://" + url.sliced(match.capturedEnd()));
}

} // namespace lockscope::ui
