#pragma once

#include "lockscope/load/run/Sweep.h"

#include <QJsonObject>

#include <functional>

namespace lockscope::report {

/// With the version of its format, and each of its runs as `runJson` gives it.
[[nodiscard]] QJsonObject sweepJson(const load::SweepResult& sweep,
                                    const std::function<QJsonObject(const load::RunResult&)>& runJson);

[[nodiscard]] bool isSweep(const QJsonObject& json);

/// The reverse of sweepJson() with fullResultJson().
[[nodiscard]] Result<load::SweepResult> readSweep(const QJsonObject& json);

} // namespace lockscope::report
