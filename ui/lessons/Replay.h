#pragma once

#include "lockscope/lessons/Recording.h"

#include <QVariantAnimation>

namespace lockscope::ui {

/// The playhead of a recording. It only ever plays as far as the next moment, and has no timer while it stands.
class Replay : public QObject {
    Q_OBJECT

public:
    explicit Replay(QObject* parent = nullptr);

    /// It then stands at the start.
    void load(std::optional<lessons::Recording> recording);
    /// Null while nothing is loaded.
    [[nodiscard]] const lessons::Recording* recording() const { return m_recording ? &*m_recording : nullptr; }

    [[nodiscard]] Duration time() const { return m_time; }
    /// How many of the moments it has come to.
    [[nodiscard]] int reached() const { return m_reached; }
    [[nodiscard]] bool isPlaying() const { return m_motion.state() == QAbstractAnimation::Running; }
    [[nodiscard]] bool isAtStart() const { return m_reached == 0 && m_time == 0s && !isPlaying(); }
    [[nodiscard]] bool isAtEnd() const { return m_recording && m_reached == m_recording->moments.size(); }

    void play();
    void pause();
    /// Plays, or skips what is left of the way to the next moment if it is playing already.
    void stepForward();
    /// To the last moment that lies behind it.
    void stepBack();
    /// Stands at a moment, counted from 1, or at the start.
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
    QVariantAnimation m_motion;
};

} // namespace lockscope::ui
