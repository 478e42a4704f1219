#pragma once

#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <QHash>

namespace lockscope::inspect {

/// Counts how often locks change hands, in bounded memory however many names there are.
class HotLockCounter {
public:
    explicit HotLockCounter(TimePoint start = now());

    /// Oldest first.
    void add(const QList<ObservedEvent>& events, TimePoint moment);
    /// Those that were released at least twice within HotLock::window. It forgets what is older.
    [[nodiscard]] QList<HotLock> hottest(TimePoint moment, qsizetype most = HotLock::mostListed);

private:
    struct ReleaseCounts {
        /// Releases in each second since the start that had any.
        QList<std::pair<qint64, qint64>> seconds;
        qint64 recent = 0;
        qint64 total = 0;
        qint64 announced = 0;
        /// Newest first.
        QList<ObservedEvent> sampled;
    };

    /// The hottest first.
    [[nodiscard]] QByteArrayList hottestNames(qsizetype most) const;

    TimePoint m_start;
    QHash<QByteArray, ReleaseCounts> m_counts;
};

struct FeedStatus;

/// Counts are far too low while their window includes a time in which the feed was dropped.
[[nodiscard]] QList<HotLock> correctedForDrop(QList<HotLock> locks, const FeedStatus& feed);

} // namespace lockscope::inspect
