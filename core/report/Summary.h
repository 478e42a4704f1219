#pragma once

#include "lockscope/load/RunResult.h"

namespace lockscope::report {

/// One sentence of plain text: the outcome and what limited the run, or how it is going.
[[nodiscard]] QString summaryOf(const load::RunResult& result);

/// What the checker found, as one sentence of plain text.
[[nodiscard]] QString checkerVerdictOf(const load::RunResult& result);

/// What the figures hold for, on one line: the round trip, the topology and the profiles.
[[nodiscard]] QString conditionsOf(const load::RunResult& result);

struct Figure {
    QString label;
    QString value;
};

/// Every figure of a result, formatted for a table.
[[nodiscard]] QList<Figure> figuresOf(const load::RunResult& result);

} // namespace lockscope::report
