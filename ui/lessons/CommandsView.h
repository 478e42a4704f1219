#pragma once

#include "ui/lessons/Replay.h"

namespace lockscope::ui {

/// The last few commands that were sent to Redis, and their replies. The newest is at the bottom.
class CommandsView : public ReplayView {
    Q_OBJECT

public:
    explicit CommandsView(const Replay& replay);

protected:
    [[nodiscard]] QString describe(const lessons::Recording& recording, Duration time) const override;
    void paint(QPainter& painter, const QRectF& area) const override;
};

} // namespace lockscope::ui
