#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/context/RunContext.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/redis/Client.h"

namespace lockscope::load::engine {

/// Where the shards of a run find each other: one expiring key on their server, whose clock gives them a common start.
class ShardRegistry {
public:
    struct Start {
        TimePoint at;
        /// The same moment in epoch milliseconds of the server.
        qint64 stamp;
    };

    /// `blank` has the scenario, the prefix and the shard.
    ShardRegistry(redis::Client& redis, const RunResult& blank);

    /// Whether a shard has found room on the server for the whole run. None logs its clients in before it has said so.
    [[nodiscard]] Task<bool> isAdmitted();
    [[nodiscard]] Task<> noteAdmitted(Duration patience);

    /// Ends at the start, or yields nothing after a stop. It fails if the others differ, or do not all come in time.
    [[nodiscard]] Task<Result<std::optional<Start>>> join(Duration patience, std::stop_token stop);
    /// Says whether this was the last shard of a run that had started. If so, the others' names are added to `used`.
    /// If not, its own are left for the last. A shard that never started gives null.
    [[nodiscard]] Task<Result<bool>> leave(UsedNames* used);

private:
    void removeAdmission();
    [[nodiscard]] Error refusalIn(const redis::Reply& reply) const;

    redis::Client& m_redis;
    const Shard m_shard;
    const QByteArray m_registryKey;
    const QByteArray m_token;
    const QByteArray m_fingerprint;
    const Milliseconds m_expiry;
    const QByteArray m_admission;
    const QByteArray m_usedNames;
    bool m_hasNotedAdmission = false;
};

} // namespace lockscope::load::engine
