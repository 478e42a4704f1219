#include "cli/ServerChoice.h"
#include "cli/Subcommands.h"
#include "cli/Table.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/base/Files.h"
#include "lockscope/base/Future.h"
#include "lockscope/load/Run.h"
#include "lockscope/load/ScenarioFile.h"
#include "lockscope/load/ScenarioRules.h"
#include "lockscope/report/Preview.h"
#include "lockscope/report/ResultJson.h"
#include "lockscope/report/Summary.h"
#include "lockscope/sandbox/Sandbox.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace lockscope::cli {

namespace {

class RunCommand : public Subcommand {
public:
    explicit RunCommand(CLI::App& program)
        : Subcommand(program, "run", Tr::tr("Run a load test, on a private sandbox unless a server is given"))
        , m_serverOptions(parser())
    {
        app::addText(parser(), "scenario", m_scenario,
                     Tr::tr("A TOML file, or one of: %1").arg(load::builtInScenarioNames().join(", ")))
            ->required();
        parser()
            .add_option("--set", m_overrides,
                        Tr::tr("Change a value: duration=5s, hold=2ms in every group, group.0.hold=2ms").toStdString())
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        app::addText(parser(), "--out", m_out, Tr::tr("Save the full result as JSON"))->type_name("FILE");
        app::addFlag(parser(), "--yes", m_agreed, Tr::tr("Agree to load a server that is not a sandbox"));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        QStringList overrides;
        std::ranges::transform(m_overrides, std::back_inserter(overrides), &QString::fromStdString);
        const auto scenario = load::openScenario(QString::fromStdString(*m_scenario), overrides);
        if (!scenario)
            co_return fail(scenario.error());
        auto target = checkOut().map([] { return load::Target(); });
        if (target && m_serverOptions.isGiven()) {
            const auto server = co_await m_serverOptions.open(context, redis::Access::ReadWrite);
            target = server.and_then([&](const auto& opened) { return targetFor(*scenario, opened); });
        }
        if (!target)
            co_return fail(target.error());

        load::Run run(*scenario, *target);
        context.console.say(Tr::tr("%1 The server is %2, and every name starts with “%3”.")
                                .arg(report::describeLoad(*scenario),
                                     target->server ? target->server->label() : Tr::tr("a private sandbox"),
                                     escaped(run.prefix())));
        const Promise<load::RunResult> finished(context.clock);
        QObject::connect(&run, &load::Run::finished, &run, [&](const auto& result) { finished.fulfil(result); });
        QObject::connect(&run, &load::Run::progressed, &run,
                         [&](const auto& soFar) { context.console.showProgress(report::summaryOf(soFar)); });
        run.start();
        const std::stop_callback onStop(context.stop, [&] { run.stop(); });
        const auto result = co_await finished.future();
        co_return conclude(result, context.console);
    }

private:
    /// Before the run, so that a long one is not lost to a typing error.
    [[nodiscard]] Result<> checkOut() const
    {
        if (!m_out)
            return {};
        const auto path = QString::fromStdString(*m_out);
        if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(QString::fromStdString(*m_scenario)))
            return fail(ErrorCode::InvalidInput, Tr::tr("--out would overwrite the scenario."));
        return checkReplaceable(path);
    }

    [[nodiscard]] Result<load::Target> targetFor(const load::Scenario& scenario, const redis::Server& server) const
    {
        if (Sandbox::isAt(server))
            return load::Target{.server = server, .isSandbox = true};

        if (const auto allowed = load::validateOffSandbox(scenario); !allowed)
            return fail(allowed.error());
        if (!m_agreed) {
            return fail(
                ErrorCode::InvalidInput,
                Tr::tr("%1 is not a sandbox, and other users of it will feel this load. %2 Add --yes to go ahead.")
                    .arg(server.label(), report::describeLoad(scenario)));
        }
        return load::Target{.server = server};
    }

    [[nodiscard]] Ending conclude(const load::RunResult& result, Console& console) const
    {
        if (result.error && result.elapsed == 0s)
            return fail(*result.error);
        if (wantsJson())
            console.printJson(report::resultJson(result));
        else
            console.print(tableOf(result));

        if (m_out) {
            const auto json = QJsonDocument(report::fullResultJson(result)).toJson();
            if (const auto saved = replaceFile(QString::fromStdString(*m_out), json); !saved)
                return fail(saved.error());
        }
        if (result.error)
            return fail(*result.error);
        if (result.stoppedEarly)
            return interrupted();
        return result.passed ? ExitStatus::Done : ExitStatus::No;
    }

    [[nodiscard]] static QString tableOf(const load::RunResult& result)
    {
        Table table({{}, {}});
        if (!result.scenario.name.isEmpty())
            table.addRow({Tr::tr("Scenario"), escaped(result.scenario.name.toUtf8())});
        table.addRow({Tr::tr("Server"), result.server});
        for (const auto& figure : report::figuresOf(result))
            table.addRow({figure.label, figure.value});
        return report::summaryOf(result) + '\n' + report::checkerVerdictOf(result) + "\n\n" + table.toText();
    }

    ServerChoice m_serverOptions;
    std::optional<std::string> m_scenario;
    std::vector<std::string> m_overrides;
    std::optional<std::string> m_out;
    bool m_agreed = false;
};

} // namespace

std::unique_ptr<Subcommand> makeRun(CLI::App& program)
{
    return std::make_unique<RunCommand>(program);
}

} // namespace lockscope::cli
