#pragma once

#include "lockscope/lessons/Recording.h"
#include "lockscope/load/analysis/RunResult.h"

#include <QJsonObject>

namespace lockscope::cli {

/// The question, the moments with their real times, what the checker says, and what to try next.
[[nodiscard]] QString storyText(const lessons::Recording& recording, const load::RunResult& result);
[[nodiscard]] QJsonObject storyJson(const lessons::Recording& recording);

} // namespace lockscope::cli
