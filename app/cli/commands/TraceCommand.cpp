#include "cli/commands/ResultCommand.h"
#include "cli/commands/Subcommands.h"
#include "cli/options/MonitorConsent.h"
#include "cli/options/ObservationOptions.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/history/Hosts.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/trace/TraceScenario.h"
#include "lockscope/trace/LiveTrace.h"
#include "lockscope/trace/LogTrace.h"

namespace lockscope::cli {

namespace {

class TraceCommand : public ResultCommand {
public:
    explicit TraceCommand(CLI::App& program)
        : ResultCommand(program, "trace",
                        Tr::tr("Find hosts, deadlocks and what locks cost, with MONITOR or from its log"))
        , m_server(parser())
        , m_consent(parser())
    {
        auto* length = app::addDuration(parser(), "--for", m_length, Tr::tr("Listen this long (35s)"));
        addMatch(parser(), m_match);
        parser()
            .add_option("--from", m_logs,
                        Tr::tr("Read what redis-cli monitor saved: one for each primary, or -").toStdString())
            ->type_name("FILE")
            ->excludes(length);
        app::addText(parser(), "--scenario", m_scenarioPath,
                     Tr::tr("Save a load test that imitates the traced clients"))
            ->type_name("FILE");
    }

    Task<Ending> run(Context context) override
    {
        const auto rules = checkOptions().and_then([] { return inspect::RuleTable::load(); });
        if (!rules)
            co_return fail(rules.error());
        if (!m_logs.empty())
            co_return readLogs(context, *rules);

        const auto server = co_await m_server.open(context, redis::Access::ReadOnly);
        if (!server)
            co_return fail(server.error());
        const trace::TraceRequest request{.server = *server,
                                          .rules = *rules,
                                          .match = m_match,
                                          .length = m_length.value_or(trace::defaultTraceLength)};
        const auto agrees =
            co_await m_consent.obtain(context, *server, Tr::tr("for %1").arg(formatDuration(request.length)));
        if (!agrees)
            co_return fail(agrees.error());
        // No progress is shown: a terminal that holds back its output would stop the reading too.
        auto traced = co_await trace::traceServer(context.scheduler, request, context.stop);
        if (!traced)
            co_return fail(traced.error());
        co_return finish(context.console, std::move(*traced), server->label());
    }

private:
    [[nodiscard]] Result<> checkOptions() const
    {
        if (!m_logs.empty() && m_server.isGiven())
            return fail(ErrorCode::InvalidInput, Tr::tr("Give either a server or --from."));
        if (m_length && (*m_length <= 0s || *m_length > trace::longestTrace))
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("--for must be more than 0, and at most %1.").arg(spellDuration(trace::longestTrace)));
        const auto logs = toStringList(m_logs);
        if (!m_scenarioPath)
            return files().check(logs);
        return checkOutput("--scenario", *m_scenarioPath, logs).and_then([&] {
            return files().check(logs + QStringList{*m_scenarioPath});
        });
    }

    [[nodiscard]] Ending readLogs(const Context& context, const inspect::RuleTable& rules) const
    {
        // No event loop runs while a log is read, and there is nothing to clean up.
        context.signalWatcher.stopWatching();
        const auto paths = toStringList(m_logs);
        return trace::traceFiles(paths, rules, m_match).and_then([&](trace::TraceResult traced) {
            return finish(context.console, std::move(traced), trace::labelOfLogs(paths));
        });
    }

    [[nodiscard]] Ending finish(Console& console, trace::TraceResult traced, const QString& source) const
    {
        if (const auto remembered = inspect::HostFile().remember(trace::hostsOf(traced.facts)); !remembered)
            console.say(remembered.error().message);
        const auto result = load::resultOfTrace(std::move(traced.measurements), std::move(traced.facts), source);
        Result<> saved;
        if (m_scenarioPath) {
            saved = report::scenarioFromTrace(result).and_then(
                [&](const load::Scenario& scenario) { return load::saveScenario(scenario, *m_scenarioPath); });
        }
        if (const auto delivered = deliver(result, console); !delivered)
            return fail(delivered.error());
        if (!result.trace->isComplete() && (wantsJson() || !platform::isTerminal(fileno(stdout))))
            console.say(Tr::tr("Incomplete: %1").arg(result.trace->incompleteBecause));
        if (!result.trace->deadlocks.empty()) {
            if (!saved)
                console.say(saved.error().message);
            return ExitStatus::No;
        }
        return saved.map([&] {
            return result.trace->isComplete() || !m_logs.empty() ? ExitStatus::Done : ExitStatus::ServerTrouble;
        });
    }

    ServerChoice m_server;
    MonitorConsent m_consent;
    std::optional<Duration> m_length;
    QByteArray m_match;
    std::vector<std::string> m_logs;
    std::optional<QString> m_scenarioPath;
};

} // namespace

std::unique_ptr<Subcommand> makeTrace(CLI::App& program)
{
    return std::make_unique<TraceCommand>(program);
}

} // namespace lockscope::cli
