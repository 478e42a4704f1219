#pragma once

#include "lockscope/inspect/history/Nicknames.h"
#include "lockscope/inspect/model/LockHistory.h"
#include "ui/plots/ChartView.h"

namespace lockscope::ui {

/// A lock's TTL up to a moment, where renewals show as a sawtooth, and who was seen to hold it.
struct TtlChart {
    report::Chart chart;
    QList<ChartView::Band> owners;
};

[[nodiscard]] TtlChart ttlChartOf(const inspect::LockHistory& history, TimePoint moment,
                                  const inspect::Nicknames& nicknames = {});

} // namespace lockscope::ui
