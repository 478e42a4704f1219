#pragma once

#include "lockscope/lessons/Recording.h"

#include <QWidget>

namespace lockscope::ui {

class Replay;

/// A card that shows one side of a recording at the playhead, and says the same in its accessible description.
class ReplayView : public QWidget {
    Q_OBJECT

public:
    /// A view that does not move is repainted only when its description changes.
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
