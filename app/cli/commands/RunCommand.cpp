#include "cli/commands/ResultCommand.h"
#include "cli/commands/Subcommands.h"
#include "cli/options/ServerChoice.h"
#include "cli/output/Prompts.h"
#include "lockscope/base/async/Future.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/connections/ConfigFile.h"
#include "lockscope/inspect/release/ForcedRelease.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/lessons/Recorder.h"
#include "lockscope/load/context/Trace.h"
#include "lockscope/load/limits/Headroom.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/text/Preview.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/sandbox/Sandbox.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lockscope::cli {

namespace {

Result<load::Shard> readShard(const QByteArray& text)
{
    static const QRegularExpression form(R"(^\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*$)");
    const auto match = form.match(QString::fromUtf8(text));
    if (!match.hasMatch())
        return fail(ErrorCode::InvalidInput, Tr::tr("Write I/N, such as 0/4 for the first of four shards."));
    return load::Shard{.index = match.capturedView(1).toInt(), .count = match.capturedView(2).toInt()};
}

/// Takes a Run or a Sweep to its end.
template <typename Ended, typename Test>
Task<Ended> carryOut(Context context, Test* test)
{
    const Promise<Ended> finished(context.scheduler);
    QObject::connect(test, &Test::finished, test, [&](const Ended& result) { finished.fulfil(result); });
    QObject::connect(test, &Test::progressed, test,
                     [&](const Ended& soFar) { context.console.showProgress(report::summaryOf(soFar)); });
    test->start();
    const std::stop_callback<std::function<void()>> onStop(context.stop, [&] { test->stop(); });
    co_return co_await finished.future();
}

bool neverStarted(const load::RunResult& result)
{
    return result.error && result.elapsed == 0s;
}

class RunCommand : public ResultCommand {
public:
    explicit RunCommand(CLI::App& program)
        : ResultCommand(program, "run",
                        Tr::tr("Run a load test or a lesson, on a private sandbox unless a server is given"))
        , m_server(parser())
    {
        app::addText(parser(), "scenario", m_scenario,
                     Tr::tr("A TOML file, or one of: %1. Or a lesson: %2")
                         .arg(load::builtInScenarioNames().join(", "), lessons::lessonNames().join(", ")))
            ->required();
        parser()
            .add_option("--set", m_overrides,
                        Tr::tr("Change a value: duration=5s, hold=2ms in every group, group.0.hold=2ms").toStdString())
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        auto* sweep = app::addText(parser(), "--sweep", m_sweep,
                                   Tr::tr("Run once for each value: rate=500,1000,2000 or rtt=0ms..4ms:1ms"));
        auto* find = app::addText(parser(), "--find", m_search,
                                  Tr::tr("Search for the value at which runs begin to fail: rate=10..2000"));
        auto* shard = app::addValue(parser(), "--shard", m_shard, readShard,
                                    Tr::tr("Carry share I, counted from 0, of N shares of the clients"));
        auto* runId = app::addText(parser(), "--run-id", m_runId, Tr::tr("What all shards of one run have in common"));
        sweep->type_name("KEY=VALUES");
        find->type_name("KEY=LOW..HIGH")->excludes(sweep);
        shard->type_name("I/N")->needs(runId)->excludes(sweep, find);
        runId->type_name("ID")->needs(shard);
        app::addText(parser(), "--client-config", m_clientConfig,
                     Tr::tr("Take Redisson's timeouts, retries and pool sizes from an application's configuration"))
            ->type_name("FILE");
        parser().get_option("--spring-profile")->remove_needs(parser().get_option("--config"));
        app::addFlag(parser(), "--no-fault", m_isFaultOff, Tr::tr("Run a lesson with its fault off"));
        app::addText(parser(), "--variant", m_variant,
                     Tr::tr("Run a lesson's fault with another recipe, such as its fix"))
            ->type_name("NAME");
        app::addFlag(parser(), "--yes", m_agreed, Tr::tr("Load a server that is not a sandbox without asking"));
        app::addFlag(parser(), "--disposable", m_isDisposable,
                     Tr::tr("Nobody depends on the server, so use it as a sandbox. Its nodes are never stopped."));
        m_server.respectSavedLocks(parser());
    }

    Task<Ending> run(Context context) override
    {
        const auto& path = *m_scenario;
        const auto scenario = files()
                                  .check({path})
                                  .and_then([&] { return overrides(context.console); })
                                  .and_then([&](const QStringList& all) { return scenarioNamed(path, all); });
        if (!scenario)
            co_return fail(scenario.error());
        if (!m_sweep && !m_search)
            co_return co_await runOnce(context, *scenario);

        const auto& setting = m_sweep ? *m_sweep : *m_search;
        if (!setting.contains(u'='))
            co_return fail(ErrorCode::InvalidInput,
                           m_sweep ? Tr::tr("--sweep takes KEY=VALUES, such as rate=500,1000,2000.")
                                   : Tr::tr("--find takes KEY=LOW..HIGH, such as rate=10..2000."));
        const auto plan = (m_sweep ? load::planSweep : load::planSearch)(*scenario, setting.section(u'=', 0, 0),
                                                                         setting.section(u'=', 1));
        if (!plan)
            co_return fail(plan.error());
        co_return co_await runSweep(context, *plan);
    }

private:
    /// Those of --set come last, and so win.
    [[nodiscard]] Result<QStringList> overrides(Console& console) const
    {
        if (!m_clientConfig && !m_server.springProfile().isEmpty() && parser().count("--config") == 0)
            return fail(ErrorCode::InvalidInput, Tr::tr("--spring-profile needs --config or --client-config."));
        if (!m_clientConfig)
            return toStringList(m_overrides);
        return connections::clientSettingsIn(*m_clientConfig, m_server.springProfile()).map([&](QStringList read) {
            const auto given = toStringList(m_overrides);
            if (read.isEmpty())
                console.say(Tr::tr("That configuration keeps Redisson's defaults."));
            for (const auto& one : given)
                read.removeIf([&](const QString& other) { return other.section('=', 0, 0) == one.section('=', 0, 0); });
            if (!read.isEmpty())
                console.say(Tr::tr("From the configuration: %1").arg(read.join(", ")));
            return read + given;
        });
    }

    [[nodiscard]] Result<load::Scenario> scenarioNamed(const QString& pathOrName, const QStringList& overrides)
    {
        if (lessons::lessonNames().contains(pathOrName) && !QFileInfo(pathOrName).isFile()) {
            m_lesson = {pathOrName, m_variant.value_or(""), !m_isFaultOff};
            return lessons::scenarioOf(*m_lesson, overrides);
        }
        auto scenario = load::openScenario(pathOrName, overrides);
        if (scenario && (m_isFaultOff || m_variant))
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("--no-fault and --variant are for lessons, which “lockscope-cli lessons” lists."));
        return scenario;
    }

    [[nodiscard]] Task<Ending> runOnce(Context context, load::Scenario scenario)
    {
        const bool tellsStory = m_lesson && !m_shard && lessons::canBeRecorded(scenario);
        auto target = co_await openTarget(context, scenario.topology);
        if (tellsStory)
            target = target.map(lessons::forRecording);
        if (const auto allowed = target.and_then([&](const auto& where) { return load::validate(scenario, where); });
            !allowed)
            co_return fail(allowed.error());

        load::Run run(scenario, *target);
        if (!tellsStory)
            context.console.say(report::describeCeilings(scenario));
        if (m_shard)
            context.console.say(Tr::tr("This is shard %1/%2. The load is that of all shards together.")
                                    .arg(m_shard->index)
                                    .arg(m_shard->count));
        Result<> agreed;
        if (!tellsStory || target->server)
            agreed = co_await announce(context, &scenario, *target, run.prefix());
        if (agreed)
            agreed = co_await logOverride(context, run.prefix());
        if (!agreed)
            co_return fail(agreed.error());
        const auto result = co_await carryOut<load::RunResult>(context, &run);
        if (neverStarted(result))
            co_return fail(*result.error);
        // A run that has no story to tell still has its figures.
        std::optional<lessons::Recording> recording;
        if (tellsStory)
            lessons::recordingOf(*m_lesson, result, run.trace()).map([&](const auto& made) { recording = made; });
        co_return deliver(result, context.console, recording ? &*recording : nullptr).and_then([&] {
            return endingAfter(result, result.passed);
        });
    }

    [[nodiscard]] Task<Ending> runSweep(Context context, load::SweepPlan plan)
    {
        const auto target = co_await openTarget(context, plan.steps.front().scenario.topology);
        if (const auto allowed = target.and_then([&](const auto& where) { return load::validate(plan, where); });
            !allowed)
            co_return fail(allowed.error());

        load::Sweep sweep(plan, *target);
        const auto& highest = plan.steps.back();
        context.console.say(Tr::tr("With %1 = %2:").arg(plan.key, highest.value));
        context.console.say(report::describeCeilings(highest.scenario));
        auto agreed = co_await announce(context, &plan, *target, sweep.prefix());
        if (agreed)
            agreed = co_await logOverride(context, sweep.prefix());
        if (!agreed)
            co_return fail(agreed.error());
        const auto result = co_await carryOut<load::SweepResult>(context, &sweep);
        if (neverStarted(result.runs.front()))
            co_return fail(*result.runs.front().error);
        co_return deliver(result, context.console).and_then([&]() -> Ending {
            if (!result.isComplete() && !result.runs.back().error)
                return interrupted();
            return endingAfter(result.runs.back(), result.passed());
        });
    }

    [[nodiscard]] Task<Result<load::Target>> openTarget(Context context, load::SandboxTopology topology)
    {
        load::Target target{.shard = m_shard};
        if (target.shard)
            target.shard->runId = *m_runId;
        if (!m_server.isGiven() && m_isDisposable)
            co_return fail(ErrorCode::InvalidInput, Tr::tr("--disposable needs a server, such as by --url."));
        if (!m_server.isGiven())
            co_return target;
        const auto server = co_await m_server.open(context, redis::Access::ReadWrite);
        if (!server)
            co_return fail(server.error());
        target.server = *server;
        // With four private nodes beside it, a RedLock's figures would not be those of this server.
        target.isSandbox = (m_isDisposable && topology != load::SandboxTopology::RedLock) || Sandbox::isAt(*server);
        co_return target;
    }

    /// Says what a scenario or a sweep's plan will do, and off a sandbox asks first, unless it cannot fit.
    template <typename Plan>
    [[nodiscard]] Task<Result<>> announce(Context context, const Plan* plan, load::Target target,
                                          QByteArray prefix) const
    {
        if (!target.server || target.isSandbox) {
            context.console.say(Tr::tr("%1 The server is %2, and every name starts with “%3”.")
                                    .arg(report::describeLoad(*plan),
                                         target.server ? target.server->label() : Tr::tr("a private sandbox"),
                                         escaped(prefix)));
            co_return Result<>();
        }
        const auto needs = load::needsOf(*plan, target);
        const auto headroom = co_await load::readHeadroom(&context.scheduler, *target.server, context.stop);
        if (context.stop.stop_requested())
            co_return interrupted();
        // A missing --yes is reported first, as any other wrong option is.
        if (!headroom && (m_agreed || hasTerminalToAskOn()))
            co_return fail(headroom.error());
        // Only the run can tell whether other shards already have their connections.
        if (headroom && !target.shard) {
            if (const auto fits = load::checkHeadroom(needs, *headroom); !fits)
                co_return fits;
        }
        context.console.say(report::consentText(*plan, target.server->label(), prefix));
        if (headroom)
            context.console.say(load::describeHeadroom(needs, *headroom));
        if (m_agreed)
            co_return Result<>();
        const Error refusal{ErrorCode::Cancelled, Tr::tr("Nothing was run.")};
        co_return co_await cli::confirm(context, Tr::tr("Go ahead?"), refusal);
    }

    [[nodiscard]] Task<Result<>> logOverride(Context context, const QByteArray& prefix) const
    {
        return inspect::logOverride(context.scheduler, m_server.opened(), prefix, "run " + m_scenario.value_or(""));
    }

    [[nodiscard]] static Ending endingAfter(const load::RunResult& last, bool passed)
    {
        if (last.error)
            return fail(*last.error);
        if (last.stoppedEarly)
            return interrupted();
        return passed ? ExitStatus::Done : ExitStatus::No;
    }

    ServerChoice m_server;
    std::optional<QString> m_scenario;
    std::vector<std::string> m_overrides;
    std::optional<QString> m_sweep;
    std::optional<QString> m_search;
    std::optional<QString> m_clientConfig;
    std::optional<load::Shard> m_shard;
    std::optional<QString> m_runId;
    std::optional<QString> m_variant;
    bool m_isFaultOff = false;
    bool m_agreed = false;
    bool m_isDisposable = false;
    std::optional<lessons::LessonRequest> m_lesson;
};

} // namespace

std::unique_ptr<Subcommand> makeRun(CLI::App& program)
{
    return std::make_unique<RunCommand>(program);
}

} // namespace lockscope::cli
