#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/model/Snapshot.h"
#include "lockscope/redis/Client.h"

#include <QSet>

namespace lockscope::inspect {

/// Settles LockHistory::mayBeRetaken() and mayBeReentered(), for a few locks at a time. A thread that unlocks and locks
/// again leaves the key missing for a round trip each time, so this asks for it every millisecond, for two seconds.
class RetakeProbe {
public:
    /// Gets a lock that was found missing.
    using Handler = std::function<void(LockState look)>;

    /// The scope must be drained before this or the client is destroyed.
    RetakeProbe(redis::Client& client, Scope& scope, Handler onMissing);

    /// Starts on those whose turn it is. Call it in each round.
    void examine(std::vector<LockPointer> suspects);

    /// Whether this hold was never missing. Where unlocks are heard, that goes for all of its client's locks: only a
    /// Redisson whose every unlock is heard renews so often.
    [[nodiscard]] bool vouchesFor(const LockHistory& history, bool hearsUnlocks) const;
    /// Whether its count was seen above 1 since the last call.
    [[nodiscard]] bool takeReentry(const QByteArray& name) { return m_reentered.remove(name); }

private:
    enum class Finding { Held, Missing, Reentered, Failed };

    /// Of an answer to HSCAN or PTTL.
    static Finding findingIn(const Result<redis::Reply>& reply);
    Task<> sample(LockHistory suspect);

    redis::Client& m_client;
    Scope& m_scope;
    Handler m_onMissing;
    int m_underWay = 0;
    /// When each that was examined lately may be again.
    QHash<QByteArray, TimePoint> m_dueAt;
    /// When the holds began that have just passed, by name.
    QHash<QByteArray, TimePoint> m_vouched;
    QSet<QByteArray> m_quickClients;
    QSet<QByteArray> m_reentered;
};

} // namespace lockscope::inspect
