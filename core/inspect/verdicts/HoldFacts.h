#pragma once

#include "lockscope/base/Time.h"

#include <QByteArray>

#include <optional>

namespace lockscope::inspect {

/// What a lock's history comes to at its last sample. LockHistory explains each. Unlike a history it is plain data, so
/// an event or a recording can keep it.
struct HoldFacts {
    std::optional<Duration> heldFor;
    std::optional<Duration> blockedFor;
    Duration unrenewedFor{};
    Duration untouchedFor{};
    Milliseconds lease{};
    int renewals = 0;
    std::optional<Duration> renewalPeriod;
    int handOvers = 0;
    int timesGivenUp = 0;
    qint64 lowestCount = 0;
    qint64 highestCount = 0;
    /// The owner that keeps losing its lease, how often it has, and that lease.
    QByteArray repeatLoser;
    qint64 leasesLost = 0;
    Milliseconds lostLease{};

    bool wasHeld = false;
    bool isBlocking = false;
    bool showsWatchdog = false;
    bool renewalsMayBeReentries = false;
    bool mayBeReentered = false;
    bool mayBeRetaken = false;
    bool mayMissReleases = false;
    bool cannotBeRenewed = false;
};

} // namespace lockscope::inspect
