#pragma once

#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/monitoring/PatternCounter.h"
#include "lockscope/inspect/recording/RecordingWriter.h"

#include <QTimer>

namespace lockscope::inspect {

class Tracker;

/// Looks at a tracker once a second, even while its server hangs: finds incidents, counts by name pattern, and records.
/// It lives on the tracker's thread, and writes on one of its own.
class Monitor : public QObject {
    Q_OBJECT

public:
    /// With no writer, nothing is recorded. The tracker must outlive it.
    Monitor(Tracker& tracker, std::unique_ptr<RecordingWriter> writer);
    /// Records the last moment, and waits for the disk.
    ~Monitor() override;

    [[nodiscard]] const QList<PatternFigures>& patterns() const { return m_patterns; }
    /// Of the last write.
    [[nodiscard]] std::optional<Error> recordingError() const;

Q_SIGNALS:
    void observed(const lockscope::inspect::Snapshot& snapshot);
    /// Each incident comes once when it begins, and once when it is over. It comes before observed().
    void alarmed(const QList<lockscope::inspect::Incident>& incidents);

private:
    struct Recorder;

    void observe();
    void record(SnapshotPointer snapshot, TimePoint moment, qint64 timeMs);

    Tracker& m_tracker;
    IncidentDetector m_incidents;
    PatternCounter m_patternCounter;
    QList<PatternFigures> m_patterns;
    QList<Incident> m_unrecorded;
    QTimer m_timer;
    std::unique_ptr<Recorder> m_recorder;
};

} // namespace lockscope::inspect
