#include "lockscope/locks/engine/Replication.h"

namespace lockscope::engine {

namespace {

using TopologyKind = redis::Topology::Kind;

int replicasToAwait(const redis::Topology& topology, const QByteArray& key)
{
    const auto* range = topology.rangeOf(key);
    const int replicas = range != nullptr ? range->replicas : 0;
    // A sentinel promotes a replica without telling the primary, and the others go on confirming its writes.
    return topology.kind == TopologyKind::Sentinel ? replicas : std::min(replicas, 1);
}

/// A cluster's node refuses keys that are not its own. Any other goes on answering after it was replaced.
bool isFromFormerPrimary(const redis::Client& redis, const QByteArray& key, quint64 origin)
{
    const auto kind = redis.topology()->kind;
    return (kind == TopologyKind::Sentinel || kind == TopologyKind::Replicated) && !redis.isFromPrimary(origin, key);
}

tl::unexpected<Error> mayBeLost(const Error& cause)
{
    // The write has run, so the code must not be one that says otherwise.
    return fail(isOutage(cause) ? ErrorCode::OutcomeUnknown : ErrorCode::Refused, cause.message);
}

} // namespace

bool needsReplication(const redis::Client& redis, const QByteArray& key, quint64 origin)
{
    const auto& topology = *redis.topology();
    return replicasToAwait(topology, key) > 0 || topology.hasJoiningReplica || isFromFormerPrimary(redis, key, origin);
}

Task<Result<bool>> awaitReplication(redis::Client& redis, QByteArray key, quint64 origin, Milliseconds timeout)
{
    const Error replaced{ErrorCode::OutcomeUnknown, Tr::tr("The primary changed before a replica could confirm.")};
    if (isFromFormerPrimary(redis, key, origin))
        co_return fail(replaced);

    const int wanted = replicasToAwait(*redis.topology(), key);
    const bool countsAll = !redis.topology()->hasJoiningReplica;
    const auto confirmed = co_await redis.awaitReplicas(origin, wanted, timeout);
    // Some hosted services have no WAIT, and Redisson then does without.
    if (confirmed ? confirmed->integer >= wanted && countsAll : redis::isCommandUnknown(confirmed.error()))
        co_return true;
    if (!confirmed)
        co_return mayBeLost(confirmed.error());

    // A replica is slow, dead, new or promoted. Twice, since the first may be a discovery that began before the write.
    co_await redis.discover();
    if (const auto found = co_await redis.discover(); !found)
        co_return mayBeLost(found.error());
    if (isFromFormerPrimary(redis, key, origin))
        co_return fail(replaced);
    if (wanted == 0 && replicasToAwait(*redis.topology(), key) > 0) // It has caught up, and was not asked.
        co_return co_await awaitReplication(redis, key, origin, timeout);
    co_return confirmed->integer > 0
        || (redis.isFromPrimary(origin, key) && replicasToAwait(*redis.topology(), key) == 0);
}

} // namespace lockscope::engine
