#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

#include <map>

namespace lockscope::inspect {

struct CheckRules {
    Duration observe{};
    /// Waiters that one holder keeps for this long are trouble.
    std::optional<Duration> blocked;
    VerdictRules verdicts;
    /// For a watch with no end: the locks that are stuck are trouble, and a problem that is over is forgotten.
    bool isOpenEnded = false;
};

/// A lock that fails the check.
struct LockProblem {
    /// As it was last seen in that state.
    LockPointer lock;
    bool blocksTooLong = false;
    /// It has expired or moved on since.
    bool hasEnded = false;
    /// The server lost it in a restart, or let it expire by refusing its renewals.
    bool wasLost = false;

    /// `lost`, its verdict if that needs attention, or else `blocked`. Never translated.
    [[nodiscard]] QString name() const;
    [[nodiscard]] QString evidence() const;
};

/// A problem that cannot show in the time given.
struct BlindSpot {
    /// As LockProblem::name().
    QString problem;
    Duration needs{};
};

/// Decides from a run of snapshots whether any lock is in trouble. Guesses never count.
class HealthCheck {
public:
    explicit HealthCheck(CheckRules rules);

    void observe(const Snapshot& snapshot);

    /// Those of the last snapshot, and those that have run their course: an abandoned lock that expired, lost leases,
    /// locks that a restart took, and waiters that were blocked for too long. A late holder that renewed or unlocked
    /// after all is none. They are ranked.
    [[nodiscard]] std::vector<LockProblem> problems() const;
    [[nodiscard]] QList<BlindSpot> blindSpots() const;
    /// Why the question cannot be answered, although the server does answer.
    [[nodiscard]] std::optional<Error> obstacle(const Status& status) const;

    [[nodiscard]] bool isOpenEnded() const { return m_rules.isOpenEnded; }

private:
    void noteLost(const Snapshot& snapshot);

    CheckRules m_rules;
    TimePoint m_startedAt = now();
    Snapshot m_before;
    std::map<QByteArray, LockProblem> m_problems;
};

/// The locks that are not guesses.
[[nodiscard]] std::vector<LockPointer> certainLocks(const Snapshot& snapshot);

} // namespace lockscope::inspect
