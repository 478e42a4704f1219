#pragma once

#include "lockscope/inspect/Inspector.h"
#include "lockscope/sandbox/Sandbox.h"

namespace lockscope::load {
class Samples;
}

namespace lockscope::ui {

/// What all pages share: the server in view, what is known of it, and whether it may be changed.
/// It must outlive the pages, so that a run can clean up before the sandbox ends.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    /// Each of these starts read-only.
    void connectTo(const redis::Server& server);
    /// Starts the sandbox and its sample locks, unless they are running.
    void connectToSandbox();
    /// Leaves the session with no server, for this reason.
    void failToConnect(const Error& error);

    /// Nothing while there is no connection, and while the sandbox starts.
    [[nodiscard]] std::optional<redis::Server> server() const;
    /// Whether the sandbox is what was last asked for.
    [[nodiscard]] bool isSandbox() const { return m_isSandbox; }
    [[nodiscard]] const Sandbox& sandbox() const { return m_sandbox; }

    void allowChanges(bool allowed);
    [[nodiscard]] bool changesAllowed() const { return m_changesAllowed; }

    /// Null whenever server() is empty.
    [[nodiscard]] inspect::Inspector* inspector() const { return m_inspector.get(); }
    /// Never null.
    [[nodiscard]] inspect::SnapshotPointer snapshot() const;

    enum class Health { Disconnected, Connecting, Live, Stale };
    [[nodiscard]] Health health() const;
    /// Why it is disconnected or stale, if that is known.
    [[nodiscard]] std::optional<Error> error() const;

Q_SIGNALS:
    /// The server is another, or none. It comes before changed().
    void serverChanged();
    /// The server, or whether changes are allowed.
    void changed();
    void snapshotTaken();
    void auditRead(const lockscope::Result<QList<lockscope::inspect::AuditEntry>>& entries);

private:
    Task<> startSandbox();
    void watch(const Result<std::optional<redis::Server>>& server);

    Sandbox m_sandbox;
    std::unique_ptr<load::Samples> m_samples;
    std::unique_ptr<inspect::Inspector> m_inspector;
    std::optional<Error> m_error;
    bool m_isSandbox = false;
    bool m_sandboxIsStarting = false;
    bool m_changesAllowed = false;
    Clock m_clock;
    Scope m_scope;
};

} // namespace lockscope::ui
