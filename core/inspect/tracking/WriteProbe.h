#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

/// Finds out whether the server is holding back writes, as `CLIENT PAUSE WRITE` and a failover do. Reads go on then, so
/// every holder would seem to have stopped renewing.
///
/// It counts a HyperLogLog that does not exist, which changes nothing, but which such a server holds back as well.
/// That blocks a connection, so it has one of its own, opened when a renewal is first late or a client blocked.
class WriteProbe {
public:
    /// The scope must be drained before this is destroyed.
    WriteProbe(Scheduler& scheduler, const redis::Server& server, Scope& scope);

    /// Asks the node of this lock, unless a question is open. A usual answer takes less than `patience`.
    void ask(const QByteArray& name, Duration patience);
    [[nodiscard]] bool isUnanswered() const { return m_isUnanswered; }
    /// Whether no answer has come for some seconds, though the server answers reads.
    [[nodiscard]] bool isHeldBack() const { return m_unansweredSince && now() - *m_unansweredSince > 2s; }
    /// Whether an answer has taken long since the last call.
    [[nodiscard]] bool takePause() { return std::exchange(m_wasPaused, false); }
    void breakOff() { m_client->link().cut(); }

private:
    Task<> awaitAnswer(QByteArray name, Duration patience);

    std::unique_ptr<redis::Client> m_client;
    Scope& m_scope;
    std::optional<TimePoint> m_unansweredSince;
    bool m_isAllowed = true;
    bool m_isUnanswered = false;
    bool m_wasPaused = false;
};

} // namespace lockscope::inspect
