#pragma once

#include "lockscope/report/charts/Canvas.h"

namespace lockscope::report {

/// A ring of threads and locks: each thread waits for the lock at its own index, which the next thread holds.
struct CycleDrawing {
    QStringList threads;
    QStringList locks;

    [[nodiscard]] double heightFor(double lineHeight) const;
    /// At the left of that width, of which it takes what it needs. Of a long ring it shows the ends.
    void draw(Canvas& canvas, double width) const;
};

} // namespace lockscope::report
