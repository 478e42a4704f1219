#pragma once

#include "lockscope/inspect/snapshot/Incident.h"
#include "lockscope/inspect/snapshot/Snapshot.h"

namespace lockscope::inspect {

struct Schema;
[[nodiscard]] Schema recordingSchema();

/// How much of the server could be seen.
enum class Visibility { All, Part, Nothing };

inline constexpr Names<Visibility, 3> visibilityNames{
    {{Visibility::All, "all"}, {Visibility::Part, "part"}, {Visibility::Nothing, "nothing"}}};

/// A time in which somebody was looking, and these figures stood still. Times are epoch milliseconds.
struct RecordedSpan {
    qint64 fromMs = 0;
    qint64 toMs = 0;
    Visibility visibility = Visibility::All;
    qint64 stuck = 0;
    /// Processes.
    qint64 waiting = 0;
    /// Why not all could be seen.
    QString cause;
};

struct TimeRange {
    qint64 fromMs = 0;
    qint64 toMs = 0;

    [[nodiscard]] qint64 length() const { return toMs - fromMs; }
    bool operator==(const TimeRange&) const = default;
};

/// What a recording has, for a timeline.
struct RecordingIndex {
    static constexpr qsizetype mostIncidents = 1000;

    /// Server::label()
    QString server;
    /// The glob that the watch was limited to.
    QByteArray match;
    TimeRange range;
    /// Oldest first. Nobody was looking between them. Short ones are merged, and have the worst of their figures.
    QList<RecordedSpan> spans;
    /// The latest, oldest first.
    QList<Incident> incidents;
};

/// Reads a file that a RecordingWriter has written, or is writing. Each call waits for the disk.
class Recording {
public:
    explicit Recording(QString path);

    /// Whether the file begins as an SQLite file does.
    [[nodiscard]] static bool mayBeOne(const QString& path);
    /// Where the window records a server. `route` tells apart the servers that have one address behind different
    /// proxies.
    [[nodiscard]] static QString ownPath(const QString& server, const QString& route = {});

    [[nodiscard]] const QString& path() const { return m_path; }
    /// The spans and incidents are of that range, or else of all of it.
    [[nodiscard]] Result<RecordingIndex> index(std::optional<TimeRange> range = {}) const;
    /// The locks as they were known then. Its status says what could not be seen.
    [[nodiscard]] Result<Snapshot> at(qint64 timeMs, const std::optional<QByteArray>& focus = {}) const;
    /// The last of that lock to have begun by then.
    [[nodiscard]] Result<std::optional<Incident>> incidentOf(const QByteArray& name, qint64 timeMs) const;

private:
    QString m_path;
};

} // namespace lockscope::inspect
