#include "ui/session/Session.h"

#include "lockscope/connections/ReadOnly.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/history/Hosts.h"
#include "ui/session/SampleSandbox.h"

#include <QFileInfo>

namespace lockscope::ui {

namespace {

constexpr Duration shortestFrame = 250ms;
/// A server that hangs sends no snapshot to say so.
constexpr Milliseconds longestSilence = 1100ms;

} // namespace

Session::Session()
    : m_historyFile(inspect::HistoryStore::defaultPath())
{
    m_nextAnnouncement.callOnTimeout(this, &Session::announce);
    connect(&m_playback, &Playback::moved, this, &Session::announce);
    m_background.run(
        this, [] { return inspect::RuleTable::load(); },
        [this](const Result<inspect::RuleTable>& formats) {
            if (formats)
                setFormats(*formats);
            else
                m_formatsProblem = tr("Only the built-in lock rules are in use. %1").arg(formats.error().message);
        });
    m_background.run(
        this,
        [] {
            QStringList problems;
            const auto clientNames = inspect::loadClientNames(problems);
            return std::pair(clientNames, problems);
        },
        [this](const std::pair<inspect::ClientNames, QStringList>& loaded) {
            setClientNames(loaded.first);
            m_clientNamesProblem = loaded.second.join(u'\n');
            announce();
        });
}

Session::~Session() = default;

void Session::close()
{
    m_sandboxKind.reset();
    watch(std::nullopt);
    m_watchList.clear();
    // A release may still need its sandbox.
    m_background.finish();
    // An inspector ends in the pool, and stores its last events then, perhaps in the folder that is about to go.
    QThreadPool::globalInstance()->waitForDone();
    m_sandboxes.clear();
    m_background.finish();
}

void Session::connectTo(const connections::Connection& connection)
{
    m_sandboxKind.reset();
    m_historyFile = inspect::HistoryStore::defaultPath();
    watch(connection);
    checkReadOnly();
}

void Session::checkReadOnly()
{
    if (!m_readOnlyUnknown)
        m_readOnlyUnknown = Error{ErrorCode::Cancelled, tr("Finding out whether this server is saved as read-only…")};
    auto& check = m_readOnlyCheck.emplace(m_background);
    check.start(withSavedLock(check.scheduler(), m_connection, check.stopToken()),
                [this](const Result<connections::Connection>& checked) {
                    m_readOnlyCheck.reset();
                    m_readOnlyUnknown = checked ? std::nullopt : std::optional(checked.error());
                    if (checked)
                        m_connection = *checked;
                    Q_EMIT changed();
                });
}

void Session::visit(const connections::Connection& connection)
{
    m_sandboxKind.reset();
    useTemporaryHistory();
    watch(connection);
}

void Session::useTemporaryHistory()
{
    if (!m_temporaryFiles)
        m_temporaryFiles.emplace();
    m_historyFile = m_temporaryFiles->filePath("history.sqlite");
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
        sandbox = makeClosing<SampleSandbox>(m_background, kind);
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
    useTemporaryHistory();
    watch(connections::Connection{
        .server = sandbox().server(), .label = tr("Sandbox"), .colour = connections::Colour::Green});
}

void Session::watch(const std::optional<connections::Connection>& connection, const std::optional<Error>& error)
{
    m_isDisposable = m_changesAllowed = false;
    m_readOnlyUnknown.reset();
    m_readOnlyCheck.reset();
    m_error = error;
    leaveInspector();
    m_background.stopListening();
    m_connection = connection.value_or(connections::Connection());
    QString recording;
    if (connection) {
        recording = recordingPathOf(m_connection);
        if (isThrowaway()) {
            recording = m_temporaryFiles->filePath(QFileInfo(recording).fileName());
            m_inspector = std::make_shared<inspect::Inspector>(inspect::WatchOptions{.server = m_connection.server,
                                                                                     .historyFile = m_historyFile,
                                                                                     .formats = m_formats},
                                                               recording);
        } else {
            m_inspector = m_watchList.inspectorFor(m_connection);
        }
        connect(m_inspector.get(), &inspect::Inspector::snapshotTaken, this, &Session::takeSnapshot);
        m_inspector->setIdle(m_isIdle);
    }
    // It would announce the new server's locks before the pages know of that server.
    {
        const QSignalBlocker quiet(this);
        m_playback.setOwnRecording(recording);
    }
    Q_EMIT serverChanged();
    Q_EMIT changesWithdrawn();
    Q_EMIT changed();
}

/// It may go on in the watch list.
void Session::leaveInspector()
{
    if (const auto left = std::exchange(m_inspector, nullptr); left && left.use_count() > 1) {
        left->disconnect(this);
        left->setFocus({});
        left->setInView({});
        left->setIdle(true);
        if (left->snapshot()->status.scan.phase == inspect::ScanPhase::Stopped)
            left->startScan();
    }
}

bool Session::isThrowaway() const
{
    return m_historyFile != inspect::HistoryStore::defaultPath();
}

void Session::takeSnapshot(const inspect::SnapshotPointer& snapshot)
{
    // The check fails while the server is away.
    if (m_readOnlyUnknown && !m_readOnlyCheck && health() == Health::Live
        && std::get<Health>(m_urgentState) != Health::Live)
        checkReadOnly();
    const auto& focus = snapshot->focus;
    const bool isAnswered = focus && (focus->lock || focus->problem);
    const UrgentState state{health(), snapshot->locks.empty(), isAnswered ? std::optional(focus->name) : std::nullopt};
    const auto rest = m_announcedAt + shortestFrame - now();
    if (std::exchange(m_urgentState, state) != state || rest <= 0ms)
        announce();
    else
        m_nextAnnouncement.start(std::chrono::ceil<Milliseconds>(rest));
}

void Session::announce()
{
    m_announcedAt = now();
    if (m_inspector)
        m_nextAnnouncement.start(longestSilence);
    else
        m_nextAnnouncement.stop();
    Q_EMIT refreshed();
}

void Session::setIdle(bool isIdle)
{
    m_isIdle = isIdle;
    if (m_inspector)
        m_inspector->setIdle(isIdle);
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

QString Session::shownServer() const
{
    if (const auto& index = m_playback.index(); m_playback.isFile())
        return index && *index ? (*index)->server : QString();
    return m_inspector ? m_inspector->server().label() : QString();
}

void Session::keepWatching(const connections::Connection& saved)
{
    if (m_inspector && !isThrowaway() && m_connection.label == saved.label && isSameServer(m_connection, saved))
        m_watchList.add(m_connection, m_inspector);
    else
        m_watchList.add(saved);
}

void Session::setClientNames(const inspect::ClientNames& clientNames)
{
    m_clientNames = clientNames;
    m_clientNamesProblem.clear();
    Q_EMIT clientNamesChanged();
}

void Session::addHosts(const inspect::Hosts& found, bool areLasting)
{
    auto hosts = m_clientNames.hosts();
    hosts.insert(found);
    m_clientNames = {m_clientNames.nicknames(), hosts};
    Q_EMIT clientNamesChanged();
    if (!areLasting)
        return;
    m_background.run(
        this, [found] { return inspect::HostFile().remember(found); },
        [this](const Result<inspect::Hosts>& remembered) {
            if (!remembered)
                m_clientNamesProblem = remembered.error().message;
        });
}

void Session::setFormats(const inspect::RuleTable& formats)
{
    m_formats = formats;
    m_formatsProblem.clear();
    m_watchList.setFormats(formats);
    if (m_inspector.use_count() == 1)
        m_inspector->setFormats(formats);
}

QStringList Session::fileProblems() const
{
    QStringList problems = {m_formatsProblem, m_clientNamesProblem};
    problems.removeAll(QString());
    return problems;
}

std::optional<Error> Session::obstacleToChanges() const
{
    const auto allowed = connections::serverFor(m_connection, redis::Access::ReadWrite);
    return allowed ? m_readOnlyUnknown : allowed.error();
}

void Session::markDisposable()
{
    if (!canAllowChanges())
        return;
    m_isDisposable = m_changesAllowed = true;
    Q_EMIT changed();
}

std::optional<redis::Server> Session::disposableServer() const
{
    return m_isDisposable ? server() : std::nullopt;
}

void Session::allowChanges(bool allowed)
{
    if (!canAllowChanges() || allowed == m_changesAllowed)
        return;
    m_changesAllowed = allowed;
    m_isDisposable = false;
    if (!allowed)
        Q_EMIT changesWithdrawn();
    Q_EMIT changed();
}

void Session::noteRelease()
{
    if (!isThrowaway() && !m_isDisposable && std::exchange(m_changesAllowed, false))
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
