#include "ui/session/Session.h"

#include "lockscope/load/Samples.h"

namespace lockscope::ui {

Session::Session()
    : m_scope(m_clock)
{
}

Session::~Session()
{
    m_isSandbox = false;
    if (m_sandboxIsStarting)
        m_sandbox.stop();
}

void Session::connectTo(const redis::Server& server)
{
    m_isSandbox = false;
    watch(server);
}

void Session::failToConnect(const Error& error)
{
    m_isSandbox = false;
    watch(fail(error));
}

void Session::connectToSandbox()
{
    m_isSandbox = true;
    if (!m_sandboxIsStarting && m_sandbox.processId() != 0) {
        watch(m_sandbox.server());
        return;
    }
    watch(std::nullopt);
    if (!m_sandboxIsStarting)
        m_scope.spawn(startSandbox());
}

Task<> Session::startSandbox()
{
    m_sandboxIsStarting = true;
    m_samples.reset();
    const auto started = co_await m_sandbox.start();
    m_sandboxIsStarting = false;

    if (started)
        m_samples = std::make_unique<load::Samples>(m_sandbox.server());
    // The user may have chosen another server meanwhile.
    if (m_isSandbox)
        watch(started.map([this] { return std::optional(m_sandbox.server()); }));
}

void Session::watch(const Result<std::optional<redis::Server>>& server)
{
    m_changesAllowed = false;
    m_error = server ? std::nullopt : std::optional(server.error());
    m_inspector.reset();
    if (server && *server) {
        m_inspector = std::make_unique<inspect::Inspector>(inspect::WatchOptions{.server = **server});
        connect(m_inspector.get(), &inspect::Inspector::snapshotTaken, this, &Session::snapshotTaken);
        connect(m_inspector.get(), &inspect::Inspector::auditRead, this, &Session::auditRead);
    }
    Q_EMIT serverChanged();
    Q_EMIT changed();
}

std::optional<redis::Server> Session::server() const
{
    return m_inspector ? std::optional(m_inspector->server()) : std::nullopt;
}

void Session::allowChanges(bool allowed)
{
    if (!m_inspector || allowed == m_changesAllowed)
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
        return m_isSandbox && !m_error ? Health::Connecting : Health::Disconnected;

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
