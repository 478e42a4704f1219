#pragma once

#include "lockscope/base/Time.h"

#include <QStringList>

namespace lockscope::bench {

struct TimedRun {
    Duration wall{};
    qint64 peakKiB = 0;
    QByteArray output;
};

/// Runs a program under GNU time, while the event loop goes on. If it fails, so does the benchmark.
[[nodiscard]] TimedRun runTimed(const QStringList& command);

} // namespace lockscope::bench
