#pragma once

#include "lockscope/load/RunResult.h"
#include "lockscope/report/json/Cell.h"

/// How each part of a result is stored.
namespace lockscope::report::json {

/// An object even when there are none, of nulls.
void map(Cell& cell, std::optional<load::Percentiles>& latency);
void map(Cell& cell, load::LatencyHistogram& histogram);
void map(Cell& cell, load::ContenderId& who);
void map(Cell& cell, load::Shard& shard);
void map(Cell& cell, load::ThresholdResult& threshold);
void map(Cell& cell, load::Utilisation& shares);
void map(Cell& cell, load::GroupResult& group);
void map(Cell& cell, load::Interval& interval);
void map(Cell& cell, load::Mark& mark);
void map(Cell& cell, load::Span& span);
void map(Cell& cell, load::Lane& lane);
void map(Cell& cell, load::Turn& turn);
void map(Cell& cell, load::Finding& finding);
void map(Cell& cell, load::HotKey& key);

} // namespace lockscope::report::json
