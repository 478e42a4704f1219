#include "cli/commands/Subcommands.h"
#include "cli/options/StoreOptions.h"
#include "cli/output/ConsoleTable.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/export/Export.h"

namespace lockscope::cli {

namespace {

QString auditTable(const QList<inspect::AuditEntry>& entries)
{
    ConsoleTable table({{Tr::tr("TIME (UTC)")},
                        {Tr::tr("BY")},
                        {Tr::tr("SERVER")},
                        {Tr::tr("NAME")},
                        {Tr::tr("OWNER")},
                        {Tr::tr("OUTCOME")},
                        {Tr::tr("REASON")}});
    for (const auto& entry : entries) {
        table.addRow({entry.time.toUTC().toString("yyyy-MM-dd HH:mm:ss"), escaped(entry.actor.toUtf8()),
                      escaped(entry.server.toUtf8()), escaped(entry.name), escaped(entry.owner),
                      nameOf(entry.outcome, inspect::releaseOutcomeNames), escaped(entry.reason.toUtf8())});
    }
    return table.toText();
}

class AuditCommand : public Subcommand {
public:
    explicit AuditCommand(CLI::App& program)
        : Subcommand(program, "audit", Tr::tr("Show the attempts to release that were made from this account"))
        , m_records(parser())
    {
        offerJson();
        offerCsv();
    }

    Task<Ending> run(Context context) override
    {
        auto& console = context.console;
        const auto entries = m_records.query(console, loadClientNames(console)).and_then([](const auto& wanted) {
            return inspect::AuditLog().find(wanted);
        });
        if (!entries)
            co_return fail(entries.error());

        if (wantsJson() || wantsCsv())
            console.write(exported(*entries, wantsCsv() ? inspect::ExportFormat::Csv : inspect::ExportFormat::Json));
        else if (entries->isEmpty())
            console.print(m_records.isFiltered() ? Tr::tr("No attempt matches.")
                                                 : Tr::tr("No release has been attempted."));
        else
            console.print(auditTable(*entries));
        co_return ExitStatus::Done;
    }

private:
    StoreOptions m_records;
};

} // namespace

std::unique_ptr<Subcommand> makeAudit(CLI::App& program)
{
    return std::make_unique<AuditCommand>(program);
}

} // namespace lockscope::cli
