#pragma once

#include "lockscope/inspect/release/Release.h"

namespace lockscope::inspect {

/// The one script that does what is asked to a lock of this format. It goes by its source, so that one command is all
/// that is ever sent. The client must have its topology, and the lock must have the hold that is to end.
[[nodiscard]] redis::Command releaseCommand(const redis::Client& client, const LockState& lock,
                                            const ReleaseRequest& request);

} // namespace lockscope::inspect
