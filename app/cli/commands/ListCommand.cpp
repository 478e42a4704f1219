#include "cli/commands/Subcommands.h"
#include "cli/options/ObservationOptions.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/EventText.h"
#include "cli/output/LockText.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/recording/Recording.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/redis/Command.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

Result<QByteArray> globOfName(const QByteArray& text)
{
    // It would list nothing, and of the default server.
    if (redis::Server::fromUrl(QString::fromUtf8(text)))
        return fail(ErrorCode::InvalidInput, Tr::tr("Give the server with --url."));
    return unescaped(text).map(redis::literalPattern);
}

/// Their verdicts do not show that they are stuck. The locks are ranked.
QString blockingLine(const std::vector<inspect::LockPointer>& locks)
{
    const auto isBlocking = [](const inspect::LockPointer& lock) { return lock->blocksTooLong && lock->isStuck(); };
    const auto worst = std::ranges::find_if(locks, isBlocking);
    if (worst == locks.end())
        return {};
    return Tr::tr("Stuck for keeping others waiting: %1. The longest is %2, for at least %3.")
               .arg(formatCount(std::ranges::count_if(locks, isBlocking)), inspect::readable((*worst)->state().name),
                    formatDuration((*worst)->history.blockedFor().value_or(0s)))
         + '\n';
}

class ListCommand : public Subcommand {
public:
    explicit ListCommand(CLI::App& program)
        : Subcommand(program, "list", Tr::tr("List the locks of a server"))
        , m_observation(parser())
    {
        app::addValue(parser(), "NAME", m_match, globOfName, Tr::tr("Only this name, even on a server without SCAN"))
            ->excludes(addMatch(parser(), m_match));
        app::addText(parser(), "--owner", m_owner,
                     Tr::tr("Search by name, owner, client id, nickname or pasted Redisson exception"));
        app::addFlag(parser(), "--waiting", m_onlyWaiting, Tr::tr("Only locks with waiters, found without a scan"));
        app::addFlag(parser(), "--unpaced", m_unpaced, Tr::tr("Scan as fast as the server can"));
        app::addChoice(parser(), "--group-by", m_groupBy, inspect::groupByNames,
                       Tr::tr("One line for each name pattern or owning client"));
        auto* recording = app::addText(parser(), "--recording", m_recording,
                                       Tr::tr("List the locks as they were, from this file, and contact no server"))
                              ->type_name("FILE")
                              ->excludes("--observe", "--unpaced", "--long-held");
        app::addTime(parser(), "--at", m_atMs, Tr::tr("At this time, and not at its end: ISO 8601, or how long ago"))
            ->needs(recording);
        offerJson();
        offerCsv();
    }

    Task<Ending> run(Context context) override
    {
        if (m_recording)
            co_return listRecorded(context.console);
        auto request = co_await m_observation.request(context);
        if (!request)
            co_return fail(request.error());
        auto& options = request->options;
        options.discovery = m_onlyWaiting ? inspect::DiscoveryScope::Contended : inspect::DiscoveryScope::Scan;
        options.match = m_match;
        options.paced = !m_unpaced;

        auto found = co_await inspect::survey(context.scheduler, *request, context.stop);
        print(context.console, found, options.server.label());
        if (found.error)
            co_return fail(*found.error);
        addNotes(context.console, found.snapshot, request->observe);
        co_return ExitStatus::Done;
    }

private:
    Ending listRecorded(Console& console)
    {
        if (m_observation.server().isGiven())
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("A recording is of one server, so --recording takes no server options."));
        const inspect::Recording recording(*m_recording);
        const auto index = recording.index(inspect::TimeRange());
        auto snapshot =
            index.and_then([&](const auto& known) { return recording.at(m_atMs.value_or(known.range.toMs)); });
        if (!snapshot)
            return fail(snapshot.error());
        for (auto* locks : {&snapshot->locks, &snapshot->stranded})
            std::erase_if(*locks,
                          [this](const auto& lock) { return !inspect::matchesGlob(lock->state().name, m_match); });

        const auto& status = snapshot->status;
        inspect::Survey found{.snapshot = *snapshot, .error = status.error ? status.error : status.gap()};
        if (!snapshot->past->wasWatched) {
            found.error->message = Tr::tr("%1 The recording runs from %2 to %3.")
                                       .arg(found.error->message, inspect::isoTime(index->range.fromMs),
                                            inspect::isoTime(index->range.toMs));
        }
        const auto coverage = Tr::tr("Only names that match “%1” were recorded.").arg(escaped(index->match));
        if (!found.error && m_match != "*" && m_match != index->match && !inspect::matchesGlob(m_match, index->match))
            found.error = Error{ErrorCode::Unreachable, coverage};
        else if (index->match != "*")
            console.say(coverage);
        m_recordedNames = index->match;
        print(console, found, index->server);
        if (!found.snapshot.stranded.empty() && !wantsJson())
            console.say(strandedNote(found.snapshot));
        return found.error ? Ending(fail(*found.error)) : Ending(ExitStatus::Done);
    }

    void print(Console& console, inspect::Survey& found, const QString& server)
    {
        m_clientNames = loadClientNames(console);
        select(console, found.snapshot, server);
        if (wantsJson())
            printJson(console, found, server);
        else if (wantsCsv())
            printCsv(console, found.snapshot.locks);
        else
            printTable(console, found, server);
        if (!m_history.isEmpty() && !wantsJson() && !wantsCsv())
            console.print('\n' + Tr::tr("The latest matches in the history:") + "\n\n"
                          + eventTable(m_history, m_clientNames));
    }

    /// Leaves only the locks that were asked for, and looks for the same in the history.
    void select(Console& console, inspect::Snapshot& snapshot, const QString& server)
    {
        constexpr int mostEvents = 20;
        const inspect::Search search(m_owner.value_or(""), m_clientNames);
        const auto isUnwanted = [&](const inspect::LockPointer& lock) {
            return (m_onlyWaiting && !lock->history.blocking().goesOn()) || !search.matches(lock->state());
        };
        if (!search.isEmpty()
            && std::ranges::none_of(snapshot.locks, [&](const auto& lock) { return search.matches(lock->state()); }))
            m_noMatch = explainNoMatch(search, snapshot);
        std::erase_if(snapshot.locks, isUnwanted);
        if (search.isEmpty())
            return;
        if (search.isException())
            console.say(describeException(search));
        if (const auto events = inspect::HistoryStore().find(
                {.search = search, .server = server, .untilMs = m_atMs, .limit = mostEvents}))
            m_history = *events;
        else
            console.say(events.error().message);
    }

    void printCsv(Console& console, const std::vector<inspect::LockPointer>& locks) const
    {
        constexpr auto csv = inspect::ExportFormat::Csv;
        console.write(m_groupBy ? exported(grouped(locks, *m_groupBy, m_clientNames), csv)
                                : exported(ranked(locks), csv, m_clientNames));
    }

    void printJson(Console& console, const inspect::Survey& found, const QString& server) const
    {
        const auto& status = found.snapshot.status;
        QJsonObject document{
            {"server", server},
            {"nodes", toJson(status.nodes)},
            {"limitations", QJsonArray::fromStringList(limitationsOf(status))},
            {"complete", !found.error && status.seesAll()},
            {"estimated_locks", status.scan.estimateIfBehind ? *status.scan.estimateIfBehind : QJsonValue()},
            {"skipped_keys", status.scan.skippedKeys},
            {"unreadable_keys", status.scan.unreadableKeys},
            {"fencing_counters", status.scan.fencingCounters},
            {"leftover_queues", status.scan.leftoverQueues},
            {"counts", toJson(countsOf(found.snapshot.locks))},
            {"warnings", QJsonArray::fromStringList(warningsOf(status, now()))},
            {"stranded", toJsonArray(found.snapshot.stranded)}};
        if (const auto& past = found.snapshot.past) {
            document.insert("at", inspect::isoTime(past->timeMs));
            document.insert("recorded_names", escaped(m_recordedNames));
        }
        if (m_groupBy)
            document.insert("groups", toJsonArray(grouped(found.snapshot.locks, *m_groupBy, m_clientNames)));
        if (m_owner)
            document.insert("history", toJsonArray(m_history));
        if (m_noMatch) {
            document.insert("no_match", QJsonObject{{"message", m_noMatch->headline},
                                                    {"causes", QJsonArray::fromStringList(m_noMatch->causes)},
                                                    {"locks_with_waiters", toJsonArray(m_noMatch->withWaiters)}});
        }
        console.write(exportedJson(found.snapshot.locks, m_clientNames, document));
    }

    void printTable(Console& console, const inspect::Survey& found, const QString& server) const
    {
        const auto summary = summaryOf(found.snapshot.status.nodes);
        auto where = summary.isEmpty() ? server : Tr::tr("%1 (%2)").arg(server, summary);
        if (const auto& past = found.snapshot.past)
            where = Tr::tr("%1 at %2").arg(where, inspect::isoTime(past->timeMs));
        const auto locks = ranked(found.snapshot.locks);
        if (locks.empty()) {
            const bool isFiltered = m_match != "*" || m_owner || m_onlyWaiting;
            if (found.snapshot.status.scan.unreadableKeys > 0)
                console.print(Tr::tr("None found on %1 among the keys that this user may read.").arg(where));
            else if (found.snapshot.status.scan.skippedKeys > 0)
                console.print(Tr::tr("None found on %1 among the keys that were read.").arg(where));
            else if (!found.error && found.snapshot.status.seesAll())
                console.print((isFiltered ? Tr::tr("No lock on %1 matches.") : Tr::tr("No locks on %1.")).arg(where));
            return;
        }
        const bool isPartial = found.error || !found.snapshot.status.seesAll();
        const auto heading =
            isPartial ? Tr::tr("Locks on %1: at least %2, and the list is INCOMPLETE") : Tr::tr("Locks on %1: %2");
        const auto table = m_groupBy ? groupTable(grouped(locks, *m_groupBy, m_clientNames), *m_groupBy)
                                     : lockTable(locks, m_clientNames);
        console.print(heading.arg(where, formatCount(std::ssize(locks))) + '\n' + summaryOf(countsOf(locks)) + '\n'
                      + blockingLine(locks) + '\n' + table);
    }

    void addNotes(Console& console, const inspect::Snapshot& snapshot, Duration observed) const
    {
        const auto& status = snapshot.status;
        for (const auto& limitation : limitationsOf(status) + warningsOf(status, now()))
            console.say(limitation);
        if (m_noMatch)
            console.say(noMatchText(*m_noMatch, m_clientNames));
        if (const auto hint = databaseHint(status.nodes); snapshot.locks.empty() && !m_noMatch && !hint.isEmpty())
            console.say(hint);
        if (wantsJson())
            return;
        if (!snapshot.stranded.empty())
            console.say(strandedNote(snapshot));
        for (const auto& note : formatNotes(snapshot))
            console.say(note);
        if (!snapshot.locks.empty() && observed == 0s)
            console.say(Tr::tr("To see which are being renewed, add --observe 25s."));
    }

    ObservationOptions m_observation;
    QByteArray m_match = "*";
    std::optional<QString> m_owner;
    std::optional<QString> m_recording;
    QByteArray m_recordedNames;
    std::optional<qint64> m_atMs;
    bool m_onlyWaiting = false;
    bool m_unpaced = false;
    std::optional<inspect::GroupBy> m_groupBy;

    inspect::ClientNames m_clientNames;
    QList<inspect::ObservedEvent> m_history;
    std::optional<inspect::NoMatch> m_noMatch;
};

} // namespace

std::unique_ptr<Subcommand> makeList(CLI::App& program)
{
    return std::make_unique<ListCommand>(program);
}

} // namespace lockscope::cli
