#pragma once

#include "lockscope/load/analysis/RunResult.h"
#include "lockscope/report/json/JsonField.h"

/// How each part of a result is stored.
namespace lockscope::report::json {

/// An object even when there are none, of nulls.
void map(JsonField& cell, std::optional<load::Percentiles>& latency);
void map(JsonField& cell, load::LatencyHistogram& histogram);
void map(JsonField& cell, load::ContenderId& who);
void map(JsonField& cell, load::Shard& shard);
void map(JsonField& cell, load::ThresholdResult& threshold);
void map(JsonField& cell, load::Utilisation& shares);
void map(JsonField& cell, load::GroupResult& group);
void map(JsonField& cell, load::Interval& interval);
void map(JsonField& cell, load::TimelineMark& mark);
void map(JsonField& cell, load::Span& span);
void map(JsonField& cell, load::Lane& lane);
void map(JsonField& cell, load::Turn& turn);
void map(JsonField& cell, load::Finding& finding);
void map(JsonField& cell, load::HotKey& key);

} // namespace lockscope::report::json
