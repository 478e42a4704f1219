#include "common/Arguments.h"

#include "common/Completion.h"
#include "common/Manual.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/redis/Server.h"

#include <QRegularExpression>

#include <iostream>
#include <span>

namespace lockscope::app {

namespace {

/// What follows an unknown option may be its value, as in redis-cli's `-a PASSWORD`, so only one word is named.
QString describeExtras(const CLI::App& program)
{
    const auto extras = program.remaining(true);
    const bool lacksCommand = program.get_require_subcommand_max() > 0 && program.get_subcommands().empty();
    if (lacksCommand && !extras.empty() && !extras.front().starts_with('-'))
        return Tr::tr("There is no command “%1”.").arg(escaped(extras.front()));
    for (const auto& extra : extras) {
        const auto word = QByteArray::fromStdString(extra);
        if (word.startsWith('-') && word != "--")
            return Tr::tr("There is no option %1.")
                .arg(escaped(word.startsWith("--") ? word.split('=').front() : word.left(2)));
    }
    return Tr::tr("“%1” was not expected.").arg(extras.empty() ? QString() : escaped(extras.front()));
}

QString withoutCredentials(QString message, std::span<const char* const> arguments)
{
    for (const QByteArray argument : arguments) {
        const auto scheme = argument.indexOf("://");
        const auto start = scheme < 0 ? 0 : scheme + 3;
        const auto end = argument.lastIndexOf('@');
        if (end <= start)
            continue;
        const auto credentials = argument.sliced(start, end + 1 - start);
        message.replace(QString::fromUtf8(credentials), "…@").replace(escaped(credentials), "…@");
    }
    // A quotation may have been cut short before its @.
    static const QRegularExpression quotedUrl("(“[^”]*://)[^”@]*”");
    return message.replace(quotedUrl, "\\1…”");
}

/// Anywhere else it would be taken for a name or a file, and so be repeated in messages, logs and reports.
bool hasMisplacedUrl(std::span<const char* const> arguments)
{
    static const QRegularExpression takesSecret(R"(\A--(url|sentinel-password|password-command)(=|\z))");
    bool isSecret = false;
    for (const auto* argument : arguments.subspan(1)) {
        const auto word = QString::fromUtf8(argument);
        const auto option = takesSecret.match(word);
        if (!isSecret && !option.hasMatch() && redis::hasUrlWithPassword(word))
            return true;
        isSecret = option.hasMatch() && option.capturedLength() == word.size();
    }
    return false;
}

QString withoutControls(QString text)
{
    std::ranges::replace_if(text, [](QChar c) { return c.category() == QChar::Other_Control; }, u' ');
    return text;
}

/// For the shells and the packages, and so in no help.
std::optional<QString> selfDescription(const CLI::App& program, std::span<const char* const> arguments)
{
    const std::string_view request = arguments.size() > 1 ? arguments[1] : "";
    if (request == "--complete-words")
        return completions(syntaxOf(program), QStringList(arguments.begin() + 2, arguments.end()));
    if (request == "--manual-sections")
        return manualSections(syntaxOf(program));
    return std::nullopt;
}

} // namespace

std::optional<int> parseArguments(CLI::App& program, int argc, const char* const* argv)
{
    program.set_version_flag("--version", program.get_name() + " " LOCKSCOPE_VERSION,
                             Tr::tr("Print the version and exit").toStdString());
    const std::span arguments(argv, static_cast<size_t>(argc));
    if (const auto description = selfDescription(program, arguments)) {
        std::cout << description->toStdString();
        return 0;
    }

    QString problem;
    try {
        program.parse(argc, argv);
        if (!hasMisplacedUrl(arguments))
            return std::nullopt;
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ExtrasError&) {
        problem = describeExtras(program);
    } catch (const CLI::ParseError& error) {
        problem = QString::fromUtf8(error.what());
    }
    if (hasMisplacedUrl(arguments))
        problem = Tr::tr("A URL with a password was not expected there. Give the server with --url.");

    auto command = program.get_name();
    for (const auto* subcommand : program.get_subcommands())
        command += ' ' + subcommand->get_name();
    problem = withoutControls(withoutCredentials(problem, arguments));
    std::cerr << program.get_name() << ": " << problem.toStdString() << '\n'
              << Tr::tr("See “%1 --help”.").arg(QString::fromStdString(command)).toStdString() << '\n';
    return wrongUsageStatus;
}

CLI::Option* addWords(CLI::App& parser, const char* name, std::vector<std::string>& target, const QString& help)
{
    // With extra arguments allowed, CLI11 reads `[a,b]` as two. So it is told to expect very many, and to take fewer.
    constexpr int most = CLI::detail::expected_max_vector_size;
    const auto description = help.toStdString();
    return parser.add_option(name, target, description)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->expected(most - 1, most);
}

CLI::Option* addFlag(CLI::App& parser, const char* name, bool& target, const QString& help)
{
    const auto description = help.toStdString();
    return parser.add_flag(name, target, description);
}

CLI::Option* addText(CLI::App& parser, const char* name, std::optional<QString>& target, const QString& help)
{
    const auto read = [](const QByteArray& text) { return Result<QString>(QString::fromUtf8(text)); };
    return addValue(parser, name, target, read, help);
}

CLI::Option* addDuration(CLI::App& parser, const char* name, std::optional<Duration>& target, const QString& help)
{
    const auto read = [](const QByteArray& text) { return parseDuration(QString::fromUtf8(text)); };
    return addValue(parser, name, target, read, help)->type_name("DURATION");
}

CLI::Option* addTime(CLI::App& parser, const char* name, std::optional<qint64>& target, const QString& help)
{
    const auto read = [](const QByteArray& bytes) {
        const auto text = QString::fromUtf8(bytes);
        if (text.contains('-') || text.contains(':'))
            return parseTime(text);
        return parseDuration(text).map([](Duration age) -> qint64 { return (wallClock() - age) / 1ms; });
    };
    return addValue(parser, name, target, read, help)->type_name("TIME");
}

CLI::Option* addBytes(CLI::App& parser, const char* name, QByteArray& target, const QString& help)
{
    return addValue(parser, name, target, unescaped, help);
}

} // namespace lockscope::app
