#include "ui/lessons/views/ReplayView.h"

#include "ui/lessons/Replay.h"
#include "ui/lessons/views/Slide.h"

#include <QPainter>

namespace lockscope::ui {

ReplayView::ReplayView(const Replay& replay, const QString& name, Motion motion)
    : m_replay(replay)
{
    setAccessibleName(name);
    connect(&replay, &Replay::changed, this, qOverload<>(&QWidget::update));
    connect(&replay, &Replay::moved, this, [this, motion] {
        const auto* recording = m_replay.recording();
        const auto description = recording ? describe(*recording, m_replay.time()) : QString();
        const bool isNew = description != accessibleDescription();
        if (isNew)
            setAccessibleDescription(description);
        if (isNew || motion == Motion::Continuous)
            update();
    });
}

void ReplayView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    slide::paintCard(painter, rect());
    const double em = slide::em(font());
    paint(painter, QRectF(rect()).adjusted(0.7 * em, 0.4 * em, -0.7 * em, -0.4 * em));
}

} // namespace lockscope::ui
