#include "cli/commands/Subcommands.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/EventText.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/history/HistoryStore.h"

namespace lockscope::cli {

namespace {

Result<QStringList> eventsNamed(const QByteArray& text)
{
    QStringList events;
    for (const auto& name : QString::fromUtf8(text).split(',')) {
        const auto kind = valueNamed(name, inspect::eventKindNames);
        if (!kind)
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("Choose from: %1.").arg(allNames(inspect::eventKindNames).join(", ")));
        events << nameOf(*kind, inspect::eventKindNames);
    }
    return events;
}

class HistoryCommand : public Subcommand {
public:
    explicit HistoryCommand(CLI::App& program)
        : Subcommand(program, "history", Tr::tr("Show the events that the window and watch have stored"))
        , m_records(parser())
    {
        offerJson();
        offerCsv();
        app::addFlag(parser(), "--timeline", m_asTimeline, Tr::tr("Who held that lock when, oldest first"))
            ->needs("NAME")
            ->excludes("--json", "--csv");
        app::addValue(parser(), "--event", m_events, eventsNamed,
                      Tr::tr("Only these events, such as flagged,blocked,expired"))
            ->type_name("EVENTS")
            ->excludes("--timeline");
    }

    Task<Ending> run(Context context) override
    {
        auto& console = context.console;
        const auto clientNames = loadClientNames(console);
        auto query = m_records.query(console, clientNames);
        if (query)
            query->events = m_events;
        const auto events = query.and_then([](const auto& wanted) { return inspect::HistoryStore().find(wanted); });
        if (!events)
            co_return fail(events.error());

        if (wantsJson() || wantsCsv())
            console.write(exported(*events, wantsCsv() ? inspect::ExportFormat::Csv : inspect::ExportFormat::Json));
        else if (events->isEmpty() && (m_records.isFiltered() || !m_events.isEmpty()))
            console.print(Tr::tr("No stored event matches."));
        else if (events->isEmpty())
            console.print(Tr::tr("No event is stored. They are while the window or lockscope-cli watch runs."));
        else if (m_asTimeline)
            console.print(timelineTable(timelineOf(query->name.value(), *events), clientNames));
        else
            console.print(eventTable(*events, clientNames));
        if (events->size() == query->limit)
            console.say(Tr::tr("Only the latest %1 events were read. --limit gives more.").arg(query->limit));
        co_return ExitStatus::Done;
    }

private:
    StoreOptions m_records;
    QStringList m_events;
    bool m_asTimeline = false;
};

} // namespace

std::unique_ptr<Subcommand> makeHistory(CLI::App& program)
{
    return std::make_unique<HistoryCommand>(program);
}

} // namespace lockscope::cli
