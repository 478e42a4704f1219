#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/inspect/LockHistory.h"
#include "lockscope/redis/Client.h"

#include <QSet>

namespace lockscope::inspect {

/// Settles LockHistory::mayBeRetaken(), for one lock at a time. A thread that unlocks and locks again leaves the key
/// missing for a round trip each time, so this asks for it every millisecond, for two seconds.
class RetakeProbe {
public:
    /// Gets a lock that was found missing.
    using Handler = std::function<void(LockState look)>;

    /// The scope must be drained before this or the client is destroyed.
    RetakeProbe(redis::Client& client, Scope& scope, Handler onMissing);

    [[nodiscard]] bool isReady() const { return now() >= m_readyAt; }
    void start(const LockHistory& suspect);

    /// Whether this hold was never missing. Where unlocks are heard, that goes for all of its client's locks: only a
    /// Redisson whose every unlock is heard renews so often.
    [[nodiscard]] bool vouchesFor(const LockHistory& history, bool hearsUnlocks) const;

private:
    Task<> sample(QByteArray name, QByteArray client, TimePoint heldSince);

    redis::Client& m_client;
    Scope& m_scope;
    Handler m_onMissing;
    TimePoint m_readyAt;
    std::pair<QByteArray, TimePoint> m_lastVouchedHold;
    QSet<QByteArray> m_quickClients;
};

} // namespace lockscope::inspect
