#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/run/RunContext.h"
#include "lockscope/redis/Client.h"

namespace lockscope::load::engine {

/// Times a server as its other users feel it, over a connection that carries nothing else, until the stage's end.
/// It fails once some primary has been slower than the scenario allows for as long as it allows.
[[nodiscard]] Task<Result<>> guardLatency(const RunContext* stage, Scheduler* scheduler, std::stop_token stop);

} // namespace lockscope::load::engine
