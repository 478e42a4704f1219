#pragma once

#include "lockscope/lessons/Recording.h"

#include <QVariantAnimation>
#include <QWidget>

namespace lockscope::ui {

/// The playhead of a recording. It only ever plays as far as the next moment, and has no timer while it is paused.
class Replay : public QObject {
    Q_OBJECT

public:
    explicit Replay(QObject* parent = nullptr);

    /// It is then paused at the start.
    void load(std::optional<lessons::Recording> recording);
    /// Null while nothing is loaded.
    [[nodiscard]] const lessons::Recording* recording() const { return m_recording ? &*m_recording : nullptr; }

    [[nodiscard]] Duration time() const { return m_time; }
    /// The number of moments that it has reached.
    [[nodiscard]] int reached() const { return m_reached; }
    [[nodiscard]] bool isPlaying() const { return m_animation.state() == QAbstractAnimation::Running; }
    [[nodiscard]] bool isAtStart() const { return m_reached == 0 && m_time == 0s && !isPlaying(); }
    [[nodiscard]] bool isAtEnd() const { return m_recording && m_reached == m_recording->moments.size(); }

    void play();
    void pause();
    /// Plays, or skips to the next moment if it is already playing.
    void stepForward();
    /// Jumps to the previous moment.
    void stepBack();
    /// Pauses at a moment, counted from 1. 0 is the start.
    void jumpTo(int moment);
    void jumpToEnd();

Q_SIGNALS:
    /// For each frame, and with changed().
    void moved();
    /// It has another recording, has started or has stopped.
    void changed();

private:
    [[nodiscard]] Duration timeOf(int moment) const;

    std::optional<lessons::Recording> m_recording;
    Duration m_time{};
    int m_reached = 0;
    QVariantAnimation m_animation;
};

/// A card that shows one aspect of a recording at the playhead, and says the same in its accessible description.
class ReplayView : public QWidget {
    Q_OBJECT

public:
    /// A stepwise view is repainted only when its description changes.
    enum class Motion { Stepwise, Continuous };

protected:
    ReplayView(const Replay& replay, const QString& name, Motion motion);

    [[nodiscard]] const Replay& replay() const { return m_replay; }
    [[nodiscard]] virtual QString describe(const lessons::Recording& recording, Duration time) const = 0;
    /// `area` is the inside of the card.
    virtual void paint(QPainter& painter, const QRectF& area) const = 0;

    void paintEvent(QPaintEvent* event) override;

private:
    const Replay& m_replay;
};

} // namespace lockscope::ui
