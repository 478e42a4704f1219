#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/clients/KeySpace.h"
#include "lockscope/redis/Client.h"

#include <span>

namespace lockscope::load::engine {

class RunContext;

/// One contender's stay in its critical section, as the witness was told of it.
struct Visit {
    QByteArray visitor;
    std::vector<std::pair<Slot, redis::FutureReply>> entries;
};

/// Those who came into a section during one stay.
struct Intrusion {
    qint64 entries = 0;
    Slot slot = 0;
    TimePoint firstAt;
    ContenderId first;
};

/// Checks exclusion across shards, through an expiring key for each lock that lists who is inside. It has a connection
/// of its own, which no fault and no added delay touches.
///
/// Someone who finds the section occupied leaves a note for the occupant, who reports it on leaving. So what a killed
/// shard leaves behind accuses nobody.
class CrossShardChecker {
public:
    CrossShardChecker(const RunContext& stage, Scheduler& realTime);

    [[nodiscard]] static QByteArray keyOf(const QByteArray& name);

    [[nodiscard]] Future<Result<>> connect() { return m_redis->discover(); }
    /// Call it after the grant. `isCounted` says that this entry is already known to overlap.
    [[nodiscard]] std::unique_ptr<Visit> enter(std::span<const Slot> names, ContenderId who, bool shares,
                                               bool isCounted);
    /// Await it before the release is sent.
    [[nodiscard]] Task<Result<Intrusion>> leave(std::unique_ptr<Visit> visit);
    void cutOff() { m_redis->link().cut(); }

    /// The commands that are being awaited.
    [[nodiscard]] qsizetype backlog() const { return m_backlog; }

private:
    const RunContext& m_stage;
    std::unique_ptr<redis::Client> m_redis;
    qsizetype m_backlog = 0;
};

} // namespace lockscope::load::engine
