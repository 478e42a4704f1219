#pragma once

#include "lockscope/inspect/recording/Frame.h"
#include "lockscope/inspect/recording/Recording.h"

#include <QLockFile>

namespace lockscope::inspect {

class Database;

struct RecordingOptions {
    static constexpr qint64 usualSize = 1'000'000'000;
    static constexpr qint64 smallestSize = 1'000'000;

    QString path;
    /// Server::label(), and the glob that the watch is limited to. A file is only continued for the same.
    QString server;
    QByteArray match = "*";
    /// The oldest moments make room.
    qint64 mostBytes = usualSize;
};

/// Adds one moment after another to a recording. Each is written whole or not at all, and after a failure the next goes
/// on behind a gap. Each call waits for the disk.
class RecordingWriter {
public:
    /// A longer time between two moments is a gap.
    static constexpr qint64 longestPauseMs = 5000;

    explicit RecordingWriter(RecordingOptions options);

    /// Creates the file or takes it over. While another program writes to it, this fails with ErrorCode::Refused.
    [[nodiscard]] Result<> open();
    /// `incidents` are those that have changed. `moment` is `timeMs` on the clock of the samples.
    [[nodiscard]] Result<> append(const Snapshot& snapshot, const QList<Incident>& incidents, TimePoint moment,
                                  qint64 timeMs);

private:
    [[nodiscard]] Result<> takeOver(Database& database);
    [[nodiscard]] Result<> writeSpan(Database& database, const RecordedSpan& span);
    [[nodiscard]] Result<> writeFrame(Database& database, const Snapshot& snapshot, TimePoint moment, qint64 timeMs);
    [[nodiscard]] Result<> writeIncidents(Database& database);
    [[nodiscard]] Result<> makeRoom(Database& database) const;

    RecordingOptions m_options;
    QLockFile m_lockFile;
    bool m_isOpen = false;
    /// Empty after a gap.
    std::optional<FrameEncoder> m_encoder;
    std::optional<RecordedSpan> m_span;
    qint64 m_lastMs = 0;
    qint64 m_bytesSinceKey = 0;
    /// They wait here until a write works.
    std::map<std::pair<qint64, std::optional<QByteArray>>, Incident> m_unwritten;
};

} // namespace lockscope::inspect
