#pragma once

#include "lockscope/inspect/ClientRelease.h"

namespace lockscope::inspect {

/// Runs releaseClient() for a window: it starts at once, on the thread that made it, and never blocks that.
class ClientReleaser : public QObject {
    Q_OBJECT

public:
    ClientReleaser(const redis::Server& server, ClientReleasePlan plan, std::shared_ptr<const ClientWatch> watch,
                   const QString& reason, QObject* parent = nullptr);
    /// Stops, and sees the step that is under way to its end in a nested event loop. Wait for finished() to avoid that.
    ~ClientReleaser() override;

    void stop() { m_scope.stop(); }

Q_SIGNALS:
    /// In the order of the steps. No slot of either signal may destroy the releaser, except through deleteLater().
    void attempted(const lockscope::inspect::AuditEntry& attempt);
    /// With what ended it early, if anything did.
    void finished(const std::optional<lockscope::Error>& error);

private:
    Task<> carryOut(redis::ClientOptions connection, ClientReleaseRequest request);

    Clock m_clock;
    Scope m_scope;
};

} // namespace lockscope::inspect
