#pragma once

#include "lockscope/analysis/Measurements.h"
#include "lockscope/analysis/TraceFacts.h"

namespace lockscope::trace {

struct TraceResult {
    analysis::Measurements measurements;
    analysis::TraceFacts facts;
};

} // namespace lockscope::trace
