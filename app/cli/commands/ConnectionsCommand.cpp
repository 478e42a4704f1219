#include "cli/commands/Subcommands.h"
#include "cli/options/ServerChoice.h"
#include "cli/output/ConsoleTable.h"
#include "lockscope/connections/Diagnosis.h"
#include "lockscope/connections/Store.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

using connections::PasswordSource;

QString connectionTable(const QList<connections::Connection>& saved)
{
    ConsoleTable table({{Tr::tr("NAME")},
                        {Tr::tr("URL")},
                        {Tr::tr("THROUGH")},
                        {Tr::tr("PASSWORD")},
                        {Tr::tr("COLOUR")},
                        {Tr::tr("ACCESS")}});
    for (const auto& one : saved) {
        const auto direct = one.server.proxy ? "socks " + one.server.proxy->label() : QStringLiteral("–");
        table.addRow({one.label, one.server.urlWithoutPassword(), one.sshHost.isEmpty() ? direct : "ssh " + one.sshHost,
                      one.server.passwordCommand.isEmpty()
                          ? nameOf(one.passwordSource, connections::passwordSourceNames)
                          : QStringLiteral("command"),
                      nameOf(one.colour, connections::colourNames),
                      one.isLocked ? Tr::tr("read-only") : Tr::tr("read and write")});
    }
    return table.toText();
}

class ConnectionsCommand : public Subcommand {
public:
    explicit ConnectionsCommand(CLI::App& program)
        : Subcommand(program, "connections", Tr::tr("List, save, remove and test connections"))
        , m_add(addVerb("add", Tr::tr("Save the server that the options choose")))
        , m_remove(addVerb("remove", Tr::tr("Remove a saved connection, and its passwords from the keychain")))
        , m_test(addVerb("test", Tr::tr("Try a server, only reading, and name the step that fails")))
        , m_added(*m_add)
        , m_tested(*m_test)
    {
        parser().require_subcommand(0, 1);
        offerJson();
        offerJson(*m_test);
        offerJson(*addVerb("list", Tr::tr("List the saved connections (the default)")));
        for (auto* verb : {m_add, m_remove})
            app::addText(*verb, "NAME", m_name, Tr::tr("Its label"))->required();
        app::addChoice(*m_add, "--colour,--color", m_colour, connections::colourNames,
                       Tr::tr("Of its chip in the window"));
        app::addFlag(*m_add, "--read-only", m_isLocked, Tr::tr("Refuse release, exec and run on it"));
        app::addChoice(*m_add, "--password-from", m_source, connections::passwordSourceNames,
                       Tr::tr("The default is the keychain if a password is given"));
        app::addFlag(*m_add, "--replace", m_replaces, Tr::tr("Replace a connection of that name"));
    }

    Task<Ending> run(Context context) override
    {
        if (m_add->parsed())
            return add(context);
        if (m_remove->parsed())
            return remove(context);
        return m_test->parsed() ? test(context) : list(context);
    }

private:
    CLI::App* addVerb(const char* verb, const QString& summary)
    {
        return parser().add_subcommand(verb, summary.toStdString());
    }

    [[nodiscard]] QString name() const { return m_name.value_or("").trimmed(); }

    [[nodiscard]] Task<Ending> list(Context context) const
    {
        const auto saved = connections::store::all();
        if (!saved)
            co_return fail(saved.error());
        QJsonArray entries;
        std::ranges::transform(*saved, std::back_inserter(entries), connections::store::toJson);
        if (wantsJson())
            context.console.printJson({{"connections", entries}});
        else
            context.console.print(saved->isEmpty() ? Tr::tr("No connection is saved.") : connectionTable(*saved));
        co_return ExitStatus::Done;
    }

    [[nodiscard]] connections::Connection asAsked(connections::Connection connection) const
    {
        connection.label = name();
        connection.colour = m_colour.value_or(connection.colour);
        connection.isLocked = connection.isLocked || m_isLocked;
        for (const auto secret : connections::allSecrets) {
            if (sourceOf(connection, secret) == PasswordSource::None && !passwordOf(connection, secret).isEmpty())
                setSource(connection, secret, PasswordSource::Keychain);
        }
        if (connection.passwordSource == PasswordSource::None && !connection.server.user.isEmpty()
            && connection.server.passwordCommand.isEmpty())
            connection.passwordSource = PasswordSource::Ask;
        connection.passwordSource = m_source.value_or(connection.passwordSource);
        if (m_source && m_source != PasswordSource::None && connection.sentinelPasswordSource != PasswordSource::None)
            connection.sentinelPasswordSource = *m_source;
        return connection;
    }

    [[nodiscard]] Task<Ending> add(Context context) const
    {
        if (!m_added.isGiven())
            co_return fail(ErrorCode::InvalidInput, Tr::tr("Say which server to save, with --url or --config."));
        auto chosen = m_added.connection(context.console);
        // Those of --connection, under its old name.
        if (chosen)
            chosen = co_await withKeychainPasswords(*chosen, context.stop);
        if (!chosen)
            co_return fail(chosen.error());
        if (m_source && !chosen->server.passwordCommand.isEmpty() && !chosen->server.sentinel)
            co_return fail(ErrorCode::InvalidInput, Tr::tr("Give either --password-from or --password-command."));
        auto connection = asAsked(*chosen);
        const auto replaced = m_replaces ? name() : QString();
        if (const auto possible = connections::store::checkPut(connection, replaced); !possible)
            co_return fail(possible.error());

        for (const auto secret : connections::allSecrets) {
            if (!lacks(connection, secret) || sourceOf(connection, secret) != PasswordSource::Keychain)
                continue;
            if (const auto answered = co_await askForPassword(context, &connection, secret); !answered)
                co_return fail(answered.error());
        }
        if (const auto saved = co_await save(connection, replaced, context.stop); !saved)
            co_return fail(saved.error());
        context.console.say(Tr::tr("Saved “%1”: %2.").arg(connection.label, connection.server.label()));
        co_return ExitStatus::Done;
    }

    [[nodiscard]] Task<Ending> remove(Context context) const
    {
        if (const auto removed = co_await connections::forget(name(), context.stop); !removed)
            co_return fail(removed.error());
        context.console.say(Tr::tr("Removed “%1”.").arg(name()));
        co_return ExitStatus::Done;
    }

    [[nodiscard]] Task<Ending> test(Context context) const
    {
        auto chosen = m_tested.connection(context.console);
        if (chosen)
            chosen = co_await withPasswords(context, *chosen);
        if (!chosen)
            co_return fail(chosen.error());
        const auto diagnosis = co_await diagnose(*chosen, sayingOn(context.console), context.stop);
        if (context.stop.stop_requested())
            co_return interrupted();
        print(diagnosis, context.console);
        co_return diagnosis.failedStep ? ExitStatus::ServerTrouble : ExitStatus::Done;
    }

    void print(const connections::Diagnosis& diagnosis, Console& console) const
    {
        const auto& failed = diagnosis.failedStep;
        if (wantsJson()) {
            console.printJson({{"failed_step", failed ? nameOf(*failed, connections::stepNames) : QJsonValue()},
                               {"limited", diagnosis.isLimited},
                               {"message", diagnosis.message}});
            return;
        }
        ConsoleTable table({{}, {}});
        for (const auto step : diagnosis.steps) {
            table.addRow({titleOf(step), step == failed ? Tr::tr("failed") : Tr::tr("ok")});
            if (step == failed)
                break;
        }
        console.print(table.toText() + "\n\n" + diagnosis.message);
    }

    CLI::App* m_add;
    CLI::App* m_remove;
    CLI::App* m_test;
    ServerChoice m_added;
    ServerChoice m_tested;
    std::optional<QString> m_name;
    std::optional<connections::Colour> m_colour;
    std::optional<PasswordSource> m_source;
    bool m_isLocked = false;
    bool m_replaces = false;
};

} // namespace

std::unique_ptr<Subcommand> makeConnections(CLI::App& program)
{
    return std::make_unique<ConnectionsCommand>(program);
}

} // namespace lockscope::cli
