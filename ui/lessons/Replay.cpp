#include "ui/lessons/Replay.h"

namespace lockscope::ui {

Replay::Replay(QObject* parent)
    : QObject(parent)
{
    connect(&m_motion, &QVariantAnimation::valueChanged, this, [this](const QVariant& seconds) {
        // Setting up an animation changes its value too.
        if (!isPlaying())
            return;
        m_time = fromSeconds(seconds.toDouble());
        Q_EMIT moved();
    });
    connect(&m_motion, &QVariantAnimation::finished, this, [this] { jumpTo(m_reached + 1); });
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
    m_motion.setStartValue(toSeconds(m_time));
    m_motion.setEndValue(toSeconds(goal));
    m_motion.setDuration(std::max(1, qRound(toMilliseconds(goal - m_time))));
    m_motion.start();
    Q_EMIT changed();
}

void Replay::pause()
{
    m_motion.stop();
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
    m_motion.stop();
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

} // namespace lockscope::ui
