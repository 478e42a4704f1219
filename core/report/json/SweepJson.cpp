#include "lockscope/report/json/SweepJson.h"

#include "lockscope/load/run/LimitSearch.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/json/ResultJson.h"

#include <QJsonArray>

namespace lockscope::report {

namespace {

constexpr int sweepVersion = 1;

} // namespace

QJsonObject sweepJson(const load::SweepResult& sweep, const std::function<QJsonObject(const load::RunResult&)>& runJson)
{
    QJsonArray values;
    for (const auto& step : sweep.plan.steps)
        values << step.value;
    QJsonArray runs;
    for (size_t step = 0; step < sweep.runs.size(); ++step) {
        auto run = runJson(sweep.runs[step]);
        run["value"] = sweep.plan.steps[step].position;
        runs << run;
    }
    const auto best = sweep.highestPassing();
    QJsonObject document{{"version", sweepVersion},
                         {"sweep", sweep.plan.key},
                         {"summary", summaryOf(sweep)},
                         {"values", values},
                         {"highest_passing", best ? QJsonValue(sweep.plan.steps[*best].value) : QJsonValue()},
                         {"complete", sweep.isComplete()},
                         {"passed", sweep.passed()},
                         {"runs", runs}};
    if (!sweep.plan.isSearch()) {
        document["within_noise"] = isWithinNoise(sweep);
        return document;
    }
    const auto limit = load::limitOf(sweep);
    const auto positionOf = [&](std::optional<size_t> step) {
        return step ? QJsonValue(sweep.plan.steps[*step].position) : QJsonValue();
    };
    document["range"] = sweep.plan.candidates.front().value + ".." + sweep.plan.candidates.back().value;
    document["limit"] = QJsonObject{{"passes", positionOf(limit.passes)}, {"fails", positionOf(limit.fails)}};
    document["confirmed"] = limit.isConfirmed;
    document.remove("highest_passing");
    return document;
}

bool isSweep(const QJsonObject& json)
{
    return json.contains("sweep");
}

Result<load::SweepResult> readSweep(const QJsonObject& json)
{
    if (json["version"].toDouble() > sweepVersion)
        return fail(ErrorCode::InvalidInput, Tr::tr("This sweep was saved by a newer version of lockscope."));
    const auto values = json["values"].toVariant().toStringList();
    const auto runs = json["runs"].toArray();
    const auto damaged =
        fail(ErrorCode::InvalidInput, Tr::tr("This sweep’s “version”, “values” or “runs” are damaged."));
    if (json["version"] != sweepVersion || runs.isEmpty()
        || runs.size() > std::min<qsizetype>(values.size(), load::mostSweepValues))
        return damaged;

    load::SweepResult sweep{.finished = true};
    for (const auto run : runs) {
        auto result = readResult(run.toObject());
        if (!result)
            return fail(result.error().code,
                        Tr::tr("Run %1: %2").arg(QString::number(sweep.runs.size() + 1), result.error().message));
        sweep.runs.push_back(std::move(*result));
    }
    const auto& scenario = sweep.runs.front().scenario;
    auto plan = json.contains("range") ? load::planSearch(scenario, json["sweep"].toString(), json["range"].toString())
                                       : load::planSweep(scenario, json["sweep"].toString(), values.join(u','));
    if (!plan)
        return fail(plan.error());
    for (const auto& value : plan->isSearch() ? values.mid(2) : QStringList()) {
        const auto step = std::ranges::find(plan->candidates, value, &load::SweepStep::value);
        if (step == plan->candidates.end())
            return damaged;
        plan->steps.push_back(*step);
    }
    if (std::ssize(plan->steps) != values.size())
        return damaged;
    sweep.plan = std::move(*plan);
    return sweep;
}

} // namespace lockscope::report
