#pragma once

#include "lockscope/load/RunResult.h"

#include <QJsonObject>

namespace lockscope::report {

/// A result's figures, with the version of their format. What is not known is null.
[[nodiscard]] QJsonObject resultJson(const load::RunResult& result);

/// The same with its scenario, timeline and marks.
[[nodiscard]] QJsonObject fullResultJson(const load::RunResult& result);

} // namespace lockscope::report
