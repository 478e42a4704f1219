#include "ui/lessons/Replay.h"

#include "ui/lessons/Slide.h"

#include <QPainter>

namespace lockscope::ui {

Replay::Replay(QObject* parent)
    : QObject(parent)
{
    connect(&m_animation, &QVariantAnimation::valueChanged, this, [this](const QVariant& seconds) {
        // Setting up an animation changes its value too.
        if (!isPlaying())
            return;
        m_time = fromSeconds(seconds.toDouble());
        Q_EMIT moved();
    });
    connect(&m_animation, &QVariantAnimation::finished, this, [this] { jumpTo(m_reached + 1); });
    connect(this, &Replay::changed, this, &Replay::moved);
}

void Replay::load(std::optional<lessons::Recording> recording)
{
    m_recording = std::move(recording);
    jumpTo(0);
}

void Replay::play()
{
    if (!m_recording || isAtEnd() || isPlaying())
        return;
    const auto goal = timeOf(m_reached + 1);
    m_animation.setStartValue(toSeconds(m_time));
    m_animation.setEndValue(toSeconds(goal));
    m_animation.setDuration(std::max(1, qRound(toMilliseconds(goal - m_time))));
    m_animation.start();
    Q_EMIT changed();
}

void Replay::pause()
{
    m_animation.stop();
    Q_EMIT changed();
}

void Replay::stepForward()
{
    if (isPlaying())
        jumpTo(m_reached + 1);
    else
        play();
}

void Replay::stepBack()
{
    const bool isUnderWay = isPlaying() || m_time > timeOf(m_reached);
    jumpTo(isUnderWay ? m_reached : m_reached - 1);
}

void Replay::jumpTo(int moment)
{
    m_animation.stop();
    m_reached = m_recording ? std::clamp(moment, 0, static_cast<int>(m_recording->moments.size())) : 0;
    m_time = timeOf(m_reached);
    Q_EMIT changed();
}

void Replay::jumpToEnd()
{
    jumpTo(std::numeric_limits<int>::max());
}

Duration Replay::timeOf(int moment) const
{
    return moment == 0 ? Duration() : m_recording->moments.at(moment - 1).at;
}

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
