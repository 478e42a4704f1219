#include "lockscope/inspect/ClientReleaser.h"

namespace lockscope::inspect {

ClientReleaser::ClientReleaser(const redis::Server& server, ClientReleasePlan plan,
                               std::shared_ptr<const ClientWatch> watch, const QString& reason, QObject* parent)
    : QObject(parent)
    , m_scope(m_clock)
{
    m_scope.spawn(
        carryOut({.server = server}, {.plan = std::move(plan),
                                      .watch = std::move(watch),
                                      .reason = reason,
                                      .onAttempt = [this](const AuditEntry& attempt) { Q_EMIT attempted(attempt); },
                                      .stop = m_scope.stopToken()}));
}

ClientReleaser::~ClientReleaser()
{
    blockSignals(true);
    m_scope.join();
}

Task<> ClientReleaser::carryOut(redis::ClientOptions connection, ClientReleaseRequest request)
{
    // Even a refusal must wait until the caller has connected to the signals.
    co_await sleepFor(m_clock, 1ms);
    const auto outcome = co_await releaseClient(m_clock, std::move(connection), std::move(request));
    Q_EMIT finished(outcome ? std::nullopt : std::optional(outcome.error()));
}

} // namespace lockscope::inspect
