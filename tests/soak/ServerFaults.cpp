#include "soak/ServerFaults.h"

#include "support/TopologyChanges.h"

namespace lockscope::testing {

namespace {

bool eventually(const std::function<bool()>& holds)
{
    for (const auto end = now() + 90s; now() < end; letPass(200ms)) {
        if (holds())
            return true;
    }
    return false;
}

/// Several times over, so that some of it strikes commands that are under way.
void pester(TestDeployment& deployment, const Sandbox& node, const std::vector<redis::Command>& commands)
{
    for (int time = 0; time < 10; ++time) {
        for (const auto& command : commands)
            std::ignore = await(deployment.call(&node, command));
        letPass(70ms);
    }
}

/// Every primary is back to one replica that has caught up.
bool isReplicated(TestDeployment& deployment)
{
    const auto isFollowing = [&](const std::unique_ptr<Sandbox>& node) {
        const auto info = await(deployment.call(node.get(), redis::Command("INFO", "replication")));
        return info && info->bytes.contains("master_link_status:up");
    };
    return 2 * std::ranges::count_if(deployment.nodes(), isFollowing) == std::ssize(deployment.nodes());
}

bool failOverAndRejoin(TestDeployment& deployment, const QByteArray& key)
{
    auto& fallen = deployment.primaryOf(key);
    if (!failOver(deployment, key) || !await(fallen.start()) || !eventually([&] { return isReplicated(deployment); }))
        return false;
    // Until the others have heard from the new replica, they would not promote it.
    letPass(5s);
    return true;
}

void reshard(TestDeployment& cluster, const QByteArray& key)
{
    auto others = primariesOf(cluster);
    std::erase(others, &cluster.primaryOf(key));
    cluster.beginMigration(key, *others.front());
    letPass(1s);
    cluster.finishMigration(key, *others.front());
    // The replicas hear of it by gossip.
    letPass(2s);
}

} // namespace

QList<ServerFault> serverFaultsOf(Deployment::Kind kind)
{
    QList faults{ServerFault::DroppedConnections, ServerFault::ScriptFlush,
                 kind == Deployment::Kind::Single ? ServerFault::Restart : ServerFault::Failover};
    if (kind == Deployment::Kind::Cluster)
        faults << ServerFault::Resharding;
    return faults;
}

bool inflict(ServerFault fault, TestDeployment& deployment, const QByteArray& key)
{
    using redis::Command;
    auto& node = deployment.primaryOf(key);
    switch (fault) {
    case ServerFault::DroppedConnections:
        pester(deployment, node,
               {Command("CLIENT", "KILL", "TYPE", "normal"), Command("CLIENT", "KILL", "TYPE", "pubsub")});
        return true;
    case ServerFault::ScriptFlush:
        pester(deployment, node, {Command("SCRIPT", "FLUSH")});
        return true;
    case ServerFault::Restart:
        node.stop();
        letPass(300ms);
        return await(node.start()).has_value();
    case ServerFault::Failover:
        return failOverAndRejoin(deployment, key);
    case ServerFault::Resharding:
        reshard(deployment, key);
        return true;
    }
    Q_UNREACHABLE();
}

std::vector<const Sandbox*> primariesOf(TestDeployment& deployment)
{
    std::vector<const Sandbox*> primaries;
    for (const auto& node : deployment.nodes()) {
        if (deployment.callOn(*node, "ROLE")[0].bytes == "master")
            primaries.push_back(node.get());
    }
    return primaries;
}

} // namespace lockscope::testing
