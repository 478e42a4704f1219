#include "common/Syntax.h"

#include "common/Arguments.h"

namespace lockscope::app {

namespace {

Parameter parameterOf(const CLI::Option& option, const QString& group)
{
    QStringList names;
    for (const auto& name : option.get_snames())
        names << '-' + QString::fromStdString(name);
    for (const auto& name : option.get_lnames())
        names << "--" + QString::fromStdString(name);
    if (option.get_positional())
        names << QString::fromStdString(option.get_name()).toUpper();

    // What a validator demands follows a colon.
    const auto type = QString::fromStdString(option.get_type_name());
    const auto value = type.startsWith("INT:") ? QStringLiteral("N") : type;
    return {.names = names,
            .value = option.get_items_expected_max() == 0 ? QString() : value,
            .help = QString::fromStdString(option.get_description()),
            .group = group,
            .isRequired = option.get_required(),
            .repeats = option.get_items_expected_max() > 1};
}

void addContents(Syntax& syntax, const CLI::App& parser, const QString& group)
{
    for (const auto* option : parser.get_options()) {
        // A group has a copy of its command's --help.
        if (group.isEmpty() || option != parser.get_help_ptr())
            (option->get_positional() ? syntax.positionals : syntax.options).push_back(parameterOf(*option, group));
    }
    // To CLI11, a group of options is a command with no name.
    for (const auto* command : parser.get_subcommands({})) {
        if (command->get_name().empty())
            addContents(syntax, *command, QString::fromStdString(command->get_group()));
        else
            syntax.commands.push_back(syntaxOf(*command));
    }
}

} // namespace

Syntax syntaxOf(const CLI::App& parser)
{
    Syntax syntax{.name = QString::fromStdString(parser.get_name()),
                  .summary = QString::fromStdString(parser.get_description())};
    addContents(syntax, parser, {});
    return syntax;
}

} // namespace lockscope::app
