#include "cli/commands/Subcommands.h"
#include "cli/options/MonitorConsent.h"
#include "cli/options/ObservationOptions.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/LockText.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/export/IncidentNote.h"
#include "lockscope/inspect/history/Hosts.h"
#include "lockscope/trace/HostSearch.h"
#include "lockscope/trace/ThreadDump.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

class ShowCommand : public Subcommand {
public:
    explicit ShowCommand(CLI::App& program)
        : Subcommand(program, "show", Tr::tr("Show one lock, without a scan"))
        , m_observation(parser())
        , m_consent(parser())
    {
        app::addBytes(parser(), "NAME", m_name, Tr::tr("Its exact name, as list prints it"))->required();
        auto* json = offerJson();
        app::addFlag(parser(), "--markdown", m_asNote,
                     Tr::tr("Print its story as an incident note, even if it is free by now"))
            ->excludes(json);
        app::addFlag(parser(), "--find-host", m_findsHost,
                     Tr::tr("Find its holder's host, with MONITOR around the next renewal"))
            ->excludes("--markdown");
        app::addText(parser(), "--stack", m_dumpPath, Tr::tr("Show its holder's stack, from what jstack printed"))
            ->type_name("FILE")
            ->excludes("--markdown");
    }

    Task<Ending> run(Context context) override
    {
        const auto dump = m_dumpPath ? trace::readThreadDump(*m_dumpPath) : QString();
        if (!dump)
            co_return fail(dump.error());
        const auto request = co_await m_observation.request(context);
        if (!request)
            co_return fail(request.error());
        const auto found = co_await surveyLock(context, *request, m_name);
        if (!found)
            co_return fail(found.error());

        const auto& lock = **found;
        const auto& server = request->options.server;
        const bool isFree = lock.verdict == inspect::Verdict::Free;
        if (m_asNote) {
            const auto record = inspect::recordOf(server.label(), lock,
                                                  inspect::Recording(inspect::Recording::ownPath(
                                                      server.label(), routeOf(m_observation.server().opened()))));
            if (!isFree || lock.state().hasWaiters() || !record.events.isEmpty() || !record.releases.isEmpty()) {
                context.console.write(incidentNote(lock, record).toUtf8());
                co_return ExitStatus::Done;
            }
        }
        if (isFree) {
            const auto sentence = lock.history.lastHeldAt() ? Tr::tr("“%1” on %2 was held, and is now free.")
                                                            : Tr::tr("There is no lock “%1” on %2.");
            context.console.say(sentence.arg(escaped(m_name), server.label()));
            for (const auto& remark : remainsOf(lock.state()))
                context.console.say(remark);
            co_return ExitStatus::No;
        }
        auto clientNames = loadClientNames(context.console);
        Additions additions;
        if (m_findsHost)
            additions.outcome = co_await findHost(context, request->options, *found, &clientNames, &additions);
        if (m_dumpPath && additions.outcome)
            additions.outcome = addStack(lock.state(), *dump, additions);
        auto document = toJson(lock, clientNames);
        for (const auto& key : additions.json.keys())
            document[key] = additions.json[key];
        if (wantsJson())
            context.console.printJson(document);
        else
            context.console.print((QStringList{lockDetails(lock, server, clientNames)} + additions.text).join("\n\n"));
        co_return additions.outcome.map([] { return ExitStatus::Done; });
    }

private:
    /// What the options have found out. The lock is shown even if they fail.
    struct Additions {
        QJsonObject json;
        QStringList text;
        Result<> outcome;
    };

    Task<Result<>> findHost(Context context, inspect::WatchOptions options, inspect::LockPointer lock,
                            inspect::ClientNames* clientNames, Additions* additions) const
    {
        const auto* holder = lock->history.judgedHolder();
        if (holder == nullptr)
            co_return fail(ErrorCode::NotOwner, Tr::tr("It has no holder whose host could be found."));
        const auto agrees = co_await m_consent.obtain(context, options.server, trace::hostSearchListening());
        if (!agrees)
            co_return fail(agrees.error());
        const auto query = trace::hostQueryFor(options.server, options.formats, *lock, *holder, clientNames->hosts());
        const auto finding = co_await trace::findHost(context.scheduler, query, context.stop);
        if (!finding)
            co_return fail(finding.error());
        if (!finding->host)
            co_return fail(ErrorCode::NotOwner, finding->describe());

        auto hosts = clientNames->hosts();
        hosts.insert(holder->client(), *finding->host);
        *clientNames = inspect::ClientNames(clientNames->nicknames(), hosts);
        if (const auto remembered = inspect::HostFile().remember(hosts); !remembered)
            context.console.say(remembered.error().message);
        additions->text << finding->describe();
        additions->json["found_host"] = jsonOf(*holder, *finding);
        co_return Result<>();
    }

    static QJsonObject jsonOf(const inspect::Holder& holder, const trace::HostFinding& finding)
    {
        return {{"owner", escaped(holder.owner)},
                {"address", finding.host->address},
                {"name", finding.host->name.isEmpty() ? QJsonValue() : finding.host->name},
                {"process", nameOf(finding.state, trace::processStateNames)},
                {"other_clients", finding.neighbours},
                {"proxy", finding.isBehindProxy}};
    }

    /// A dump does not say whose it is, so of several holders each gets the thread with its number.
    static Result<> addStack(const inspect::LockState& lock, const QString& dump, Additions& additions)
    {
        constexpr qsizetype mostHolders = 20;
        Error error{ErrorCode::NotOwner, Tr::tr("This holder names no Java thread.")};
        QJsonArray stacks;
        for (const auto& holder : lock.holders.mid(0, mostHolders)) {
            const auto stack = trace::stackOf(dump, holder.thread());
            if (!stack) {
                error = stack.error();
                continue;
            }
            stacks << QJsonObject{{"owner", escaped(holder.owner)},
                                  {"lines", QJsonArray::fromStringList(stack->lines)}};
            additions.text
                << QStringList{Tr::tr("If the dump is of its process, this is %1:").arg(escaped(holder.owner)),
                               stack->lines.join('\n'), stack->reading}
                       .join('\n')
                       .trimmed();
        }
        additions.json["stacks"] = stacks;
        return stacks.isEmpty() ? Result<>(fail(error)) : Result<>();
    }

    ObservationOptions m_observation;
    MonitorConsent m_consent;
    std::optional<QString> m_dumpPath;
    bool m_findsHost = false;
    QByteArray m_name;
    bool m_asNote = false;
};

} // namespace

std::unique_ptr<Subcommand> makeShow(CLI::App& program)
{
    return std::make_unique<ShowCommand>(program);
}

} // namespace lockscope::cli
