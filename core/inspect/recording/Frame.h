#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

#include <map>

/// A recording is a row of frames. A key frame has every lock, and any other has what changed since the frame before.
namespace lockscope::inspect {

/// Turns one snapshot after another into frames. The values of guesses are replaced by tags.
class FrameEncoder {
public:
    /// Empty if nothing has changed. `moment` is `timeMs` on the clock of the samples.
    [[nodiscard]] QByteArray encode(const Snapshot& snapshot, TimePoint moment, qint64 timeMs, bool isKey);

    /// Whether the changes since the last key frame take much longer to replay than another would.
    [[nodiscard]] bool needsKeyFrame() const;

private:
    /// Enough of a lock to tell whether it has changed. The lock itself would double the memory.
    struct Fingerprint {
        QByteArray name;
        size_t hash = 0;
        qint64 deadlineMs = 0;
    };

    std::vector<Fingerprint> m_written;
    qint64 m_lastEventId = 0;
    qint64 m_lastTimeMs = 0;
    qsizetype m_workSinceKey = 0;
};

/// Replays frames, from a key frame on, up to one moment.
class FrameDecoder {
public:
    /// The lock in focus also gets its TTL and waiters over time.
    FrameDecoder(PastMoment moment, std::optional<QByteArray> focus);

    /// False if it is damaged, or does not follow the one before.
    [[nodiscard]] bool add(qint64 timeMs, const QByteArray& frame);
    /// Fills in the locks, the focus and the events. False if one of them is damaged.
    [[nodiscard]] bool describeIn(Snapshot& snapshot) const;

private:
    struct Entry {
        qint64 timeMs = 0;
        QByteArray bytes;
    };

    [[nodiscard]] QList<TtlSample> focusSamples() const;
    [[nodiscard]] bool addEventsTo(Snapshot& snapshot) const;

    PastMoment m_moment;
    std::optional<QByteArray> m_focus;
    std::optional<qint64> m_lastTimeMs;
    std::map<QByteArray, Entry> m_locks;
    /// An entry with no bytes is where it was free.
    QList<Entry> m_focusEntries;
    QList<Entry> m_events;
};

} // namespace lockscope::inspect
