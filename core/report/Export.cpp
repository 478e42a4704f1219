#include "lockscope/report/Export.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/report/ResultJson.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/formats/SweepJson.h"

#include <QJsonDocument>

namespace lockscope::report {

namespace {

QJsonObject jsonWith(const Outcome& outcome, QJsonObject (*runJson)(const load::RunResult&))
{
    if (const auto* sweep = std::get_if<load::SweepResult>(&outcome))
        return sweepJson(*sweep, runJson);
    return runJson(std::get<load::RunResult>(outcome));
}

QByteArray contentsOf(const Outcome& outcome, Format format)
{
    // Only the HTML report is for people.
    std::optional<InEnglish> inEnglish;
    if (format != Format::Html)
        inEnglish.emplace();

    switch (format) {
    case Format::Html:
        return std::visit([](const auto& result) { return htmlOf(result); }, outcome);
    case Format::Csv:
        return std::visit([](const auto& result) { return csvOf(result); }, outcome);
    case Format::JUnit:
        return std::visit([](const auto& result) { return junitOf(result); }, outcome);
    case Format::Json:
        break;
    }
    return QJsonDocument(jsonWith(outcome, fullResultJson)).toJson(QJsonDocument::Compact) + '\n';
}

} // namespace

QJsonObject outcomeJson(const Outcome& outcome)
{
    return jsonWith(outcome, resultJson);
}

Result<> saveOutcome(const Outcome& outcome, Format format, const QString& path)
{
    return replaceFile(path, contentsOf(outcome, format));
}

} // namespace lockscope::report
