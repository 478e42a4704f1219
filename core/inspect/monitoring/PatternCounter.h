#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

#include <deque>
#include <map>

namespace lockscope::inspect {

/// Keeps the figures of each name pattern. Each is a Prometheus label, so there are only so many, and one keeps its
/// place until it has gone unused for an hour.
class PatternCounter {
public:
    static constexpr size_t mostPatterns = 100;

    void add(const QList<ObservedEvent>& events);
    /// Call it about once a second. It yields them by name.
    [[nodiscard]] QList<PatternFigures> observe(const Snapshot& snapshot, TimePoint moment);

private:
    struct Step {
        Duration watched{};
        qint64 releases = 0;
        qint64 unannounced = 0;
        qint64 holds = 0;
        qint64 contendedHolds = 0;
    };
    struct Pattern {
        PatternFigures figures;
        /// Oldest first. The last is under way.
        std::deque<Step> steps{Step()};
        TimePoint usedAt;
    };

    [[nodiscard]] Pattern& patternFor(const QByteArray& name);
    void addLock(const TrackedLock& lock);
    [[nodiscard]] static PatternFigures figuresOf(const Pattern& pattern, const FeedStatus& feed);

    std::map<QByteArray, Pattern> m_patterns;
    std::optional<TimePoint> m_observedAt;
    TimePoint m_stepEndsAt;
};

} // namespace lockscope::inspect
