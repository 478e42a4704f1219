#include "ui/session/Session.h"

#include "lockscope/inspect/store/HistoryStore.h"
#include "ui/session/SampleSandbox.h"

namespace lockscope::ui {

Session::Session()
{
    m_errands.run(
        this, [] { return inspect::RuleTable::load(); },
        [this](const Result<inspect::RuleTable>& formats) {
            if (formats)
                setFormats(*formats);
            else
                m_formatsProblem = tr("Only the built-in lock rules are in use. %1").arg(formats.error().message);
        });
    m_errands.run(
        this, [] { return inspect::NicknameFile().load(); },
        [this](const Result<inspect::Nicknames>& nicknames) {
            if (nicknames)
                setNicknames(*nicknames);
            else
                m_nicknamesProblem = nicknames.error().message;
        });
}

Session::~Session()
{
    // Ending one sandbox may run the event loop, in which another may report that it has started.
    m_sandboxKind.reset();
}

void Session::connectTo(const connections::Connection& connection)
{
    m_sandboxKind.reset();
    watch(connection);
}

void Session::failToConnect(const Error& error)
{
    m_sandboxKind.reset();
    watch(std::nullopt, error);
}

void Session::connectToSandboxOf(Deployment::Kind kind)
{
    auto& sandbox = m_sandboxes[kind];
    if (!sandbox || !(sandbox->isStarting() || sandbox->isUp())) {
        sandbox = std::make_unique<SampleSandbox>(kind);
        connect(sandbox.get(), &SampleSandbox::started, this, [this, kind](const std::optional<Error>& error) {
            // The user may have chosen another server meanwhile.
            if (m_sandboxKind != kind)
                return;
            if (error)
                watch(std::nullopt, error);
            else
                watchSandbox();
        });
    }
    m_sandboxKind = kind;
    if (sandbox->isUp())
        watchSandbox();
    else
        watch(std::nullopt);
}

const Deployment& Session::sandbox() const
{
    return m_sandboxes.at(*m_sandboxKind)->deployment();
}

bool Session::sandboxIsDown() const
{
    return isSandbox() && !m_sandboxes.at(*m_sandboxKind)->isStarting() && !m_sandboxes.at(*m_sandboxKind)->isUp();
}

void Session::watchSandbox()
{
    watch(connections::Connection{
        .server = sandbox().server(), .label = tr("Sandbox"), .colour = connections::Colour::Green});
}

void Session::watch(const std::optional<connections::Connection>& connection, const std::optional<Error>& error)
{
    m_changesAllowed = false;
    m_error = error;
    m_inspector.reset();
    m_connection = connection.value_or(connections::Connection());
    if (connection) {
        m_inspector = std::make_unique<inspect::Inspector>(inspect::WatchOptions{
            .server = m_connection.server, .historyFile = inspect::HistoryStore::defaultPath(), .formats = m_formats});
        connect(m_inspector.get(), &inspect::Inspector::snapshotTaken, this, &Session::snapshotTaken);
    }
    Q_EMIT serverChanged();
    Q_EMIT changed();
}

std::optional<redis::Server> Session::server() const
{
    return m_inspector ? std::optional(m_inspector->server()) : std::nullopt;
}

QString Session::place() const
{
    const auto address = m_connection.server.label();
    return m_connection.label.isEmpty() ? address : tr("%1 (%2)").arg(m_connection.label, address);
}

bool Session::isViewing(const QString& label) const
{
    return m_inspector && m_inspector->server().label() == label;
}

void Session::setNicknames(const inspect::Nicknames& nicknames)
{
    m_nicknames = nicknames;
    m_nicknamesProblem.clear();
    Q_EMIT nicknamesChanged();
}

void Session::setFormats(const inspect::RuleTable& formats)
{
    m_formats = formats;
    m_formatsProblem.clear();
    if (m_inspector)
        m_inspector->setFormats(formats);
}

QStringList Session::fileProblems() const
{
    QStringList problems = {m_formatsProblem, m_nicknamesProblem};
    problems.removeAll(QString());
    return problems;
}

bool Session::canAllowChanges() const
{
    return m_inspector && connections::serverFor(m_connection, redis::Access::ReadWrite).has_value();
}

void Session::allowChanges(bool allowed)
{
    if (!canAllowChanges() || allowed == m_changesAllowed)
        return;
    m_changesAllowed = allowed;
    Q_EMIT changed();
}

inspect::SnapshotPointer Session::snapshot() const
{
    return m_inspector ? m_inspector->snapshot() : std::make_shared<inspect::Snapshot>();
}

Session::Health Session::health() const
{
    if (!m_inspector)
        return isSandbox() && !m_error ? Health::Connecting : Health::Disconnected;

    const auto& status = m_inspector->snapshot()->status;
    if (!status.refreshedAt)
        return status.error ? Health::Disconnected : Health::Connecting;
    return status.isStaleAt(now()) ? Health::Stale : Health::Live;
}

std::optional<Error> Session::error() const
{
    return m_inspector ? m_inspector->snapshot()->status.error : m_error;
}

} // namespace lockscope::ui
