#pragma once

#include "lockscope/inspect/model/LockHistory.h"

namespace lockscope::inspect {

/// A lock gets the first that applies, so this is also the order of urgency. None means "safe to release".
enum class Verdict {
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

inline constexpr Names<Verdict, 12> verdictNames{{{Verdict::QueueBlocked, "queue-blocked"},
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

/// How far back changes of hands count.
inline constexpr Duration handOverMemory = 10s;

struct VerdictRules {
    Duration longHeld = 10min;
    /// How long a new waiter at the head of a fair queue gets to subscribe. A single look cannot wait for that.
    Duration timeToSubscribe{};
};

[[nodiscard]] Verdict judge(const LockHistory& history, const VerdictRules& rules = {});

/// Whether a renewal is a little overdue. It is the first sign of Verdict::Abandoned.
[[nodiscard]] bool isLate(const LockHistory& history);

[[nodiscard]] constexpr bool needsAttention(Verdict verdict)
{
    return verdict <= Verdict::LongHeld;
}

/// Translated: `No expiry`.
[[nodiscard]] QString labelOf(Verdict verdict);

/// A lock as it is listed.
struct TrackedLock {
    LockHistory history;
    Verdict verdict = Verdict::Observing;

    [[nodiscard]] const LockState& state() const { return history.state(); }
    /// Why it has its verdict, translated, to follow the label: `renewed 4 times, every 10.0 s`. Composed on each call.
    [[nodiscard]] QString evidence() const;
};

/// What is usually behind what it shows, and what to do, in whole sentences.
[[nodiscard]] QString usualCauseOf(const TrackedLock& lock);

} // namespace lockscope::inspect
