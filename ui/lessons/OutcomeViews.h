#pragma once

#include "ui/lessons/Replay.h"

namespace lockscope::ui {

/// The large counter, over a box for each item of the stock.
class CounterView : public ReplayView {
    Q_OBJECT

public:
    explicit CounterView(const Replay& replay);

protected:
    [[nodiscard]] QString describe(const lessons::Recording& recording, Duration time) const override;
    void paint(QPainter& painter, const QRectF& area) const override;
};

/// What the checker has last found, and at the end its verdict.
class CheckerView : public ReplayView {
    Q_OBJECT

public:
    explicit CheckerView(const Replay& replay);

protected:
    [[nodiscard]] QString describe(const lessons::Recording& recording, Duration time) const override;
    void paint(QPainter& painter, const QRectF& area) const override;
};

} // namespace lockscope::ui
