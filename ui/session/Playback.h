#pragma once

#include "lockscope/inspect/recording/Recording.h"
#include "ui/session/BackgroundWork.h"

#include <QTimer>

namespace lockscope::ui {

/// One recording and a moment in it: the window's own of the server in view, or a file that the user has opened.
/// It reads in the background, and of the moments that are asked for meanwhile only the last.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(BackgroundWork& background);

    /// Both go back to the present. The path is empty if there is no server.
    void setOwnRecording(const QString& path);
    void goLive();
    /// Shows its first incident, or else its end.
    void open(const QString& path);
    void seek(qint64 timeMs);
    void setFocus(const std::optional<QByteArray>& name);
    /// The index is only read while it is wanted, and then every few seconds.
    void setIndexWanted(bool isWanted);
    void zoomTo(std::optional<inspect::TimeRange> range);

    [[nodiscard]] QString path() const { return m_file.isEmpty() ? m_ownPath : m_file; }
    [[nodiscard]] bool isFile() const { return !m_file.isEmpty(); }
    /// Null in the present.
    [[nodiscard]] const inspect::SnapshotPointer& snapshot() const { return m_snapshot; }
    /// The one that was last asked for, which the snapshot may have yet to reach.
    [[nodiscard]] std::optional<qint64> timeMs() const { return m_timeMs; }
    /// Empty until it has been read.
    [[nodiscard]] const std::optional<Result<inspect::RecordingIndex>>& index() const { return m_index; }
    /// What the index's spans and incidents are of.
    [[nodiscard]] inspect::TimeRange range() const;

Q_SIGNALS:
    void indexChanged();
    /// There is another snapshot, or none.
    void moved();

private:
    void use(const QString& file);
    void readIndex();
    void readMoment();
    void show(qint64 timeMs, const Result<inspect::Snapshot>& read);

    BackgroundWork& m_background;
    QString m_ownPath;
    QString m_file;
    std::optional<qint64> m_timeMs;
    std::optional<QByteArray> m_focus;
    std::optional<inspect::TimeRange> m_zoom;
    inspect::SnapshotPointer m_snapshot;
    std::optional<Result<inspect::RecordingIndex>> m_index;
    bool m_isIndexWanted = false;
    bool m_isReadingIndex = false;
    bool m_isReadingMoment = false;
    QTimer m_nextIndex;
};

} // namespace lockscope::ui
