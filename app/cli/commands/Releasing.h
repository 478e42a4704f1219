#pragma once

#include "cli/commands/Subcommand.h"
#include "lockscope/inspect/release/ForcedRelease.h"
#include "lockscope/inspect/tracking/Survey.h"

/// What `release` does once its options have been read: it shows, asks and prints.
namespace lockscope::cli {

struct ReleaseOrder {
    connections::Connection connection;
    inspect::ReleaseTarget target = inspect::ReleaseTarget::Holder;
    /// As it was typed. For a client, its id is the owner.
    inspect::ReleaseStep step;
    inspect::Confirmation confirmation{.confirmsGuess = true};
    bool isConfirmed = false;
    bool wantsJson = false;
};

/// Unless the order is confirmed and there is nothing to observe, it shows the lock first and asks.
[[nodiscard]] Task<Ending> releaseOneLock(Context context, inspect::SurveyRequest request, ReleaseOrder order);

/// Scans for the client's locks, shows them, asks unless confirmed, and releases each on its own.
[[nodiscard]] Task<Ending> releaseAllOfClient(Context context, inspect::SurveyRequest scan, ReleaseOrder order);

[[nodiscard]] tl::unexpected<Error> noTerminalToAskOn();

} // namespace lockscope::cli
