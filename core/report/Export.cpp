#include "lockscope/report/Export.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/json/ResultJson.h"
#include "lockscope/report/json/SweepJson.h"

#include <QJsonDocument>

namespace lockscope::report {

namespace {

QJsonObject jsonWith(const RunOrSweep& outcome, QJsonObject (*runJson)(const load::RunResult&))
{
    if (const auto* sweep = std::get_if<load::SweepResult>(&outcome))
        return sweepJson(*sweep, runJson);
    return runJson(std::get<load::RunResult>(outcome));
}

QByteArray contentsOf(const RunOrSweep& outcome, ResultFormat format)
{
    // Only the HTML report is for people.
    std::optional<InEnglish> inEnglish;
    if (format != ResultFormat::Html)
        inEnglish.emplace();

    switch (format) {
    case ResultFormat::Html:
        return std::visit([](const auto& result) { return htmlOf(result); }, outcome);
    case ResultFormat::Csv:
        return std::visit([](const auto& result) { return csvOf(result); }, outcome);
    case ResultFormat::JUnit:
        return std::visit([](const auto& result) { return junitOf(result); }, outcome);
    case ResultFormat::Json:
        break;
    }
    return QJsonDocument(jsonWith(outcome, fullResultJson)).toJson(QJsonDocument::Compact) + '\n';
}

} // namespace

QJsonObject outcomeJson(const RunOrSweep& outcome)
{
    return jsonWith(outcome, resultJson);
}

Result<> saveOutcome(const RunOrSweep& outcome, ResultFormat format, const QString& path)
{
    return replaceFile(path, contentsOf(outcome, format));
}

} // namespace lockscope::report
