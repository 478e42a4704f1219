#pragma once

#include "lockscope/base/Result.h"

#include <array>

namespace lockscope::analysis {

/// The plain counters of a result. To add one, give it a member here and a row in `counters`, and count it in Metrics.
struct RunCounts {
    qint64 acquisitions = 0;
    /// Acquisitions by the groups that have a rate.
    qint64 carried = 0;
    /// Arrivals so near the end that even a free lock might not have been granted in time.
    qint64 arrivedTooLate = 0;
    /// Waiting when the run ended; before that, waiting now.
    qint64 unfinished = 0;
    qint64 timeouts = 0;
    qint64 errors = 0;
    qint64 rollbacks = 0;
    /// Timeouts after which a flow started again.
    qint64 retries = 0;
    qint64 renewals = 0;
    qint64 leasesLost = 0;
    qint64 violations = 0;
    /// The violations that followed a force-release.
    qint64 violationsAfterForcedRelease = 0;
    /// Sales that the stock does not show, because a holder overwrote them.
    qint64 lostUpdates = 0;
    /// Units that were sold and were not there. With unlimited stock, each lost update is one unit sold twice.
    qint64 oversold = 0;
    /// Releases that deleted another owner's lock.
    qint64 foreignReleases = 0;
    qint64 tokensOutOfOrder = 0;
    /// Waits in which later contenders got the lock again and again.
    qint64 starved = 0;
    qint64 waitCycles = 0;
    /// Writes that the stock refused for an old fencing token. That is correct behaviour, not a violation.
    qint64 staleWritesRefused = 0;
    /// Primaries that were seen to be replaced.
    qint64 failovers = 0;

    bool operator==(const RunCounts&) const = default;
};

/// How one counter is stored and shown. Shards are merged by adding their counters.
struct Counter {
    enum class Shown { Always, OnceStarted, UnlessZero };

    /// In JSON and CSV.
    const char* key;
    qint64 RunCounts::* member;
    /// In the table of figures. Null leaves it out.
    const char* label = nullptr;
    Shown shown = Shown::Always;
    /// Counted for each group. The run's value is their sum.
    bool isPerGroup = false;
    /// Any count above zero fails the run.
    bool isViolation = false;
    /// Appended to the rows of both CSV formats, after their fixed columns.
    bool isAppendedToCsv = false;
    /// A trace of real clients can count it too.
    bool isTraced = false;
    /// Saved results may lack it.
    bool isOptional = false;
};

/// In the order of the figures.
inline constexpr auto counters = std::to_array<Counter>({
    {.key = "acquisitions", .member = &RunCounts::acquisitions, .isPerGroup = true, .isTraced = true},
    {"carried", &RunCounts::carried},
    {"arrived_too_late", &RunCounts::arrivedTooLate},
    {.key = "unfinished",
     .member = &RunCounts::unfinished,
     .label = QT_TRANSLATE_NOOP("lockscope", "Unfinished"),
     .isPerGroup = true,
     .isTraced = true},
    {.key = "timeouts",
     .member = &RunCounts::timeouts,
     .label = QT_TRANSLATE_NOOP("lockscope", "Timeouts"),
     .isPerGroup = true,
     .isTraced = true},
    {.key = "retries",
     .member = &RunCounts::retries,
     .label = QT_TRANSLATE_NOOP("lockscope", "Retries"),
     .shown = Counter::Shown::UnlessZero,
     .isPerGroup = true,
     .isOptional = true},
    {"errors", &RunCounts::errors, QT_TRANSLATE_NOOP("lockscope", "Errors")},
    {.key = "rollbacks",
     .member = &RunCounts::rollbacks,
     .label = QT_TRANSLATE_NOOP("lockscope", "Rollbacks"),
     .isPerGroup = true},
    {.key = "renewals",
     .member = &RunCounts::renewals,
     .label = QT_TRANSLATE_NOOP("lockscope", "Renewals"),
     .isPerGroup = true,
     .isTraced = true},
    {.key = "leases_lost",
     .member = &RunCounts::leasesLost,
     .label = QT_TRANSLATE_NOOP("lockscope", "Leases lost"),
     .isPerGroup = true,
     .isTraced = true},
    {.key = "violations",
     .member = &RunCounts::violations,
     .label = QT_TRANSLATE_NOOP("lockscope", "Violations"),
     .isPerGroup = true,
     .isViolation = true,
     .isTraced = true},
    {"violations_after_forced_release", &RunCounts::violationsAfterForcedRelease},
    {.key = "lost_updates",
     .member = &RunCounts::lostUpdates,
     .label = QT_TRANSLATE_NOOP("lockscope", "Lost updates"),
     .shown = Counter::Shown::OnceStarted,
     .isViolation = true},
    {.key = "oversold",
     .member = &RunCounts::oversold,
     .label = QT_TRANSLATE_NOOP("lockscope", "Oversold"),
     .shown = Counter::Shown::OnceStarted,
     .isViolation = true,
     .isAppendedToCsv = true},
    {.key = "foreign_releases",
     .member = &RunCounts::foreignReleases,
     .label = QT_TRANSLATE_NOOP("lockscope", "Foreign releases"),
     .shown = Counter::Shown::OnceStarted,
     .isViolation = true,
     .isAppendedToCsv = true},
    {.key = "tokens_out_of_order",
     .member = &RunCounts::tokensOutOfOrder,
     .label = QT_TRANSLATE_NOOP("lockscope", "Tokens out of order"),
     .shown = Counter::Shown::OnceStarted,
     .isViolation = true},
    {.key = "starved",
     .member = &RunCounts::starved,
     .label = QT_TRANSLATE_NOOP("lockscope", "Starved"),
     .shown = Counter::Shown::OnceStarted,
     .isPerGroup = true},
    {.key = "wait_cycles",
     .member = &RunCounts::waitCycles,
     .label = QT_TRANSLATE_NOOP("lockscope", "Wait cycles"),
     .shown = Counter::Shown::OnceStarted,
     .isTraced = true},
    {"stale_writes_refused", &RunCounts::staleWritesRefused, QT_TRANSLATE_NOOP("lockscope", "Stale writes refused"),
     Counter::Shown::UnlessZero},
    {"failovers", &RunCounts::failovers, QT_TRANSLATE_NOOP("lockscope", "Failovers"), Counter::Shown::UnlessZero},
});

inline void addCounts(RunCounts& sum, const RunCounts& more)
{
    for (const auto& counter : counters)
        sum.*counter.member += more.*counter.member;
}

} // namespace lockscope::analysis
