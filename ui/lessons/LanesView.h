#pragma once

#include "ui/lessons/Replay.h"

namespace lockscope::ui {

/// A lane for each client and each key, drawn as far as the playhead, over an axis of the moments.
class LanesView : public ReplayView {
    Q_OBJECT

public:
    explicit LanesView(const Replay& replay);

protected:
    [[nodiscard]] QString describe(const lessons::Recording& recording, Duration time) const override;
    void paint(QPainter& painter, const QRectF& area) const override;
};

} // namespace lockscope::ui
