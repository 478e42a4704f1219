#include "cli/Subcommands.h"
#include "cli/Table.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Json.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

QString auditTable(const QList<inspect::AuditEntry>& entries)
{
    Table table({{Tr::tr("TIME (UTC)")},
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

class Audit : public Subcommand {
public:
    explicit Audit(CLI::App& program)
        : Subcommand(program, "audit", Tr::tr("Show the attempts to release that were made from this account"))
    {
        parser()
            .add_option("--limit", m_limit, Tr::tr("How many, newest first (100)").toStdString())
            ->check(CLI::Range(1, 1'000'000));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        const auto entries = inspect::AuditLog().latest(m_limit);
        if (!entries)
            co_return fail(entries.error());

        if (wantsJson()) {
            QJsonArray list;
            for (const auto& entry : *entries)
                list << toJson(entry);
            context.console.printJson({{"entries", list}});
        } else {
            context.console.print(entries->isEmpty() ? Tr::tr("No release has been attempted.") : auditTable(*entries));
        }
        co_return ExitStatus::Done;
    }

private:
    int m_limit = 100;
};

} // namespace

std::unique_ptr<Subcommand> makeAudit(CLI::App& program)
{
    return std::make_unique<Audit>(program);
}

} // namespace lockscope::cli
