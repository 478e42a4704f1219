#pragma once

#include "support/TestDeployment.h"

namespace lockscope::testing {

/// Sends a command to the primary of its first argument.
template <typename... Values>
redis::Reply callFor(TestDeployment& deployment, const char* name, const QByteArray& key, const Values&... values)
{
    return deployment.callOn(deployment.primaryOf(key), name, key, values...);
}

/// Of a deployment with no replicas.
inline void empty(TestDeployment& deployment)
{
    for (const auto& node : deployment.nodes())
        deployment.callOn(*node, "FLUSHALL");
}

/// A primary of the cluster that does not serve the key.
inline const Sandbox& anotherPrimary(TestDeployment& cluster, QByteArrayView key)
{
    return *cluster.nodes()[&cluster.primaryOf(key.toByteArray()) == cluster.nodes().front().get() ? 1 : 0];
}

inline void moveSlot(TestDeployment& cluster, const QByteArray& key)
{
    const auto& target = anotherPrimary(cluster, key);
    cluster.beginMigration(key, target);
    cluster.finishMigration(key, target);
}

/// Kills the key's primary, and says whether a replica took over and every sentinel or node has heard of it.
[[nodiscard]] inline bool failOver(TestDeployment& deployment, const QByteArray& key)
{
    auto& fallen = deployment.primaryOf(key);
    fallen.stop();
    const bool isCluster = deployment.kind() == Deployment::Kind::Cluster;
    const auto hasHeard = [&](const std::unique_ptr<Sandbox>& member) {
        if (isCluster)
            return !member->isRunning() || deployment.callOn(*member, "CLUSTER", "INFO").bytes.contains("state:ok");
        const auto named = deployment.callOn(*member, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", Deployment::masterName);
        return named[1].bytes.toUShort() != fallen.server().port;
    };
    for (const auto end = now() + 60s; now() < end; letPass(100ms)) {
        if (&deployment.primaryOf(key) != &fallen
            && std::ranges::all_of(isCluster ? deployment.nodes() : deployment.sentinels(), hasHeard))
            return true;
    }
    return false;
}

} // namespace lockscope::testing
