#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/redis/Client.h"

#include <QSet>

namespace lockscope::inspect {

/// Resolves LockHistory::mayBeRetaken() and mayBeReentered(), for a few locks at a time. A thread that unlocks and
/// locks again leaves the key missing for a round trip each time, so this asks for it every millisecond, for two
/// seconds.
class RetakeProbe {
public:
    /// Gets a lock that was found missing.
    using MissingHandler = std::function<void(LockState sample)>;

    /// The scope must be drained before this or the client is destroyed.
    RetakeProbe(redis::Client& client, Scope& scope, MissingHandler onMissing);

    /// Starts probes of those that are due. Call it in each round.
    void examine(std::vector<LockPointer> locks);

    /// Whether this hold was never missing. With unlock notifications, that covers all of its client's locks: only
    /// Redisson versions that notify every unlock renew so often.
    [[nodiscard]] bool confirmsRenewals(const LockHistory& history, bool receivesUnlocks) const;
    /// Whether its count was seen above 1 since the last call.
    [[nodiscard]] bool takeReentry(const QByteArray& name) { return m_reentered.remove(name); }

private:
    enum class ProbeResult { Held, Missing, Reentered, Failed };

    /// Of an answer to HSCAN or PTTL.
    static ProbeResult resultIn(const Result<redis::Reply>& reply);
    Task<> probe(LockHistory history);

    redis::Client& m_client;
    Scope& m_scope;
    MissingHandler m_onMissing;
    int m_underWay = 0;
    /// When each that was examined lately may be again.
    QHash<QByteArray, TimePoint> m_dueAt;
    /// When the holds began that have just passed, by name.
    QHash<QByteArray, TimePoint> m_confirmed;
    QSet<QByteArray> m_quickClients;
    QSet<QByteArray> m_reentered;
};

} // namespace lockscope::inspect
