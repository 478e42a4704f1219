#pragma once

#include "lockscope/locks/engine/Transitions.h"
#include "lockscope/redis/Client.h"

namespace lockscope::engine {

using FutureOutcome = Future<Result<Outcome>>;

/// Sends operations. Those of one turn that have the same script, shape and shard can share a call, which saves the
/// server most of its work. Nothing ever waits for a batch to fill.
class Batcher {
public:
    Batcher(redis::Client& redis, Scope& scope, Profile profile);

    /// In a call of its own for the Redisson profile, and else as share().
    [[nodiscard]] FutureOutcome run(Operation operation);
    [[nodiscard]] FutureOutcome share(Operation operation);

    /// How many operations it has been given, how many of them have their outcome, and how many await it.
    [[nodiscard]] qsizetype submitted() const { return m_submitted; }
    [[nodiscard]] qsizetype settled() const { return m_settled; }
    [[nodiscard]] qsizetype backlog() const { return m_submitted - m_settled; }

private:
    struct Entry {
        Operation operation;
        Promise<Result<Outcome>> promise;
    };
    struct Batch {
        int shard;
        bool publishesBothWays;
        std::vector<Entry> entries;
    };

    [[nodiscard]] FutureOutcome submit(Operation operation, bool mayShare);
    void place(Entry entry, bool mayShare);
    Task<> placeAfterDiscovery(Entry entry, bool mayShare);
    void settle(const Entry& entry, Result<Outcome> outcome);
    void sendAll();
    void send(Batch batch) { m_scope.spawn(exchange(std::move(batch))); }
    Task<> exchange(Batch batch);

    redis::Client& m_redis;
    Scope& m_scope;
    Profile m_profile;
    std::vector<Batch> m_filling;
    qsizetype m_submitted = 0;
    qsizetype m_settled = 0;
    Timer m_endOfTurn;
};

} // namespace lockscope::engine
