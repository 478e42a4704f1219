#pragma once

#include "cli/Subcommand.h"
#include "lockscope/inspect/Release.h"
#include "lockscope/inspect/Survey.h"

/// What `release` does once its options have been read.
namespace lockscope::cli {

struct LockOrder {
    inspect::ReleaseRequest request;
    bool isConfirmed = false;
    bool wantsJson = false;
};

/// Unless the order is confirmed and there is nothing to observe, it shows the lock first and asks.
[[nodiscard]] Task<Ending> releaseOneLock(Context context, inspect::SurveyRequest look, LockOrder order);

struct ClientOrder {
    QByteArray client;
    QString reason;
    bool isConfirmed = false;
    bool wantsJson = false;
};

/// Scans for the client's locks, shows them, asks unless confirmed, and releases each on its own.
[[nodiscard]] Task<Ending> releaseAllOfClient(Context context, inspect::SurveyRequest scan, ClientOrder order);

[[nodiscard]] ExitStatus statusAfter(inspect::ReleaseOutcome outcome);
[[nodiscard]] tl::unexpected<Error> noTerminalToAskOn();
[[nodiscard]] tl::unexpected<Error> calledOff();

} // namespace lockscope::cli
