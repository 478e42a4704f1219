#include "cli/commands/Subcommands.h"
#include "cli/options/ObservationOptions.h"
#include "lockscope/base/Files.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/monitoring/Prometheus.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::cli {

namespace {

QString countsText(const inspect::Snapshot& snapshot)
{
    const auto certain = inspect::certainLocks(snapshot);
    QStringList parts;
    if (!certain.empty())
        parts << summaryOf(inspect::countsOf(certain));
    if (const auto guesses = std::ssize(snapshot.locks) - std::ssize(certain); guesses > 0) {
        const auto isFlagged = [](const auto& lock) { return lock->state().isGuess && needsAttention(lock->verdict); };
        const auto flagged = std::ranges::find_if(snapshot.locks, isFlagged);
        parts << (flagged == snapshot.locks.end()
                      ? Tr::tr("guesses, which do not count: %1").arg(formatCount(guesses))
                      : Tr::tr("guesses, which do not count: %1, such as %2, which is %3")
                            .arg(formatCount(guesses), inspect::readable((*flagged)->state().name),
                                 nameOf((*flagged)->verdict, inspect::verdictNames)));
    }
    if (const auto skipped = snapshot.status.scan.skippedKeys; skipped > 0)
        parts << Tr::tr("keys that were skipped: %1").arg(formatCount(skipped));
    if (const auto estimate = snapshot.status.scan.estimateIfBehind)
        parts << Tr::tr("about %1 are held, and turn over too fast to see them all").arg(formatCount(*estimate));
    return parts.isEmpty() ? Tr::tr("no locks") : parts.join(Tr::tr("; "));
}

QString okLine(const QString& server, const inspect::Snapshot& snapshot)
{
    auto line = Tr::tr("OK: no lock on %1 was seen in trouble (%2)").arg(server, countsText(snapshot));
    const auto certain = inspect::certainLocks(snapshot);
    const auto longest =
        std::ranges::max_element(certain, {}, [](const auto& lock) { return lock->history.blockedFor(); });
    if (longest == certain.end() || !(*longest)->history.blockedFor())
        return line;
    return Tr::tr("%1. Longest blocked: %2, for at least %3")
        .arg(line, inspect::readable((*longest)->state().name),
             formatDuration((*longest)->history.blockedFor().value_or(0s)));
}

/// Monitoring agents show the first line.
QString checkText(const QString& server, const std::vector<inspect::LockProblem>& problems,
                  const inspect::Survey& found)
{
    QStringList lines;
    if (!problems.empty())
        lines << Tr::tr("Locks in trouble on %1: %2 (%3)")
                     .arg(server, formatCount(std::ssize(problems)), countsText(found.snapshot));
    else if (found.error)
        lines << Tr::tr("UNKNOWN: %1 could not be checked in full.").arg(server);
    else
        lines << okLine(server, found.snapshot);
    for (const auto& problem : problems)
        lines << Tr::tr("%1  %2: %3")
                     .arg(problem.name(), inspect::readable(problem.lock->state().name), problem.evidence());
    return lines.join('\n');
}

QJsonObject checkJson(const QString& server, const inspect::HealthCheck& check, const inspect::Survey& found)
{
    QJsonArray problems;
    for (const auto& problem : check.problems()) {
        auto entry = toJson(*problem.lock);
        entry.insert("problem", problem.name());
        entry.insert("ended", problem.hasEnded);
        problems << entry;
    }
    QJsonArray tooShortFor;
    for (const auto& spot : check.blindSpots())
        tooShortFor << spot.problem;
    return {{"server", server},
            {"ok", problems.isEmpty() && !found.error},
            {"complete", !found.error && found.snapshot.status.seesAll()},
            {"guesses", qint64{std::ssize(found.snapshot.locks) - std::ssize(inspect::certainLocks(found.snapshot))}},
            {"problems", problems},
            {"counts", toJson(inspect::countsOf(inspect::certainLocks(found.snapshot)))},
            {"too_short_for", tooShortFor}};
}

class CheckCommand : public Subcommand {
public:
    explicit CheckCommand(CLI::App& program)
        : Subcommand(program, "check", Tr::tr("For monitoring: end with status 1 if any lock is in trouble"))
        , m_observation(parser())
    {
        parser().get_option("--observe")->required();
        app::addDuration(parser(), "--blocked", m_blocked,
                         Tr::tr("Also when one holder keeps others waiting for this long"));
        addMatch(parser(), m_match);
        auto* json = offerJson();
        app::addFlag(parser(), "--prometheus", m_printsMetrics, Tr::tr("Print Prometheus's text format"))
            ->excludes(json);
        app::addText(parser(), "--prometheus-file", m_metricsFile,
                     Tr::tr("Also replace this file with that, for a textfile collector"))
            ->type_name("FILE");
    }

    Task<Ending> run(Context context) override
    {
        if (const auto writable = m_metricsFile ? checkReplaceable(*m_metricsFile) : Result<>(); !writable)
            co_return fail(writable.error());
        auto request = co_await m_observation.request(context);
        if (!request)
            co_return fail(request.error());

        const inspect::CheckRules rules{
            .observe = request->observe, .blocked = m_blocked, .verdicts = request->options.rules};
        inspect::HealthCheck check(rules);
        request->options.match = m_match;
        request->onRound = [&check](const inspect::Snapshot& snapshot) { check.observe(snapshot); };
        auto found = co_await inspect::survey(context.scheduler, *request, context.stop);
        if (context.stop.stop_requested())
            co_return interrupted();
        check.observe(found.snapshot);
        if (!found.error)
            found.error = check.obstacle(found.snapshot.status);

        const auto server = request->options.server.label();
        const auto metrics = toPrometheus(server, check, found.snapshot, !found.error);
        report(context.console, server, check, found, metrics);
        if (const auto written = m_metricsFile ? replaceFile(*m_metricsFile, metrics) : Result<>(); !written)
            co_return fail(written.error());
        if (found.error)
            co_return fail(*found.error);
        co_return check.problems().empty() ? ExitStatus::Done : ExitStatus::No;
    }

private:
    void report(Console& console, const QString& server, const inspect::HealthCheck& check,
                const inspect::Survey& found, const QByteArray& metrics) const
    {
        if (m_printsMetrics)
            console.write(metrics);
        else if (wantsJson())
            console.printJson(checkJson(server, check, found));
        else
            console.print(checkText(server, check.problems(), found));

        const auto& status = found.snapshot.status;
        for (const auto& sentence : limitationsOf(status) + warningsOf(status, now())) {
            if (!found.error || sentence != found.error->message)
                console.say(sentence);
        }
        QStringList spots;
        for (const auto& spot : check.blindSpots())
            spots << Tr::tr("%1 (needs %2)").arg(spot.problem, formatDuration(spot.needs));
        if (!spots.isEmpty() && !found.error)
            console.say(Tr::tr("--observe is too short to be sure of: %1.").arg(spots.join(", ")));
    }

    ObservationOptions m_observation;
    std::optional<Duration> m_blocked;
    QByteArray m_match = "*";
    std::optional<QString> m_metricsFile;
    bool m_printsMetrics = false;
};

} // namespace

std::unique_ptr<Subcommand> makeCheck(CLI::App& program)
{
    return std::make_unique<CheckCommand>(program);
}

} // namespace lockscope::cli
