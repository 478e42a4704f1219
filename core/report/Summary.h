#pragma once

#include "lockscope/load/RunResult.h"

namespace lockscope::report {

/// One sentence of plain text: the outcome and what limited the run, or how it is going.
[[nodiscard]] QString summaryOf(const load::RunResult& result);

/// What the checker found, as one sentence of plain text.
[[nodiscard]] QString checkerVerdictOf(const load::RunResult& result);

/// What a scenario will ask of a server, for someone who is about to agree to it.
[[nodiscard]] QString describeLoad(const load::Scenario& scenario);

struct Figure {
    QString label;
    QString value;
};

/// Every figure of a result, formatted for a table.
[[nodiscard]] QList<Figure> figuresOf(const load::RunResult& result);

} // namespace lockscope::report
