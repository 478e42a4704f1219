#pragma once

#include "lockscope/locks/engine/Transitions.h"
#include "lockscope/redis/Client.h"

#include <list>

namespace lockscope::engine {

using FutureOutcome = Future<Result<Outcome>>;

/// Sends operations. Those of one tick of the scheduler that have the same script, shape and shard can share a call,
/// which saves the server most of its work. Nothing ever waits for a batch to fill.
///
/// An outcome other than "busy" comes only once the replicas have had their say.
class Batcher {
public:
    Batcher(redis::Client& redis, Scope& scope, const ClientHandle& client);

    /// Shares a call if the policy says so.
    [[nodiscard]] FutureOutcome run(Operation operation);
    /// Shares one under any policy.
    [[nodiscard]] FutureOutcome share(Operation operation);

    /// Whether keys of one shard may be in one script. It needs the topology.
    [[nodiscard]] bool mayJoinKeys() const { return m_redis.topology()->capabilities.isDirect; }
    /// An error unless the outcome may be relied on as a grant.
    [[nodiscard]] Result<> asGrant(const Outcome& outcome) const;
    /// How long after it was sent an operation that must be on time can still run.
    [[nodiscard]] Duration longestDelay() const;

    /// How many operations it has been given, how many of them have their outcome, and how many await it.
    [[nodiscard]] qsizetype submitted() const { return m_submitted; }
    [[nodiscard]] qsizetype settled() const { return m_settled; }
    [[nodiscard]] qsizetype backlog() const { return m_submitted - m_settled; }
    [[nodiscard]] qsizetype unknownOutcomes() const { return m_unknownOutcomes; }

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
    void sendAll();
    /// At once, or when the policy's pool has a connection for it.
    void send(Batch batch);
    void sendNext(const Result<redis::Reply>& lastReply);
    Task<> exchange(Batch batch);
    [[nodiscard]] redis::FutureReply call(const Batch& batch, Milliseconds skew);
    void settleAll(Batch& batch, const Result<redis::Reply>& reply, const Result<bool>& replicated);
    void settle(const Entry& entry, Result<Outcome> outcome);

    redis::Client& m_redis;
    Scope& m_scope;
    const ClientHandle& m_client;
    std::vector<Batch> m_filling;
    std::list<Batch> m_awaitingConnection;
    qsizetype m_exchanges = 0;
    /// How far each primary's clock is ahead of ours, as far as a call that it turned away has shown.
    std::map<size_t, Milliseconds> m_skews;
    qsizetype m_submitted = 0;
    qsizetype m_settled = 0;
    qsizetype m_unknownOutcomes = 0;
    Timer m_endOfTick;
};

} // namespace lockscope::engine
