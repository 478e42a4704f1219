#include "ui/lessons/views/LanesView.h"

#include "ui/lessons/Replay.h"
#include "ui/lessons/views/LanePainter.h"
#include "ui/lessons/views/Slide.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

// In ems.
constexpr double laneNameWidth = 5.6;
/// What each lane says of the present is written right of the playhead.
constexpr double laneReadoutWidth = 5.2;
constexpr double laneAxisHeight = 1.5;
constexpr double tallestLanePitch = 3.6;

} // namespace

LanesView::LanesView(const Replay& replay)
    : ReplayView(replay, tr("Lanes of the clients and the keys"), Motion::Continuous)
{
}

QString LanesView::describe(const lessons::Recording& recording, Duration time) const
{
    QStringList lines;
    for (const auto& client : recording.clients) {
        if (const auto* span = spanAt(client, time))
            lines << tr("%1: %2").arg(client.name, span->label);
    }
    for (const auto& key : recording.keys) {
        const auto readout = readoutOf(recording, key, time);
        const auto owner = key.stateAt(time).owner;
        lines << (owner ? tr("%1: held by %2, %3").arg(key.label, recording.clients[*owner].name, readout)
                        : tr("%1: %2").arg(key.label, readout));
    }
    return lines.join(u'\n');
}

void LanesView::paint(QPainter& painter, const QRectF& area) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;
    const double em = slide::em(font());
    const auto clients = static_cast<int>(recording->clients.size());
    const auto keys = static_cast<int>(recording->keys.size());

    // One or two keys get more room than a client, for their TTL. Five get less.
    const double keyWeight = keys > 2 ? 0.8 : 1.25;
    const double weights = clients + keys * keyWeight;
    const double pitch = std::min(tallestLanePitch * em, (area.height() - laneAxisHeight * em) / weights);
    const double height = pitch * weights;
    const QRectF plot(area.left() + laneNameWidth * em, area.top() + (area.height() - laneAxisHeight * em - height) / 2,
                      area.width() - (laneNameWidth + laneReadoutWidth) * em, height);

    QList<QRectF> lanes;
    double top = plot.top();
    for (int lane = 0; lane < clients + keys; ++lane) {
        const double room = lane < clients ? pitch : pitch * keyWeight;
        lanes << QRectF(area.left(), top + pitch * 0.08, area.width(), room - pitch * 0.16);
        top += room;
    }

    LanePainter lanePainter(painter, *recording, replay().time(), plot);
    for (int client = 0; client < clients; ++client)
        lanePainter.paintClient(client, lanes[client]);
    for (const auto& overlap : recording->overlaps)
        lanePainter.paintOverlap(overlap, lanes[overlap.first], lanes[overlap.second]);
    for (int client = 0; client < clients; ++client)
        lanePainter.labelClient(client, lanes[client]);
    for (int key = 0; key < keys; ++key)
        lanePainter.paintKey(recording->keys[key], lanes[clients + key]);
    lanePainter.paintAxis({area.left(), plot.bottom(), area.width(), laneAxisHeight * em}, replay().reached());
}

} // namespace lockscope::ui
