#pragma once

#include "lockscope/base/Time.h"

#include <QBasicTimer>
#include <QObject>

#include <atomic>

namespace lockscope {

/// Whether answers have lately come so soon that putting a thread to sleep and waking it would take longer, and no
/// less processor time, than polling for them. Any thread may use it.
class Nearness {
public:
    explicit Nearness(Duration quickAnswer)
        : m_quickAnswer(quickAnswer)
    {
    }

    void noteAnswerAfter(Duration wait);
    [[nodiscard]] bool isNear() const { return m_slowAnswersLeft > 0; }

private:
    Duration m_quickAnswer;
    std::atomic<int> m_slowAnswersLeft = 0;
};

/// Keeps the event loop of its thread polling instead of sleeping. It yields to any thread that wants the processor.
class Vigil : public QObject {
public:
    void keepFor(Duration length);
    void end() { m_until = {}; }

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    TimePoint m_until;
    QBasicTimer m_timer;
};

} // namespace lockscope
