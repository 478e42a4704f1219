#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/load/run/Sweep.h"
#include "lockscope/report/compare/Comparison.h"

#include <QJsonObject>

namespace lockscope::cli {

/// For a terminal. Each opens with its one sentence.
[[nodiscard]] QString resultText(const load::RunResult& result);
[[nodiscard]] QString resultText(const load::SweepResult& sweep);
[[nodiscard]] QString resultText(const report::Comparison& comparison);

/// The question, the moments with their real times, what the checker says, and what to try next.
[[nodiscard]] QString storyText(const lessons::Recording& recording, const load::RunResult& result,
                                bool isOnDisposable);
[[nodiscard]] QJsonObject storyJson(const lessons::Recording& recording);

} // namespace lockscope::cli
