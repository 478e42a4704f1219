#pragma once

#include "cli/Subcommand.h"
#include "lockscope/inspect/ReleaseOutcome.h"
#include "lockscope/inspect/Survey.h"

/// The parts of `release` that concern a whole client, and what they share with the release of one lock.
namespace lockscope::cli {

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
