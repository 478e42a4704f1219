#pragma once

#include "lockscope/inspect/recording/Recording.h"

#include <QWidget>

namespace lockscope::ui {

class Playback;

/// A recording's stuck locks and waiters over time, with its incidents and its gaps. Dragging or the arrow keys move to
/// a moment, and the wheel or + and − zoom.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(Playback& playback);

    [[nodiscard]] double xOf(qint64 timeMs) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Null until there is one.
    [[nodiscard]] const inspect::RecordingIndex* index() const;
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QRectF boxOf(qint64 fromMs, qint64 toMs, const QRectF& lane) const;
    [[nodiscard]] qint64 timeAt(double x) const;
    [[nodiscard]] QString describe(qint64 timeMs) const;
    void seek(qint64 timeMs);
    void zoomBy(double factor, qint64 aboutMs);
    void showRange(qint64 fromMs, qint64 lengthMs);

    void paintLane(QPainter& painter, const QRectF& lane, const QString& name, qint64 inspect::RecordedSpan::* figure,
                   const QColor& color) const;
    void paintGaps(QPainter& painter) const;
    void paintIncidents(QPainter& painter) const;
    void paintAxis(QPainter& painter) const;

    Playback& m_playback;
};

} // namespace lockscope::ui
