#include "ui/shell/ConnectionBar.h"

#include "lockscope/connections/Passwords.h"
#include "lockscope/connections/Store.h"
#include "lockscope/inspect/text/Text.h"
#include "ui/connect/Colours.h"
#include "ui/connect/ConnectDialog.h"
#include "ui/connect/DisposableDialog.h"
#include "ui/session/Session.h"
#include "ui/shell/WindowSettings.h"
#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace lockscope::ui {

namespace {

/// Without its passwords, which must not follow the user to the next server.
connections::Connection asSuggestion(connections::Connection connection)
{
    for (const auto secret : connections::allSecrets) {
        setPassword(connection, secret, {});
        if (connection.label.isEmpty())
            setSource(connection, secret, connections::PasswordSource::None);
    }
    return connection;
}

std::optional<connections::Connection> lastConnection(const WindowSettings& settings)
{
    if (const auto saved = connections::store::find(settings.value("lastLabel").toString()))
        return *saved;
    if (const auto server = redis::Server::fromUrl(settings.value("lastUrl").toString()))
        return connections::Connection{.server = *server};
    return std::nullopt;
}

} // namespace

ConnectionBar::ConnectionBar(Session& session, WindowSettings& settings)
    : m_session(session)
    , m_settings(settings)
    , m_connect(named("connectByUrl", new QAction(theme::icon("server"), tr("&Connect…"), this)))
    , m_useSandbox(named("connectToSandbox", new QAction(theme::icon("sandbox"), tr("Use the Sand&box"), this)))
    , m_useSentinelSandbox(named("connectToSentinelSandbox", new QAction(tr("Use a Sandbox with S&entinels"), this)))
    , m_useClusterSandbox(named("connectToClusterSandbox", new QAction(tr("Use a Cl&uster Sandbox"), this)))
    , m_copyCommand(named("copyCommand", new QAction(theme::icon("terminal"), tr("Copy redis-c&li Command"), this)))
    , m_allowChanges(named("allowChanges", new QAction(tr("&Allow Changes"), this)))
    , m_markDisposable(named("markDisposable", new QAction(tr("Use as a &Disposable Server…"), this)))
    , m_title(makeLabel({}, TextStyle::Heading))
    , m_copyButton(makeTextButton())
    , m_chip(named("connection", makeTextButton("chip")))
    , m_pastChip(named("past", makeTextButton("chip")))
    , m_padlock(named("padlock", makeTextButton("chip")))
    , m_problem(named("connectionProblem", new MessageBar))
{
    m_connect->setShortcut(Qt::CTRL | Qt::Key_L);
    m_useSandbox->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    m_copyCommand->setIconText(tr("Copy redis-cli command"));
    m_copyCommand->setToolTip(plainToolTip(tr("Paste it into a terminal to look at the sandbox for yourself.")));
    m_allowChanges->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    m_allowChanges->setCheckable(true);
    layOut();

    connect(m_connect, &QAction::triggered, this, &ConnectionBar::askForServer);
    connect(m_useSandbox, &QAction::triggered, &session, &Session::connectToSandbox);
    connect(m_useSentinelSandbox, &QAction::triggered, this,
            [this] { m_session.connectToSandboxOf(Deployment::Kind::Sentinel); });
    connect(m_useClusterSandbox, &QAction::triggered, this,
            [this] { m_session.connectToSandboxOf(Deployment::Kind::Cluster); });
    connect(m_allowChanges, &QAction::triggered, &session, &Session::allowChanges);
    connect(m_markDisposable, &QAction::triggered, this, [this] { askIfDisposable(m_session, this); });
    connect(m_copyCommand, &QAction::triggered, this, [this] {
        QGuiApplication::clipboard()->setText(m_session.sandbox().redisCliCommand());
        Q_EMIT noted(tr("Copied the redis-cli command, with the sandbox's password."));
    });
    connect(m_chip, &QToolButton::clicked, m_connect, &QAction::trigger);
    connect(m_pastChip, &QToolButton::clicked, &session.playback(), &Playback::goLive);
    connect(m_padlock, &QToolButton::clicked, m_allowChanges, &QAction::trigger);
}

void ConnectionBar::layOut()
{
    m_copyButton->setDefaultAction(m_copyCommand);
    m_chip->setToolTip(plainToolTip(tr("Connect to another server")));
    m_pastChip->setToolTip(plainToolTip(tr("Back to now")));

    auto* row = m_row = makeLayout<QHBoxLayout>();
    row->addWidget(m_title, 1);
    row->addWidget(m_copyButton);
    row->addWidget(m_chip);
    row->addWidget(m_pastChip);
    row->addWidget(m_padlock);

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addLayout(row);
    column->addWidget(m_problem);
}

QList<QAction*> ConnectionBar::connectActions() const
{
    return {m_connect, m_useSandbox, m_useSentinelSandbox, m_useClusterSandbox, m_copyCommand};
}

void ConnectionBar::setTitle(const QString& title)
{
    m_title->setText(title);
}

void ConnectionBar::askForServer()
{
    if (m_session.server() && !m_session.isSandbox())
        openDialog(asSuggestion(m_session.connection()));
    else
        openDialog(theme::isPresenting() ? std::nullopt : lastConnection(m_settings));
}

void ConnectionBar::connectTo(const connections::Connection& connection)
{
    const auto isLacking = [&](connections::Secret secret) { return lacks(connection, secret); };
    if (connection.sshHost.isEmpty() && std::ranges::none_of(connections::allSecrets, isLacking))
        m_session.connectTo(connection);
    else
        openDialog(connection)->accept();
}

ConnectDialog* ConnectionBar::openDialog(const std::optional<connections::Connection>& suggestion)
{
    auto* dialog = new ConnectDialog(suggestion, m_session.background(), this);
    connect(dialog, &ConnectDialog::sandboxChosen, &m_session, &Session::connectToSandbox);
    connect(dialog, &ConnectDialog::connectionChosen, this, [this](const connections::Connection& connection) {
        m_settings.setValue("lastLabel", connection.label);
        // Behind a proxy, the same URL means another server.
        m_settings.setValue("lastUrl", connection.server.proxy ? QString() : connection.server.urlWithoutPassword());
        m_session.connectTo(connection);
    });
    dialog->open();
    return dialog;
}

void ConnectionBar::addChip(QWidget* chip)
{
    m_row->insertWidget(m_row->indexOf(m_chip), chip);
}

void ConnectionBar::refresh(bool showsPast)
{
    const bool hasSandbox = m_session.isSandbox() && m_session.server();
    m_copyCommand->setEnabled(hasSandbox);
    m_copyButton->setVisible(hasSandbox && !showsPast);
    m_chip->setVisible(!showsPast);
    m_padlock->setVisible(!showsPast);
    m_pastChip->setVisible(showsPast);
    showChip();
    showPadlock();
    if (!showsPast)
        return showProblem();
    m_problem->clear();
    const auto timeMs = m_session.shown()->past->timeMs;
    QStringList words{tr("The past"),
                      fontMetrics().elidedText(m_session.shownServer(), Qt::ElideMiddle, 30 * theme::gap),
                      timeMs > 0 ? QDateTime::fromMSecsSinceEpoch(timeMs).toString("yyyy-MM-dd HH:mm:ss") : QString()};
    words.removeAll(QString());
    showMark(m_pastChip, {words.join(QStringLiteral(" · ")), "clock", Tone::Warning});
}

void ConnectionBar::showChip()
{
    const auto& connection = m_session.connection();
    const auto snapshot = m_session.snapshot();
    const auto health = m_session.health();
    if (!m_session.server()) {
        showMark(m_chip, health == Session::Health::Connecting ? Mark{tr("Sandbox · starting"), "hourglass"}
                                                               : Mark{tr("Not connected"), "server"});
        return;
    }

    const auto name = connection.label.isEmpty() ? connection.server.label() : connection.label;
    QStringList words = {fontMetrics().elidedText(name, Qt::ElideMiddle, 40 * theme::gap),
                         summaryOf(snapshot->status.nodes), connection.server.tls ? tr("TLS") : QString()};
    Mark mark{.icon = m_session.isSandbox() ? "sandbox" : "server", .tone = toneOf(connection.colour)};
    if (health == Session::Health::Connecting)
        mark = {tr("connecting"), "hourglass", Tone::Muted};
    else if (health != Session::Health::Live)
        mark = {health == Session::Health::Stale ? tr("not answering") : tr("not connected"), "error", Tone::Danger};
    else if (snapshot->status.gap())
        mark = {tr("partial"), "warning", Tone::Warning};

    words << mark.word;
    words.removeAll(QString());
    mark.word = words.join(QStringLiteral(" · "));
    // A red connection is solid red in every state, so that production is never taken for anything else.
    if (connection.colour == connections::Colour::Red)
        mark.tone = Tone::OnAccent;
    showMark(m_chip, mark);
}

void ConnectionBar::showPadlock()
{
    const bool allowed = m_session.changesAllowed();
    m_allowChanges->setChecked(allowed);
    m_allowChanges->setEnabled(m_session.canAllowChanges());
    m_markDisposable->setEnabled(m_allowChanges->isEnabled() && !m_session.isSandbox()
                                 && !m_session.disposableServer());
    m_padlock->setEnabled(m_allowChanges->isEnabled());
    if (const auto obstacle = m_session.obstacleToChanges()) {
        const bool isLocked = obstacle->code == ErrorCode::ReadOnlyClient;
        m_padlock->setToolTip(plainToolTip(obstacle->message));
        showMark(m_padlock, {isLocked ? tr("Locked to read-only") : tr("Read-only"), "locked", Tone::Text});
        return;
    }
    m_padlock->setToolTip(plainToolTip(allowed ? tr("Make the connection read-only again. This stops a load test.")
                                               : tr("Allow releases and load tests on this connection.")));
    showMark(m_padlock, allowed ? Mark{m_session.disposableServer() ? tr("Disposable") : tr("Changes allowed"),
                                       "unlocked", Tone::Warning}
                                : Mark{tr("Read-only"), "locked", Tone::Text});
}

void ConnectionBar::showProblem()
{
    const auto health = m_session.health();
    const auto error = m_session.error();
    const auto status = m_session.snapshot()->status;
    const bool lacksProgram = m_session.sandboxIsDown() && !Sandbox::findProgram();
    const auto remedy =
        m_session.sandboxIsDown() && !lacksProgram
            ? Remedy{tr("Start the sandbox"), [this] { m_session.connectToSandboxOf(m_session.sandbox().kind()); }}
            : Remedy{tr("Connect…"), [this] { askForServer(); }};

    if (health == Session::Health::Stale) {
        const auto cause = error ? error->message : tr("The server is slow to answer.");
        m_problem->say(Tone::Danger, tr("What is shown is stale. %1").arg(cause), error ? remedy : Remedy());
    } else if (error) {
        m_problem->say(lacksProgram ? Tone::Accent : Tone::Danger, error->message, remedy);
    } else if (const auto gap = status.gap()) {
        m_problem->say(Tone::Warning, tr("The list is partial. %1").arg(gap->message));
    } else if (status.scan.error) {
        m_problem->say(Tone::Warning,
                       tr("The scan failed, so new locks may be missing. %1").arg(status.scan.error->message));
    } else {
        m_problem->clear();
    }
}

} // namespace lockscope::ui
