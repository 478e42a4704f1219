#include "lockscope/inspect/model/Status.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::inspect {

QString FeedStatus::source() const
{
    if (tracking == Tracking::On)
        return state == State::Listening ? Tr::tr("Release channels, key tracking and polling")
                                         : Tr::tr("Key tracking and polling");
    return state == State::Listening ? Tr::tr("Release channels and polling") : Tr::tr("Polling only");
}

QString FeedStatus::blindSpots() const
{
    QStringList sentences{cause};
    if (tracking == Tracking::Dropped)
        sentences << Tr::tr("Key tracking passed the feed's budget, and was dropped for a while to spare the server.");
    if (state == State::Listening) {
        sentences << Tr::tr(
            "Releases are heard as they happen, those of other databases too. Owners and hold times are sampled.");
        if (missesShardedChannels)
            sentences << Tr::tr(
                "On this cluster, Redisson 3.22 and later announce releases where no pattern hears them.");
    }
    if (tracking == Tracking::On)
        sentences << Tr::tr("A key is read when it changes, so an unannounced hold is missed if it ends before that.");
    else if (state == State::Listening)
        sentences << Tr::tr(
            "Brief holds of spin locks, uncontended fair locks and other libraries' locks can be missed.");
    else
        sentences << Tr::tr("A lock that is taken and released between two looks is missed.");
    return sentences.join(' ').trimmed();
}

QString Interruption::describe() const
{
    QStringList sentences;
    if (isFailover())
        sentences << Tr::tr("The primary changed from %1 to %2.").arg(formerPrimaries, newPrimaries);
    if (restart)
        sentences << Tr::tr("%1 restarted.").arg(restart->nodes.join(Tr::tr(", ")));
    if (length > 0s)
        sentences << Tr::tr("The server could not be watched for %1.").arg(formatDuration(length));
    if (lostLocks.isEmpty())
        return sentences.join(' ');

    constexpr qsizetype mostNamed = 20;
    constexpr qsizetype longestName = 200;
    QStringList names;
    for (const auto& name : lostLocks.mid(0, mostNamed))
        names << readable(name.left(longestName));
    if (lostLocks.size() > mostNamed)
        names << QString(u'…');
    const auto sentence =
        !restart ? Tr::tr("Holds that did not outlast it: %1 (%2).") : Tr::tr("Held locks that it lost: %1 (%2).");
    sentences << sentence.arg(formatCount(lostLocks.size()), names.join(Tr::tr(", ")));
    if (isFailover() || restart)
        sentences << Tr::tr("Their holders may still be working, while others take the locks.");
    return sentences.join(' ');
}

const Error* NodeReport::outageOf(const redis::Endpoint& node) const
{
    const auto outage = std::ranges::find(outages, node, &Outage::node);
    return outage != outages.end() ? &outage->error : nullptr;
}

qsizetype NodeReport::primariesUp() const
{
    return std::ranges::count_if(topology.primaries, [this](const auto& node) { return !outageOf(node); });
}

std::optional<Error> NodeReport::obstacleTo(const QByteArray& key) const
{
    const auto* range = topology.rangeOf(key);
    if (!range && !isCluster())
        return std::nullopt;
    if (!range)
        return Error{ErrorCode::Unreachable, Tr::tr("No node of the cluster serves slot %1.").arg(redis::slotOf(key))};
    const auto* outage = outageOf(topology.primaries[range->primary]);
    return outage ? std::optional(*outage) : std::nullopt;
}

std::optional<Error> NodeReport::writeRefusal() const
{
    if (holdsBackWrites) {
        return Error{ErrorCode::Refused,
                     Tr::tr("The server holds back writes, as after CLIENT PAUSE. Locks cannot be taken, renewed "
                            "or released, so a live holder cannot be told from a dead one.")};
    }
    if (!fullNodes.isEmpty() && nodesRefusingWrites.isEmpty())
        return Error{ErrorCode::Refused,
                     Tr::tr("%1 is out of memory and refuses writes, so no lock can be taken there.")
                         .arg(fullNodes.join(Tr::tr(", ")))};
    if (nodesRefusingWrites.isEmpty())
        return std::nullopt;
    return Error{
        ErrorCode::Refused,
        Tr::tr("%1 refuses writes, for want of replicas or because it cannot save. Locks there cannot be taken, "
               "renewed or released, so a live holder cannot be told from a dead one.")
            .arg(nodesRefusingWrites.join(Tr::tr(", ")))};
}

QString NodeReport::summary() const
{
    switch (topology.kind) {
    case redis::Topology::Kind::Single:
        return isReplica ? Tr::tr("replica") : QString();
    case redis::Topology::Kind::Sentinel:
        return Tr::tr("sentinel");
    case redis::Topology::Kind::Replicated:
        return Tr::tr("replicated");
    case redis::Topology::Kind::Cluster:
        return Tr::tr("cluster %1/%2").arg(primariesUp()).arg(topology.primaries.size());
    }
    Q_UNREACHABLE();
}

QString NodeReport::databaseHint() const
{
    QStringList databases;
    for (const auto [number, keys] : otherDatabases.asKeyValueRange())
        databases << Tr::tr("%1 in database %2").arg(formatCount(keys)).arg(number);
    if (databases.isEmpty())
        return {};
    const bool isSocket = std::ranges::any_of(topology.primaries, &redis::Endpoint::isUnixSocket);
    return Tr::tr("Other databases have keys: %1. To look there, end the URL with %2.")
        .arg(databases.join(Tr::tr(", ")), (isSocket ? "?db=" : "/") + QString::number(otherDatabases.firstKey()));
}

bool Status::isStaleAt(TimePoint moment) const
{
    return contact != ConnectionState::Live || !refreshedAt || moment - *refreshedAt > 2s;
}

bool Status::isStaleAt(TimePoint moment, const LockState& lock) const
{
    return isStaleAt(moment) || nodes.obstacleTo(lock.name) || (readError && moment - lock.readAt > 2s + 2 * passTime);
}

std::optional<Error> Status::gap() const
{
    if (contact != ConnectionState::Live)
        return std::nullopt;
    QStringList causes;
    for (const auto& primary : nodes.topology.primaries) {
        if (const auto* outage = nodes.outageOf(primary))
            causes << Tr::tr("The locks on %1 cannot be seen. %2").arg(primary.label(), outage->message);
    }
    if (nodes.isCutOff)
        causes << Tr::tr("This replica has lost its primary, so its locks may be long out of date.");
    if (nodes.isCluster() && !nodes.topology.coversEverySlot())
        causes << Tr::tr("Some slots of the cluster are served by no node.");
    if (!causes.isEmpty())
        return Error{ErrorCode::Unreachable, causes.join(' ')};
    return readError || scan.completedPasses > 0 ? readError : scan.error;
}

QStringList Status::limitations() const
{
    QStringList sentences;
    if (nodes.isReplica)
        sentences << Tr::tr("This server is a replica: it may lag, it knows of no waiters, and it cannot release.");
    else if (channelError)
        sentences << Tr::tr("Waiters cannot be found. %1").arg(channelError->message);
    for (const auto& replica : nodes.topology.replicas) {
        if (nodes.outageOf(replica))
            sentences << Tr::tr("The replica %1 does not answer, so waiters that listen there are not counted.")
                             .arg(replica.label());
    }
    for (const auto& replica : nodes.cutOffReplicas)
        sentences << Tr::tr("The replica %1 has lost its primary, so waiters that listen there hear no release.")
                         .arg(replica);
    if (nodes.unseenReplicas > 0) {
        sentences << Tr::tr("Waiters that listen on its replicas, as with subscriptionMode SLAVE, are not counted. To "
                            "count them, add the replicas' addresses to the URL.");
    }
    if (nodes.withholdsInfo && !nodes.isCluster())
        sentences << Tr::tr("Without INFO, it is not known whether this is a replica or other databases have keys.");
    if (scan.skippedKeys > 0) {
        QStringList patterns;
        for (const auto& pattern : scan.skippedPatterns.mid(0, 10))
            patterns << readable(pattern.left(200));
        if (scan.skippedPatterns.size() > patterns.size())
            patterns << QString(u'…');
        sentences << Tr::tr(
                         "Reading a key may change what this server evicts, so %1 keys were skipped after a sample of "
                         "their patterns: %2. To read one pattern in full, give it to --match. Locks with waiters are "
                         "always read.")
                         .arg(formatCount(scan.skippedKeys), patterns.join(Tr::tr(", ")));
    }
    if (scan.unreadableKeys > 0) {
        sentences << Tr::tr("Keys that this user may not read, and which could be locks: %1.")
                         .arg(formatCount(scan.unreadableKeys));
    }
    return sentences;
}

QStringList Status::warningsAt(TimePoint moment) const
{
    QStringList sentences;
    if (!nodes.evictionPolicy.isEmpty()) {
        const auto warning =
            Tr::tr(
                "When memory is full, the policy %1 can evict locks that are held. Only noeviction is safe for them.")
                .arg(nodes.evictionPolicy);
        sentences
            << (nodes.evictedKeys == 0
                    ? warning
                    : Tr::tr("%1 Keys evicted while we watched: %2.").arg(warning, formatCount(nodes.evictedKeys)));
    }
    if (const auto refusal = nodes.writeRefusal())
        sentences << refusal->message;
    if (scan.estimateIfBehind) {
        sentences << Tr::tr("Locks turn over faster than they can be found: about %1 are held, and far fewer are "
                            "listed. Those with waiters are all found.")
                         .arg(formatCount(*scan.estimateIfBehind));
    }
    if (interruption && moment - interruption->endedAt < (interruption->restart ? 10min : 1min))
        sentences << interruption->describe();
    if (feed.wasDropped())
        sentences << feed.blindSpots();
    if (historyError)
        sentences << historyError->message;
    return sentences;
}

} // namespace lockscope::inspect
