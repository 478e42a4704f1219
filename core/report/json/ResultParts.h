#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/json/JsonField.h"

/// How each part of a result is stored.
namespace lockscope::report::json {

/// An object even when there are none, of nulls.
void map(JsonField& cell, std::optional<analysis::Percentiles>& latency);
void map(JsonField& cell, analysis::LatencyHistogram& histogram);
void map(JsonField& cell, analysis::ContenderId& who);
void map(JsonField& cell, load::Shard& shard);
void map(JsonField& cell, load::ThresholdResult& threshold);
void map(JsonField& cell, analysis::Utilisation& shares);
void map(JsonField& cell, load::Provenance& provenance);
void map(JsonField& cell, analysis::Stall& stall);
void map(JsonField& cell, analysis::Unexplained& counts);
void mapCounter(JsonField& cell, analysis::RunCounts& counts, const analysis::Counter& counter);
void map(JsonField& cell, analysis::GroupResult& group);
void map(JsonField& cell, analysis::Interval& interval);
void map(JsonField& cell, analysis::TimelineMark& mark);
void map(JsonField& cell, analysis::LockSpan& span);
void map(JsonField& cell, analysis::Lane& lane);
void map(JsonField& cell, analysis::LockAttempt& attempt);
void map(JsonField& cell, analysis::Finding& finding);
void map(JsonField& cell, analysis::HotKey& key);

} // namespace lockscope::report::json
