#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/load/engine/Stage.h"
#include "lockscope/redis/Client.h"

namespace lockscope::load::engine {

/// Times a server as its other users feel it, over a connection that carries nothing else, until the stage's end.
/// It fails once some primary has been slower than the scenario allows for as long as it allows.
[[nodiscard]] Task<Result<>> guardLatency(const Stage* stage, Clock* clock, std::stop_token stop);

} // namespace lockscope::load::engine
