#pragma once

#include "lockscope/load/context/CommandLog.h"
#include "lockscope/load/recipes/Recipe.h"

namespace lockscope {
class LockClient;
}

namespace lockscope::load::engine {

/// The script that frees a recipe's lock only if it has that token.
[[nodiscard]] redis::Command deleteIfOwn(const QByteArray& name, const QByteArray& token);

/// The recipes whose lock is a string with its owner's token. Those who find it taken try again every 50 ms.
///
/// The checker does not trust them either. Right before each delete, and in the same write, it sends a GET of its own,
/// which tells whose lock the delete met.
class RedisRecipe : public Recipe {
public:
    /// What a Jedis pool has unless it is told otherwise.
    static constexpr size_t pooledConnections = 8;

    /// It uses the id and the connection of `client`. `scope` is for its CommandLog.
    RedisRecipe(RunContext& context, const Group& group, LockClient& client, Scope& scope);

    Task<Result<bool>> tryLock(const LockRequest* request) override;
    Task<> awaitChance(analysis::LockId lockId, TimePoint deadline, std::stop_token stop) override;
    Task<Result<Unlocking>> unlock(const LockRequest* request) override;

private:
    /// One request, on one connection.
    struct Call {
        const LockRequest* request;
        redis::Client* redis;
        QByteArray name;
        QByteArray token;
    };
    /// Nothing can sample the lock from inside a transaction.
    enum class Sampling { After, None };

    [[nodiscard]] Call callFor(const LockRequest* request) const;
    Task<Result<redis::Reply>> send(const Call* call, redis::Command command, Sampling sampling = Sampling::After);

    Task<Result<bool>> setThenExpire(const Call* call);
    Task<Result<Unlocking>> remove(const Call* call, redis::Command removal);
    /// Says whether the lock was the caller's, a moment ago.
    Task<Result<bool>> check(const Call* call);
    Task<Result<Unlocking>> checkThenDelete(const Call* call);
    Task<Result<Unlocking>> deleteInTransaction(const Call* call);

    /// WATCH belongs to a connection, so a thread needs one to itself.
    Task<redis::Client*> borrowConnection();
    void giveBack(redis::Client* connection);

    const KeySpace& m_keys;
    const Locking m_lock;
    const Milliseconds m_lease;
    const QByteArray m_clientId;
    redis::Client& m_redis;
    const CommandLog m_commandLog;

    std::vector<std::unique_ptr<redis::Client>> m_pool;
    std::vector<redis::Client*> m_idle;
    std::list<Promise<redis::Client*>> m_borrowers;
};

} // namespace lockscope::load::engine
