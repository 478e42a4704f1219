#pragma once

#include "lockscope/load/result/RunResult.h"

namespace lockscope::report {

/// One of the checker's findings in plain text.
struct FindingText {
    /// `Overlapping holders`
    QString title;
    /// Who did what to which lock, and when.
    QString sentence;
};

[[nodiscard]] QString titleOf(analysis::Finding::Kind kind);

/// One for each of the result's findings, in their order.
[[nodiscard]] QList<FindingText> findingsOf(const load::RunResult& result);

} // namespace lockscope::report
