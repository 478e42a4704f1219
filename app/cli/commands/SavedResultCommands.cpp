#include "cli/commands/ResultCommand.h"
#include "cli/commands/Subcommands.h"
#include "cli/output/ResultText.h"
#include "lockscope/base/Files.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/json/ResultJson.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

Result<std::vector<load::RunResult>> openRuns(const QStringList& paths)
{
    std::vector<load::RunResult> runs;
    for (const auto& path : paths) {
        auto run = report::openResult(path);
        if (!run)
            return fail(run.error());
        runs.push_back(std::move(*run));
    }
    return runs;
}

class MergeCommand : public ResultCommand {
public:
    explicit MergeCommand(CLI::App& program)
        : ResultCommand(program, "merge", Tr::tr("Join the results of a load test's shards"))
    {
        app::addWords(parser(), "results", m_paths, Tr::tr("What each shard saved with --out"))
            ->type_name("FILE")
            ->required();
    }

    Task<Ending> run(Context context) override
    {
        const auto paths = toStringList(m_paths);
        const auto merged = files().check(paths).and_then([&] { return openRuns(paths); }).and_then(load::merge);
        if (!merged)
            co_return fail(merged.error());
        co_return deliver(*merged, context.console).map([&] {
            return merged->passed && !merged->stoppedEarly ? ExitStatus::Done : ExitStatus::No;
        });
    }

private:
    std::vector<std::string> m_paths;
};

class ReportCommand : public ResultCommand {
public:
    explicit ReportCommand(CLI::App& program)
        : ResultCommand(program, "report", Tr::tr("Show a saved result, or make reports from it"))
    {
        app::addText(parser(), "result", m_path, Tr::tr("What run, merge or trace saved with --out"))
            ->type_name("FILE")
            ->required();
    }

    Task<Ending> run(Context context) override
    {
        const auto& path = *m_path;
        co_return files()
            .check({path})
            .and_then([&] { return report::openOutcome(path); })
            .and_then([&](const report::RunOrSweep& outcome) { return deliver(outcome, context.console); })
            .map([] { return ExitStatus::Done; });
    }

private:
    std::optional<QString> m_path;
};

class CompareCommand : public Subcommand {
public:
    explicit CompareCommand(CLI::App& program)
        : Subcommand(program, "compare", Tr::tr("Set two saved runs side by side"))
    {
        app::addText(parser(), "A", m_baseline, Tr::tr("The baseline, as saved with --out"))
            ->type_name("FILE")
            ->required();
        app::addText(parser(), "B", m_other, Tr::tr("The run to compare with it"))->type_name("FILE")->required();
        app::addText(parser(), "--html", m_html, Tr::tr("Save a report with the plots overlaid"))->type_name("FILE");
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        const QStringList paths{*m_baseline, *m_other};
        const auto html = m_html.value_or("");
        const auto runs =
            (m_html ? checkOutput("--html", html, paths) : Result<>()).and_then([&] { return openRuns(paths); });
        if (!runs)
            co_return fail(runs.error());

        const auto comparison = report::compare(runs->front(), runs->back());
        const auto saved = m_html ? replaceFile(html, report::htmlOf(comparison)) : Result<>();
        if (wantsJson())
            context.console.printJson(jsonOf(comparison, runs->front(), runs->back()));
        else
            context.console.print(resultText(comparison));
        co_return saved.map([] { return ExitStatus::Done; });
    }

private:
    [[nodiscard]] static QJsonObject jsonOf(const report::Comparison& comparison, const load::RunResult& a,
                                            const load::RunResult& b)
    {
        const auto valueOf = [](const QString& cell) { return cell == unknownValue ? QJsonValue() : cell; };
        QJsonArray differences;
        for (const auto& row : comparison.settings.rows)
            differences << QJsonObject{{"setting", row[0]}, {"a", valueOf(row[1])}, {"b", valueOf(row[2])}};
        return {{"summary", comparison.summary},
                {"differences", differences},
                {"a", report::resultJson(a)},
                {"b", report::resultJson(b)}};
    }

    std::optional<QString> m_baseline;
    std::optional<QString> m_other;
    std::optional<QString> m_html;
};

} // namespace

std::unique_ptr<Subcommand> makeMerge(CLI::App& program)
{
    return std::make_unique<MergeCommand>(program);
}

std::unique_ptr<Subcommand> makeReport(CLI::App& program)
{
    return std::make_unique<ReportCommand>(program);
}

std::unique_ptr<Subcommand> makeCompare(CLI::App& program)
{
    return std::make_unique<CompareCommand>(program);
}

} // namespace lockscope::cli
