#pragma once

#include "support/TestDeployment.h"

namespace lockscope::testing {

enum class ServerFault { DroppedConnections, ScriptFlush, Restart, Failover, Resharding };

inline constexpr Names<ServerFault, 5> serverFaultNames{{{ServerFault::DroppedConnections, "dropped connections"},
                                                         {ServerFault::ScriptFlush, "script flush"},
                                                         {ServerFault::Restart, "restart"},
                                                         {ServerFault::Failover, "failover"},
                                                         {ServerFault::Resharding, "resharding"}}};

[[nodiscard]] QList<ServerFault> serverFaultsOf(Deployment::Kind kind);

/// Whether a server can forget a lock by it, and so rightly grant it again.
[[nodiscard]] constexpr bool losesData(ServerFault fault)
{
    return fault == ServerFault::Restart || fault == ServerFault::Failover;
}

/// Lets it befall the node or the slot of the key, and says whether the deployment then became whole again.
[[nodiscard]] bool inflict(ServerFault fault, TestDeployment& deployment, const QByteArray& key);

[[nodiscard]] std::vector<const Sandbox*> primariesOf(TestDeployment& deployment);

} // namespace lockscope::testing
