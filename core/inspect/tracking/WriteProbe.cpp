#include "lockscope/inspect/tracking/WriteProbe.h"

#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

WriteProbe::WriteProbe(Scheduler& scheduler, const redis::Server& server, Scope& scope)
    : m_client(redis::Client::create(scheduler, {.server = server, .access = redis::Access::ReadOnly}))
    , m_scope(scope)
{
}

void WriteProbe::ask(const QByteArray& name, Duration patience)
{
    if (m_isAllowed && !m_isUnanswered)
        m_scope.spawn(awaitAnswer(name, patience));
}

Task<> WriteProbe::awaitAnswer(QByteArray name, Duration patience)
{
    m_isUnanswered = true;
    // Connecting is not part of the time. A channel's name is in the lock's slot, and is no key.
    const auto connected = co_await m_client->sendFor(name, redis::Command("PING"));
    const auto askedAt = now();
    m_unansweredSince = connected ? m_unansweredSince.value_or(askedAt) : std::optional<TimePoint>();
    if (connected) {
        const auto answer = co_await m_client->send(redis::Command("PFCOUNT", keys::channel(name)));
        m_isAllowed = answer || answer.error().code != ErrorCode::Denied;
        if (answer || now() - askedAt < 1s)
            m_unansweredSince.reset();
    }
    m_wasPaused = m_wasPaused || now() - askedAt > patience;
    m_isUnanswered = false;
}

} // namespace lockscope::inspect
