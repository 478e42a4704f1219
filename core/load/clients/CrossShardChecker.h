#pragma once

#include "lockscope/analysis/Finding.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/load/scenario/KeySpace.h"
#include "lockscope/redis/Client.h"

#include <span>

namespace lockscope::load::engine {

class RunContext;

/// One contender's hold, as it was sent to the server.
struct CrossShardHold {
    QByteArray holder;
    std::vector<std::pair<analysis::LockId, redis::FutureReply>> entries;
};

/// Those who came into a section during one hold.
struct CrossShardOverlap {
    qint64 entries = 0;
    analysis::LockId lockId = 0;
    TimePoint firstAt;
    analysis::ContenderId first;
};

/// Checks exclusion across shards, through an expiring key for each lock that lists who is inside. It has a connection
/// of its own, which no fault and no added delay touches.
///
/// Someone who finds the section occupied leaves a note for the occupant, who reports it on leaving. So what a killed
/// shard leaves behind accuses nobody.
class CrossShardChecker {
public:
    CrossShardChecker(const RunContext& context, Scheduler& realTime);

    [[nodiscard]] static QByteArray keyOf(const QByteArray& name);

    [[nodiscard]] Future<Result<>> connect() { return m_redis->discover(); }
    /// Call it after the grant. `isCounted` says that this entry is already known to overlap.
    [[nodiscard]] std::unique_ptr<CrossShardHold> enter(std::span<const analysis::LockId> names,
                                                        analysis::ContenderId who, bool shares, bool isCounted);
    /// Await it before the release is sent.
    [[nodiscard]] Task<Result<CrossShardOverlap>> leave(std::unique_ptr<CrossShardHold> hold);
    void cutOff() { m_redis->link().cut(); }

    /// The commands that are being awaited.
    [[nodiscard]] qsizetype backlog() const { return m_backlog; }

private:
    const RunContext& m_context;
    std::unique_ptr<redis::Client> m_redis;
    qsizetype m_backlog = 0;
};

} // namespace lockscope::load::engine
