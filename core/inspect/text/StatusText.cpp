#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

QString sourceOf(const FeedStatus& feed)
{
    if (feed.tracking == FeedStatus::Tracking::On)
        return feed.state == FeedState::Listening ? Tr::tr("Release channels, key tracking and polling")
                                                  : Tr::tr("Key tracking and polling");
    return feed.state == FeedState::Listening ? Tr::tr("Release channels and polling") : Tr::tr("Polling only");
}

QString blindSpotsOf(const FeedStatus& feed)
{
    QStringList sentences;
    if (feed.state == FeedState::Unavailable)
        sentences << Tr::tr("Release notifications need PSUBSCRIBE to the locks' channels. %1")
                         .arg(feed.refusal.value().message);
    if (feed.state == FeedState::Dropped)
        sentences << Tr::tr("The live feed passed its budget of %1 messages a second, and was dropped for %2 to spare "
                            "the server.")
                         .arg(formatCount(feed.budget), formatDuration(feed.pause));
    if (feed.tracking == FeedStatus::Tracking::Dropped)
        sentences << Tr::tr("Key tracking passed the feed's budget, and was dropped for a while to spare the server.");
    if (feed.state == FeedState::Listening) {
        sentences << Tr::tr(
            "Release notifications arrive at once, and include other databases. Owners and hold times are sampled.");
        if (feed.missesShardedChannels)
            sentences << Tr::tr("On this cluster, Redisson 3.22 and later publish releases on sharded channels, which "
                                "PSUBSCRIBE misses.");
    }
    if (feed.tracking == FeedStatus::Tracking::On)
        sentences << Tr::tr("A key is read when it changes, so an unannounced hold is missed if it ends before that.");
    else if (feed.state == FeedState::Listening)
        sentences << Tr::tr(
            "Brief holds of spin locks, uncontended fair locks and other libraries' locks can be missed.");
    else
        sentences << Tr::tr("A lock that is taken and released between two samples is missed.");
    return sentences.join(' ');
}

QString describe(const Interruption& outage)
{
    QStringList sentences;
    if (outage.isFailover())
        sentences << Tr::tr("The primary changed from %1 to %2.").arg(outage.formerPrimaries, outage.newPrimaries);
    if (outage.restart)
        sentences << Tr::tr("%1 restarted.").arg(outage.restart->nodes.join(Tr::tr(", ")));
    if (outage.length > 0s)
        sentences << Tr::tr("The server could not be watched for %1.").arg(formatDuration(outage.length));
    if (outage.lostLocks.isEmpty())
        return sentences.join(' ');

    constexpr qsizetype mostNamed = 20;
    constexpr qsizetype longestName = 200;
    QStringList names;
    for (const auto& name : outage.lostLocks.mid(0, mostNamed))
        names << readable(name.left(longestName));
    if (outage.lostLocks.size() > mostNamed)
        names << QString(u'…');
    const auto sentence = !outage.restart ? Tr::tr("Holds that did not outlast it: %1 (%2).")
                                          : Tr::tr("Held locks that it lost: %1 (%2).");
    sentences << sentence.arg(formatCount(outage.lostLocks.size()), names.join(Tr::tr(", ")));
    if (outage.isFailover() || outage.restart)
        sentences << Tr::tr("Their holders may still be working, while others take the locks.");
    return sentences.join(' ');
}

QString summaryOf(const NodeReport& nodes)
{
    switch (nodes.topology.kind) {
    case redis::Topology::Kind::Single:
        return nodes.isReplica ? Tr::tr("replica") : QString();
    case redis::Topology::Kind::Sentinel:
        return Tr::tr("sentinel");
    case redis::Topology::Kind::Replicated:
        return Tr::tr("replicated");
    case redis::Topology::Kind::Cluster:
        return Tr::tr("cluster %1/%2").arg(nodes.primariesUp()).arg(nodes.topology.primaries.size());
    }
    Q_UNREACHABLE();
}

QString databaseHint(const NodeReport& nodes)
{
    QStringList databases;
    for (const auto [number, keys] : nodes.otherDatabases.asKeyValueRange())
        databases << Tr::tr("%1 in database %2").arg(formatCount(keys)).arg(number);
    if (databases.isEmpty())
        return {};
    const bool isSocket = std::ranges::any_of(nodes.topology.primaries, &redis::Endpoint::isUnixSocket);
    return Tr::tr("Other databases have keys: %1. To look there, end the URL with %2.")
        .arg(databases.join(Tr::tr(", ")),
             (isSocket ? "?db=" : "/") + QString::number(nodes.otherDatabases.firstKey()));
}

QStringList limitationsOf(const Status& status)
{
    QStringList sentences;
    if (status.nodes.isReplica)
        sentences << Tr::tr("This server is a replica: it may lag, it knows of no waiters, and it cannot release.");
    else if (status.channelError)
        sentences << Tr::tr("Waiters cannot be found. %1").arg(status.channelError->message);
    for (const auto& replica : status.nodes.topology.replicas) {
        if (status.nodes.outageOf(replica))
            sentences << Tr::tr("The replica %1 does not answer, so waiters that listen there are not counted.")
                             .arg(replica.label());
    }
    for (const auto& replica : status.nodes.cutOffReplicas)
        sentences
            << Tr::tr("The replica %1 has lost its primary, so waiters that listen there get no release notification.")
                   .arg(replica);
    if (status.nodes.unseenReplicas > 0) {
        sentences << Tr::tr("Waiters that listen on its replicas, as with subscriptionMode SLAVE, are not counted. To "
                            "count them, add the replicas' addresses to the URL.");
    }
    if (status.nodes.withholdsInfo && !status.nodes.isCluster())
        sentences << Tr::tr("Without INFO, it is not known whether this is a replica or other databases have keys.");
    if (status.scan.skippedKeys > 0) {
        QStringList patterns;
        for (const auto& pattern : status.scan.skippedPatterns.mid(0, 10))
            patterns << readable(pattern.left(200));
        if (status.scan.skippedPatterns.size() > patterns.size())
            patterns << QString(u'…');
        sentences << Tr::tr(
                         "Reading a key may change what this server evicts, so %1 keys were skipped after a sample of "
                         "their patterns: %2. To read one pattern in full, give it to --match. Locks with waiters are "
                         "always read.")
                         .arg(formatCount(status.scan.skippedKeys), patterns.join(Tr::tr(", ")));
    }
    if (status.scan.unreadableKeys > 0) {
        sentences << Tr::tr("Keys that this user may not read, and which could be locks: %1.")
                         .arg(formatCount(status.scan.unreadableKeys));
    }
    return sentences;
}

QStringList warningsOf(const Status& status, TimePoint moment)
{
    QStringList sentences;
    if (!status.nodes.evictionPolicy.isEmpty()) {
        const auto warning =
            Tr::tr(
                "When memory is full, the policy %1 can evict locks that are held. Only noeviction is safe for them.")
                .arg(status.nodes.evictionPolicy);
        sentences << (status.nodes.evictedKeys == 0 ? warning
                                                    : Tr::tr("%1 Keys evicted while we watched: %2.")
                                                          .arg(warning, formatCount(status.nodes.evictedKeys)));
    }
    if (const auto refusal = status.nodes.writeRefusal())
        sentences << refusal->message;
    if (status.scan.estimateIfBehind) {
        sentences << Tr::tr("Locks turn over faster than they can be found: about %1 are held, and far fewer are "
                            "listed. Those with waiters are all found.")
                         .arg(formatCount(*status.scan.estimateIfBehind));
    }
    if (status.interruption && moment - status.interruption->endedAt < (status.interruption->restart ? 10min : 1min))
        sentences << describe(*status.interruption);
    if (status.feed.wasDropped())
        sentences << blindSpotsOf(status.feed);
    if (status.historyError)
        sentences << status.historyError->message;
    return sentences;
}

} // namespace lockscope::inspect
