#include "cli/commands/Subcommands.h"
#include "cli/options/ServerChoice.h"
#include "cli/output/ConsoleTable.h"
#include "cli/output/Prompts.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/discovery/RulePreview.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/formats/Rules.h"

#include <QJsonArray>

namespace lockscope::cli {

namespace {

QStringList globsOf(const inspect::Rule& rule)
{
    QStringList globs;
    for (const auto& pattern : rule.names)
        globs << escaped(pattern.glob());
    return globs;
}

QString meaningOf(const inspect::Rule& rule)
{
    if (rule.isHeldLong)
        return QStringLiteral("held-long");
    if (rule.ignores)
        return QStringLiteral("ignored");
    return rule.isGuess ? QStringLiteral("guess") : QStringLiteral("lock");
}

class RulesCommand : public Subcommand {
public:
    explicit RulesCommand(CLI::App& program)
        : Subcommand(program, "rules", Tr::tr("Show or change which keys count as other libraries' locks"))
        , m_add(parser().add_subcommand("add", Tr::tr("Treat strings whose names match as locks").toStdString()))
        , m_remove(parser().add_subcommand("remove", Tr::tr("Take a rule of yours out again").toStdString()))
        , m_server(*m_add)
    {
        parser().require_subcommand(0, 1);
        for (auto* verb : {m_add, m_remove})
            app::addText(*verb, "GLOB", m_glob, Tr::tr("A name pattern, such as 'job:*'"))->required();
        auto* ignore = app::addFlag(*m_add, "--ignore", m_ignores, Tr::tr("The reverse: never take them for locks"));
        auto* heldLong = app::addFlag(*m_add, "--held-long", m_isHeldLong,
                                      Tr::tr("Instead: such locks are held for long on purpose, and are not stuck"))
                             ->excludes(ignore);
        app::addText(*m_add, "--library", m_library, Tr::tr("Release them and wake their waiters as this library does"))
            ->excludes(ignore, heldLong);
        app::addFlag(*m_add, "--yes", m_isConfirmed, Tr::tr("Do not ask after showing what it matches on the server"));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        auto& console = context.console;
        if (!m_add->parsed() && !m_remove->parsed())
            co_return inspect::RuleTable::load().map([&](const auto& table) { return print(console, table.rules()); });

        const auto glob = m_glob.value_or("");
        const inspect::NewRule rule{
            .glob = glob, .library = m_library.value_or(""), .ignores = m_ignores, .isHeldLong = m_isHeldLong};
        if (m_server.isGiven() && !m_isHeldLong) {
            if (const auto agreed = co_await preview(context, glob); !agreed)
                co_return fail(agreed.error());
        }
        if (const auto changed = m_add->parsed() ? addRule(rule) : inspect::removeRule(glob); !changed)
            co_return fail(changed.error());
        auto sentence = Tr::tr("Removed the rule for “%1” from %2.");
        if (m_isHeldLong) {
            sentence = Tr::tr("Locks that match “%1” now count as held for long on purpose. The rule is in %2.");
        } else if (m_add->parsed()) {
            sentence = m_ignores
                         ? Tr::tr("Keys that match “%1” no longer count as other libraries' locks. The rule is in %2.")
                         : Tr::tr("Strings that match “%1” now count as locks. The rule is in %2.");
        }
        console.print(sentence.arg(escaped(glob.toUtf8()), escaped(inspect::RuleTable::userPath().toUtf8())));
        if (m_add->parsed() && !m_ignores && !m_isHeldLong && !m_server.isGiven())
            console.say(Tr::tr("No server was given, so what it matches was not shown. “rules remove” takes it back."));
        co_return ExitStatus::Done;
    }

private:
    Task<Result<>> preview(Context context, QString glob)
    {
        const auto server = co_await m_server.open(context, redis::Access::ReadOnly);
        if (!server)
            co_return fail(server.error());
        const auto matches = co_await inspect::previewRule(context.scheduler, *server, glob, context.stop);
        if (context.stop.stop_requested())
            co_return interrupted();
        if (!matches)
            co_return fail(matches.error());
        context.console.say(matches->describe().join(u'\n'));
        if (m_isConfirmed)
            co_return Result<>();
        const Error refusal{ErrorCode::Cancelled, Tr::tr("No rule was added.")};
        co_return co_await cli::confirm(context, Tr::tr("Add the rule?"), refusal);
    }

    ExitStatus print(Console& console, const inspect::Rules& rules) const
    {
        QJsonArray list;
        ConsoleTable table(
            {{Tr::tr("FROM")}, {Tr::tr("MEANS")}, {Tr::tr("LIBRARY")}, {Tr::tr("TYPE")}, {Tr::tr("NAMES")}});
        for (const auto& rule : rules.list) {
            const auto library = rule.library ? rule.library->name : QString();
            const auto type = nameOf(rule.type, inspect::kindNames);
            const auto words = escaped(rule.words.join(' '));
            const bool isUsers = rule.firstLine > 0;
            list << QJsonObject{{"line", isUsers ? QJsonValue(qint64{rule.firstLine}) : QJsonValue()},
                                {"means", meaningOf(rule)},
                                {"library", rule.library ? library : QJsonValue()},
                                {"type", type},
                                {"names", QJsonArray::fromStringList(globsOf(rule))},
                                {"words", QJsonArray::fromStringList(words.split(' ', Qt::SkipEmptyParts))},
                                {"checks_value", rule.value.has_value()}};
            auto conditions = globsOf(rule);
            if (!words.isEmpty())
                conditions << Tr::tr("(with a word of: %1)").arg(words);
            if (rule.value)
                conditions << Tr::tr("(if the value fits)");
            table.addRow({isUsers ? Tr::tr("line %1").arg(rule.firstLine) : Tr::tr("built-in"), meaningOf(rule),
                          library, rule.isHeldLong || (rule.ignores && !rule.value) ? QString() : type,
                          conditions.join(' ')});
        }
        const auto path = escaped(inspect::RuleTable::userPath().toUtf8());
        if (wantsJson())
            console.printJson({{"file", path}, {"rules", list}});
        else
            console.print(Tr::tr("The first rule that fits decides. Yours are in %1.").arg(path) + "\n\n"
                          + table.toText());
        return ExitStatus::Done;
    }

    CLI::App* m_add;
    CLI::App* m_remove;
    ServerChoice m_server;
    std::optional<QString> m_glob;
    std::optional<QString> m_library;
    bool m_ignores = false;
    bool m_isHeldLong = false;
    bool m_isConfirmed = false;
};

} // namespace

std::unique_ptr<Subcommand> makeRules(CLI::App& program)
{
    return std::make_unique<RulesCommand>(program);
}

} // namespace lockscope::cli
