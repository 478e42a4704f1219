#pragma once

#include "support/TestDeployment.h"

namespace lockscope::testing {

enum class Mishap { DroppedConnections, ScriptFlush, Restart, Failover, Resharding };

inline constexpr Names<Mishap, 5> mishapNames{{{Mishap::DroppedConnections, "dropped connections"},
                                               {Mishap::ScriptFlush, "script flush"},
                                               {Mishap::Restart, "restart"},
                                               {Mishap::Failover, "failover"},
                                               {Mishap::Resharding, "resharding"}}};

[[nodiscard]] QList<Mishap> mishapsOf(Deployment::Kind kind);

/// Whether a server can forget a lock by it, and so rightly grant it again.
[[nodiscard]] constexpr bool losesData(Mishap mishap)
{
    return mishap == Mishap::Restart || mishap == Mishap::Failover;
}

/// Lets it befall the node or the slot of the key, and says whether the deployment then became whole again.
[[nodiscard]] bool inflict(Mishap mishap, TestDeployment& deployment, const QByteArray& key);

[[nodiscard]] std::vector<const Sandbox*> primariesOf(TestDeployment& deployment);

} // namespace lockscope::testing
