#pragma once

#include "lockscope/sandbox/Deployment.h"

namespace lockscope {

/// Prepares a failover that loses writes. It cuts one of a primary's replicas off from it, and makes that the only one
/// that may take over. The others go on confirming writes, so that not even WAIT saves them. Yields that successor.
[[nodiscard]] Task<Result<const Sandbox*>> lagSuccessorOf(Deployment* deployment, const Sandbox* primary);

/// Undoes it once the successor has taken over, or clearly will not, or at a stop.
[[nodiscard]] Task<> endLag(Deployment* deployment, const Sandbox* successor, Scheduler* scheduler,
                            std::stop_token stop);

} // namespace lockscope
