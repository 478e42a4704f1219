#include "cli/LockText.h"
#include "cli/Observation.h"
#include "cli/Subcommands.h"
#include "lockscope/base/Units.h"
#include "lockscope/inspect/Json.h"
#include "lockscope/inspect/Search.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

class List : public Subcommand {
public:
    explicit List(CLI::App& program)
        : Subcommand(program, "list", Tr::tr("List the locks of a server"))
        , m_observation(parser())
    {
        app::addText(parser(), "--match", m_match, Tr::tr("Only names that match, such as 'orders:*'"))
            ->type_name("GLOB");
        app::addText(parser(), "--owner", m_owner, Tr::tr("Only locks with this text in a holder or a queued waiter"));
        app::addFlag(parser(), "--waiting", m_onlyWaiting, Tr::tr("Only locks with waiters, found without a scan"));
        app::addFlag(parser(), "--unpaced", m_unpaced, Tr::tr("Scan as fast as the server can"));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        auto request = co_await m_observation.request(context);
        if (!request)
            co_return fail(request.error());
        auto& options = request->options;
        options.discovery = m_onlyWaiting ? inspect::Discovery::Contended : inspect::Discovery::Scan;
        options.match = inspect::globFromText(QByteArray::fromStdString(m_match.value_or("*")));
        options.paced = !m_unpaced;

        auto found = co_await inspect::survey(context.clock, *request, context.stop);
        std::erase_if(found.snapshot.locks, [this](const auto& lock) { return !isWanted(lock->state()); });
        if (wantsJson())
            printJson(context.console, found, options.server);
        else
            printTable(context.console, found, options.server);
        if (found.error)
            co_return fail(*found.error);
        addNotes(context.console, found.snapshot, request->observe);
        co_return ExitStatus::Done;
    }

private:
    [[nodiscard]] bool isWanted(const inspect::LockState& lock) const
    {
        return (!m_onlyWaiting || lock.hasWaiters())
            && (!m_owner || inspect::matchesOwner(lock, QString::fromStdString(*m_owner)));
    }

    static void printJson(Console& console, const inspect::Survey& found, const redis::Server& server)
    {
        QJsonArray locks;
        for (const auto& lock : found.snapshot.locks)
            locks << toJson(*lock);
        const auto& status = found.snapshot.status;
        console.printJson({{"server", server.label()},
                           {"nodes", toJson(status.nodes)},
                           {"limitations", QJsonArray::fromStringList(status.limitations())},
                           {"locks", locks},
                           {"complete", !found.error && status.scan.unreadableKeys == 0},
                           {"unreadable_keys", status.scan.unreadableKeys},
                           {"fencing_counters", status.scan.fencingCounters},
                           {"leftover_queues", status.scan.leftoverQueues}});
    }

    void printTable(Console& console, const inspect::Survey& found, const redis::Server& server) const
    {
        const auto summary = found.snapshot.status.nodes.summary();
        const auto where = summary.isEmpty() ? server.label() : Tr::tr("%1 (%2)").arg(server.label(), summary);
        auto locks = found.snapshot.locks;
        if (locks.empty()) {
            const bool isFiltered = m_match || m_owner || m_onlyWaiting;
            if (found.snapshot.status.scan.unreadableKeys > 0)
                console.print(Tr::tr("None found on %1 among the keys that this user may read.").arg(where));
            else if (!found.error)
                console.print((isFiltered ? Tr::tr("No lock on %1 matches.") : Tr::tr("No locks on %1.")).arg(where));
            return;
        }
        std::ranges::sort(
            locks, {}, [](const auto& lock) { return std::pair(!needsAttention(lock->verdict), lock->state().name); });
        const bool isPartial = found.error || found.snapshot.status.scan.unreadableKeys > 0;
        const auto heading =
            isPartial ? Tr::tr("Locks on %1: at least %2, and the list is INCOMPLETE") : Tr::tr("Locks on %1: %2");
        console.print(heading.arg(where, formatCount(std::ssize(locks))) + "\n\n" + lockTable(locks));
    }

    void addNotes(Console& console, const inspect::Snapshot& snapshot, Duration observed) const
    {
        const auto& status = snapshot.status;
        for (const auto& limitation : status.limitations())
            console.say(limitation);
        if (const auto hint = status.nodes.databaseHint(); snapshot.locks.empty() && !hint.isEmpty())
            console.say(hint);
        if (wantsJson())
            return;
        for (const auto& note : formatNotes(snapshot))
            console.say(note);
        if (!snapshot.locks.empty() && observed == 0s)
            console.say(Tr::tr("To see which are being renewed, add --observe 25s."));
    }

    Observation m_observation;
    std::optional<std::string> m_match;
    std::optional<std::string> m_owner;
    bool m_onlyWaiting = false;
    bool m_unpaced = false;
};

} // namespace

std::unique_ptr<Subcommand> makeList(CLI::App& program)
{
    return std::make_unique<List>(program);
}

} // namespace lockscope::cli
