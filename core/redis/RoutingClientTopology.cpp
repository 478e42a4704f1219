// How a RoutingClient keeps its picture of the deployment, and places subscriptions in it.

#include "lockscope/redis/RoutingClient.h"

namespace lockscope::redis {

Future<Result<>> RoutingClient::discover()
{
    const Promise<Result<>> promise(scheduler());
    afterDiscovery([promise](const Result<>& found) { promise.fulfil(found); });
    return promise.future();
}

void RoutingClient::afterDiscovery(Continuation continuation)
{
    m_afterDiscovery.push_back(std::move(continuation));
    m_discovery.start();
}

void RoutingClient::discovered(Result<Topology> result)
{
    if (result) {
        const auto before = std::exchange(m_topology, *result);
        m_mustDiscover = false;
        for (const auto& former : before ? before->primaries : std::vector<Endpoint>()) {
            auto* node = m_nodes->find(former);
            if (node != nullptr && std::ranges::count(result->primaries, former) == 0)
                node->dismiss();
        }
    }
    // A primary that was replaced may go on answering, and only asking others shows it. These are Redisson's intervals.
    if (mayChange())
        m_refresh.setAfter(m_topology->kind == Topology::Kind::Cluster ? 5s : 1s);

    const auto outcome = result.map([](const Topology&) {});
    for (const auto& continuation : std::exchange(m_afterDiscovery, {}))
        continuation(outcome);
}

void RoutingClient::noteTrouble(const Endpoint& node)
{
    if (!mayChange() || std::ranges::count(m_topology->primaries, node) == 0)
        return;
    // A cluster node redirects what is not its own. Any other might be back as a replica, and must be asked about
    // first.
    if (m_topology->kind != Topology::Kind::Cluster)
        m_mustDiscover = true;
    m_discovery.start();
}

Result<Endpoint> RoutingClient::primaryOf(const QByteArray& key) const
{
    if (const auto* range = m_topology ? m_topology->rangeOf(key) : nullptr)
        return m_topology->primaries[range->primary];
    return fail(ErrorCode::Unreachable, Tr::tr("No node of the cluster serves slot %1.").arg(slotOf(key)));
}

bool RoutingClient::isFailing(const QByteArray& key) const
{
    const auto* node = m_nodes->find(primaryOf(key).value_or(options().server.seeds().front()));
    return node != nullptr && node->isFailing();
}

void RoutingClient::reconnect(quint64 origin)
{
    if (auto* node = m_nodes->findByConnection(origin))
        node->replaceConnection();
}

std::shared_ptr<SubscriptionHandle> RoutingClient::enrol(const Topic& topic, Receiver& receiver)
{
    auto subscriptionHandle = std::make_shared<SubscriptionHandle>(topic, receiver);
    if (!m_mustDiscover && primaryOf(topic.name)) {
        attach(subscriptionHandle);
        return subscriptionHandle;
    }
    afterDiscovery([this, weak = std::weak_ptr(subscriptionHandle)](const Result<>& found) {
        const auto waiting = weak.lock();
        if (!waiting)
            return;
        if (const auto primary = found.and_then([&] { return primaryOf(waiting->topic.name); }); !primary)
            waiting->receiver.subscriptionEnded(primary.error());
        else
            attach(waiting);
    });
    return subscriptionHandle;
}

// On the primary of the channel's slot, where the script that releases a lock can count its waiters.
void RoutingClient::attach(const std::shared_ptr<SubscriptionHandle>& subscriptionHandle)
{
    const auto& topic = subscriptionHandle->topic;
    const bool bothWays = m_topology->capabilities.hasShardedChannels && !topic.isPattern;
    m_nodes->at(*primaryOf(topic.name)).subscriber().add(subscriptionHandle, bothWays);
}

} // namespace lockscope::redis
