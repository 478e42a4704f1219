#include "cli/commands/Subcommands.h"
#include "cli/options/ObservationOptions.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/LockText.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/export/IncidentNote.h"

namespace lockscope::cli {

namespace {

class ShowCommand : public Subcommand {
public:
    explicit ShowCommand(CLI::App& program)
        : Subcommand(program, "show", Tr::tr("Show one lock, without a scan"))
        , m_observation(parser())
    {
        app::addBytes(parser(), "NAME", m_name, Tr::tr("Its exact name, as list prints it"))->required();
        auto* json = offerJson();
        app::addFlag(parser(), "--markdown", m_asNote,
                     Tr::tr("Print its story as an incident note, even if it is free by now"))
            ->excludes(json);
    }

    Task<Ending> run(Context context) override
    {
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
            const auto record = inspect::recordOf(server.label(), lock.state().name);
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
        const auto nicknames = loadNicknames(context.console);
        if (wantsJson())
            context.console.printJson(toJson(lock, nicknames));
        else
            context.console.print(lockDetails(lock, server, nicknames));
        co_return ExitStatus::Done;
    }

private:
    ObservationOptions m_observation;
    QByteArray m_name;
    bool m_asNote = false;
};

} // namespace

std::unique_ptr<Subcommand> makeShow(CLI::App& program)
{
    return std::make_unique<ShowCommand>(program);
}

} // namespace lockscope::cli
