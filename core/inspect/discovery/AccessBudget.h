#pragma once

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
    struct Sample {
        qint64 admitted = 0;
        qint64 locks = 0;
        qint64 others = 0;
    };

    QHash<QByteArray, Sample> m_samples;
    QHash<QByteArray, qint64> m_skippedByPattern;
    qint64 m_offered = 0;
    /// Reads under way count, until they have found a lock.
    qint64 m_spent = 0;
    qint64 m_underWay = 0;
    qint64 m_skipped = 0;
};

} // namespace lockscope::inspect
