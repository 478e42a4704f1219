#pragma once

#include "lockscope/load/result/RunResult.h"

#include <QJsonObject>

namespace lockscope::report {

/// A result's figures, with the version of their format. What is not known is null.
[[nodiscard]] QJsonObject resultJson(const load::RunResult& result);

/// The same with all else that it holds: scenario, histograms, timeline, marks, findings, lanes and hot keys.
[[nodiscard]] QJsonObject fullResultJson(const load::RunResult& result);

/// The reverse of fullResultJson(). An error names the field.
[[nodiscard]] Result<load::RunResult> readResult(const QJsonObject& document);

/// The object in a saved file. One that is too large, cut short or no JSON is an error that names the file.
[[nodiscard]] Result<QJsonObject> openResultFile(const QString& path);

/// Both in one, with the file's name in every error. A sweep is refused.
[[nodiscard]] Result<load::RunResult> openResult(const QString& path);

} // namespace lockscope::report
