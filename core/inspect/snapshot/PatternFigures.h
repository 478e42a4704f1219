#pragma once

#include "lockscope/base/Time.h"

#include <QByteArray>
#include <QList>

#include <optional>

namespace lockscope::inspect {

/// How the locks of one name pattern are doing. Guesses are left out.
struct PatternFigures {
    /// The trend has a point for each step, and the rate and the contention are of the last few.
    static constexpr Duration step = 10s;
    static constexpr qsizetype stepsKept = 30;
    static constexpr qsizetype stepsInRate = 3;

    /// Empty for the locks of all patterns past the limit.
    QByteArray pattern;
    qint64 held = 0;
    qint64 stuck = 0;
    /// Empty if waiters cannot be seen.
    std::optional<qint64> waiting;
    Duration longestBlocked{};
    /// Holds that were seen to end, since the pattern was first seen.
    qint64 releases = 0;
    double releasesPerSecond = 0;
    /// Whether the ends of holds were announced. If not, those two are lower bounds.
    bool isCounted = true;
    /// The share of its sampled holds that had a waiter. Empty if that is not known.
    std::optional<double> contention;
    /// Releases a second, oldest first. NaN where the server could not be seen.
    QList<double> trend;
};

} // namespace lockscope::inspect
