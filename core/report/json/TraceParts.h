#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/json/JsonField.h"

/// How what only a trace has is stored.
namespace lockscope::report::json {

void map(JsonField& cell, analysis::TracedClient& client);
void map(JsonField& cell, analysis::Behaviour& behaviour);
void map(JsonField& cell, analysis::TracedPattern& pattern);
void map(JsonField& cell, analysis::TracedWait& wait);
void map(JsonField& cell, analysis::Deadlock& deadlock);
void map(JsonField& cell, analysis::OrderConflict& conflict);
void map(JsonField& cell, analysis::LostLease& lost);

void mapTraceFacts(JsonField& root, analysis::TraceFacts& facts);
/// Adds to each written client and pattern its rate and its share of the holds.
void addTraceShares(QJsonObject& document, const load::RunResult& result);

} // namespace lockscope::report::json
