#pragma once

#include "lockscope/inspect/discovery/ContendedLocks.h"
#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/inspect/tracking/InterruptionDetector.h"
#include "lockscope/inspect/tracking/ReadBudget.h"
#include "lockscope/inspect/tracking/TrackedLocks.h"

namespace lockscope::inspect {

/// Chooses which locks a round reads, and how deeply, and records the samples in the table.
class LockSampler {
public:
    /// All must outlive it, and it must outlive its tasks.
    LockSampler(LockReader& reader, TrackedLocks& table, ContendedLocks& contended, InterruptionDetector& interruptions,
                const Status& status);

    /// The rows on screen, which are read at least once a second.
    void setInView(QByteArrayList names) { m_inView = std::move(names); }

    /// What every round reads: the focus, and the locks that have just got waiters.
    [[nodiscard]] QByteArrayList requiredNames();
    /// Adds the rows in view, and as many other known locks as the budget allows.
    [[nodiscard]] QByteArrayList withKnownLocks(QByteArrayList names, const ReadBudget& budget);

    /// Fails if any could not be read, and counts those that could.
    [[nodiscard]] Task<Result<>> sample(QByteArrayList names, qsizetype& readCount);
    /// The first read of a name. It is not recorded.
    [[nodiscard]] Task<Result<LockState>> lookUp(QByteArray name);

private:
    enum class SampleDepth {
        Deadline, ///< One command, and a brief read only if the deadline has moved.
        Brief,
        Thorough,
    };

    [[nodiscard]] SampleDepth depthFor(const TrackedLock& lock) const;
    Task<Result<>> sampleBatch(QByteArrayList names, qsizetype& readCount);
    Task<Result<LockState>> reread(LockPointer known);

    LockReader& m_reader;
    TrackedLocks& m_table;
    ContendedLocks& m_contended;
    InterruptionDetector& m_interruptions;
    const Status& m_status;
    QByteArrayList m_inView;
    /// Deadline checks that led to a further read. The next round's budget pays for them.
    qint64 m_extraReads = 0;
};

} // namespace lockscope::inspect
