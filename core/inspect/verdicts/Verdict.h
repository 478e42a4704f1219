#pragma once

#include "lockscope/inspect/verdicts/LockHistory.h"

namespace lockscope::inspect {

/// A lock gets the first that applies, so this is also the order of urgency. None means "safe to release".
enum class Verdict {
    Deadlocked,   ///< Only a trace can tell, so no count of it means anything without one.
    QueueBlocked, ///< No holder, yet a fair queue keeps newcomers out.
    NoExpiry,
    Abandoned,   ///< It was being renewed, and that has stopped.
    LosingLease, ///< One owner's lease runs out, and it takes the lock again, over and over.
    LongLease,   ///< More than an hour left.
    LongHeld,    ///< Renewed for longer than VerdictRules::longHeld.
    Awaited,     ///< A semaphore or a latch that clients wait for.
    Busy,        ///< Changing hands. It may be between two holders.
    Renewing,
    CountingDown, ///< No watchdog has shown itself.
    Observing,    ///< Too early to say.
    Free,         ///< Nobody holds it. Only a lock that was asked for by name has this.
};

inline constexpr Names<Verdict, 13> verdictNames{{{Verdict::Deadlocked, "deadlocked"},
                                                  {Verdict::QueueBlocked, "queue-blocked"},
                                                  {Verdict::NoExpiry, "no-expiry"},
                                                  {Verdict::Abandoned, "abandoned"},
                                                  {Verdict::LosingLease, "losing-lease"},
                                                  {Verdict::LongLease, "long-lease"},
                                                  {Verdict::LongHeld, "long-held"},
                                                  {Verdict::Awaited, "awaited"},
                                                  {Verdict::Busy, "busy"},
                                                  {Verdict::Renewing, "renewing"},
                                                  {Verdict::CountingDown, "counting-down"},
                                                  {Verdict::Observing, "observing"},
                                                  {Verdict::Free, "free"}}};

struct VerdictRules {
    Duration longHeld = 10min;
    /// A holder that has kept others waiting for this long makes its lock stuck.
    Duration blocked = 30s;
    /// How long a new waiter at the head of a fair queue gets to subscribe. A single sample cannot wait for that.
    Duration timeToSubscribe{};
};

[[nodiscard]] Verdict judge(const LockHistory& history, const VerdictRules& rules = {}, bool isHeldOnPurpose = false);

/// Whether one hold has kept others waiting for longer than the rules allow. A latch is there to be waited for.
[[nodiscard]] bool blocksTooLong(const LockHistory& history, const VerdictRules& rules);

/// Whether a renewal is a little overdue. It is the first sign of Verdict::Abandoned.
[[nodiscard]] bool isLate(const LockHistory& history);

[[nodiscard]] constexpr bool needsAttention(Verdict verdict)
{
    return verdict <= Verdict::LongHeld;
}

/// A lock as it is listed.
struct TrackedLock {
    LockHistory history;
    Verdict verdict = Verdict::Observing;
    /// A rule says that it is meant to be held for long, as a leader's is.
    bool isHeldOnPurpose = false;
    bool blocksTooLong = false;

    /// A guess may be no lock at all, and never is.
    [[nodiscard]] bool isStuck() const { return (blocksTooLong || needsAttention(verdict)) && !state().isGuess; }
    /// Its verdict if that needs attention, or else `blocked`. Never translated.
    [[nodiscard]] QString problem() const
    {
        return needsAttention(verdict) ? nameOf(verdict, verdictNames) : "blocked";
    }
    /// The holder whose renewals are followed, or else who loses the lease or blocks the queue.
    [[nodiscard]] QByteArray suspect() const;
    [[nodiscard]] const LockState& state() const { return history.state(); }
};

/// The facts that explain a verdict. Unlike a TrackedLock it is small, so that an event can keep it.
struct VerdictEvidence : HoldFacts {
    explicit VerdictEvidence(const TrackedLock& lock);

    Verdict verdict;
    LockType kind;
    bool isHeld;
    std::optional<Milliseconds> ttl;
    std::optional<qint64> counter;
    std::optional<int> waitingClients;
    QByteArray queueHead;
    QueuePlace headPlace;
    qsizetype unqueuedWaiters;
    qsizetype lapsedHolders;
};

} // namespace lockscope::inspect
