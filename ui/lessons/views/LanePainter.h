#pragma once

#include "lockscope/lessons/Recording.h"

#include <QFont>
#include <QRectF>

class QColor;
class QPainter;

namespace lockscope::ui {

/// Null while the client is idle.
[[nodiscard]] const lessons::RecordedClient::Span* spanAt(const lessons::RecordedClient& client, Duration time);
/// `TTL 840 ms`, `no expiry`, `free`
[[nodiscard]] QString readoutOf(const lessons::Recording& recording, const lessons::RecordedKey& key, Duration time);

/// Draws one frame of the lanes, in proportion to the painter's font. A lane reaches from its name to its readout.
class LanePainter {
public:
    /// `plot` is where the bars go.
    LanePainter(QPainter& painter, const lessons::Recording& recording, Duration time, const QRectF& plot);

    void paintClient(int client, const QRectF& lane);
    void paintOverlap(const lessons::HoldOverlap& overlap, const QRectF& firstLane, const QRectF& secondLane);
    /// Apart from paintClient(), since words go on top of the hatching.
    void labelClient(int client, const QRectF& lane);
    void paintKey(const lessons::RecordedKey& key, const QRectF& lane);
    /// The moments with their real times, and the playhead.
    void paintAxis(const QRectF& axis, int reached);

private:
    [[nodiscard]] double xOf(Duration time) const;
    /// The part of a lane between two times, as far as it has been played.
    [[nodiscard]] QRectF barOf(const QRectF& lane, Duration from, Duration to) const;
    [[nodiscard]] QFont fontFor(const QRectF& lane, double scale, QFont::Weight weight = QFont::Bold) const;
    [[nodiscard]] double radius() const { return m_em / 4; }

    void paintTrack(const QRectF& lane);
    void paintTenure(const lessons::RecordedKey& key, const lessons::RecordedKey::Tenure& tenure, const QRectF& lane);
    void paintEnding(const lessons::RecordedKey::Tenure& tenure, const QRectF& lane);
    /// Writes in the middle of a bar, if there is room.
    bool labelBar(const QRectF& bar, const QString& text, const QColor& ink, const QColor& backing);
    void writeReadout(const QRectF& lane, const QString& text, const QColor& ink);

    QPainter& m_painter;
    const lessons::Recording& m_recording;
    Duration m_time;
    Duration m_lengthInView;
    QRectF m_plot;
    QFont m_font;
    double m_em;
};

} // namespace lockscope::ui
