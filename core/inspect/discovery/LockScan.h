#pragma once

#include "lockscope/inspect/reading/LockReader.h"

#include <QByteArrayList>
#include <QHash>

namespace lockscope::inspect {

/// Rations the reads of one pass on a server that evicts by use, where reading a key makes it look wanted. Of the keys
/// that are no locks it allows 1,000, or 1 % if that is more, and spends them on a sample of each name pattern.
class AccessBudget {
public:
    /// Call it once for each key that may have to be read.
    void offer(qsizetype count) { m_offered += count; }
    /// Takes out those that may be read now. What they turn out to be may let more in.
    [[nodiscard]] QByteArrayList admit(QByteArrayList& names);
    void noteRead(const QByteArray& name, bool isLock);
    [[nodiscard]] bool hasReadsUnderWay() const { return m_underWay > 0; }

    void skip(const QByteArrayList& names);
    [[nodiscard]] qint64 skippedKeys() const { return m_skipped; }
    /// Those with the most skipped keys first.
    [[nodiscard]] QByteArrayList skippedPatterns() const;

private:
    struct PatternCounts {
        qint64 admitted = 0;
        qint64 locks = 0;
        qint64 others = 0;
    };

    QHash<QByteArray, PatternCounts> m_samples;
    QHash<QByteArray, qint64> m_skippedByPattern;
    qint64 m_offered = 0;
    /// Reads under way count, until they have found a lock.
    qint64 m_spent = 0;
    qint64 m_underWay = 0;
    qint64 m_skipped = 0;
};

struct LockScan {
    /// A Redis glob for the locks' names, which a Java-serialised name matches by its text too.
    QByteArray match = "*";
    /// How much of each node's time it may take, from 0 to 1. At 1 it never rests.
    double serverShare = 1;
    /// The same from the moment that the pass shows locks to turn over quickly.
    double shareInTurnover = 1;
    /// Once a pass has read a key, its idle time says nothing.
    bool asksIdleTimes = false;
    /// The keys of which only a sample is read.
    Eviction spared = Eviction::None;
    /// Known locks are not read again.
    std::function<bool(const QByteArray& name)> isKnown;
    /// Gets each lock that is held or has a queue. One may come twice.
    std::function<void(LockState lock)> found;
    /// Gets how far the pass has come, from 0 to 1, and the time left once that can be told.
    std::function<void(double progress, std::optional<Duration> timeLeft)> progressed;
};

/// What a pass met. See ScanStatus.
struct ScanTally {
    qint64 unreadableKeys = 0;
    qint64 fencingCounters = 0;
    qint64 leftoverQueues = 0;
    qint64 skippedKeys = 0;
    QByteArrayList skippedPatterns;
    /// Each key is met once, so together these are about as many locks as are held at one moment.
    qint64 knownLocks = 0;
    qint64 newLocks = 0;

    [[nodiscard]] bool showsTurnover() const { return newLocks >= 50 && newLocks > knownLocks / 20; }
    /// How many locks there are, if so many of them were new that a list of this length has fallen behind.
    [[nodiscard]] std::optional<qint64> estimateIfFarMoreThan(qint64 listed) const;
};

/// One pass for locks of every format. Each hash costs one short command, and any other key none, unless its name fits
/// a rule or is that of a fair queue or a set of permits. It keeps nothing of the keys that it has passed.
[[nodiscard]] Task<Result<ScanTally>> scanForLocks(LockReader& reader, LockScan scan, std::stop_token stop);

} // namespace lockscope::inspect
