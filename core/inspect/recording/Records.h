#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

/// The stored form of a lock and of events. A change to it needs a new version of the recording.
namespace lockscope::inspect {

/// A lock as it stood at one moment.
struct RecordedLock {
    LockState state;
    HoldFacts facts;
    Verdict verdict = Verdict::Free;
    bool isHeldOnPurpose = false;
    bool blocksTooLong = false;
    bool isOutOfReach = false;

    /// What it has become that much later, if nothing happens. One that is out of reach stays as it was last seen.
    void advance(Duration passed);
};

[[nodiscard]] QByteArray encodeLock(const TrackedLock& lock, bool isOutOfReach, TimePoint moment);
/// Without its name and the times of its sample. Nothing if it is damaged.
[[nodiscard]] std::optional<RecordedLock> decodeLock(const QByteArray& bytes);

/// Their times are stored as offsets from `timeMs`.
[[nodiscard]] QByteArray encodeEvents(const QList<ObservedEvent>& events, qint64 timeMs);
[[nodiscard]] std::optional<QList<ObservedEvent>> decodeEvents(const QByteArray& bytes, qint64 timeMs);

} // namespace lockscope::inspect
