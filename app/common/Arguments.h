#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <optional>

/// Each add…() declares an option, or a positional argument if `name` has no dashes. Its target must outlive the parse.
namespace lockscope::app {

inline constexpr int wrongUsageStatus = 2;

/// Adds `--version` and parses. If the program should end now, this has said why and yields the exit status.
/// Its messages repeat nothing that could be a password.
[[nodiscard]] std::optional<int> parseArguments(CLI::App& program, int argc, const char* const* argv);

/// Any number of positional arguments, each as it was typed.
CLI::Option* addWords(CLI::App& parser, const char* name, std::vector<std::string>& target, const QString& help);
CLI::Option* addFlag(CLI::App& parser, const char* name, bool& target, const QString& help);

/// An empty value counts as given, so that an unset shell variable does not silently select a default.
CLI::Option* addText(CLI::App& parser, const char* name, std::optional<QString>& target, const QString& help);

/// `250ms`, `1.5 s`, `2m`
CLI::Option* addDuration(CLI::App& parser, const char* name, std::optional<Duration>& target, const QString& help);

/// ISO 8601, or a duration for that long ago. The target is in epoch milliseconds.
CLI::Option* addTime(CLI::App& parser, const char* name, std::optional<qint64>& target, const QString& help);

/// A name or an owner, in the spelling of escaped().
CLI::Option* addBytes(CLI::App& parser, const char* name, QByteArray& target, const QString& help);

/// For any other type: `read` turns a QByteArray into a Result, whose error is reported as wrong usage.
template <typename Target, typename Read>
CLI::Option* addValue(CLI::App& parser, const char* name, Target& target, Read read, const QString& help)
{
    const auto store = [name, &target, read](const std::string& text) {
        auto value = read(QByteArray::fromStdString(text));
        if (!value)
            throw CLI::ValidationError(name, value.error().message.toStdString());
        target = std::move(*value);
    };
    return parser.add_option_function<std::string>(name, store, help.toStdString());
}

/// One of the names of an enumeration.
template <typename Target, typename Enum, size_t Count>
CLI::Option* addChoice(CLI::App& parser, const char* name, Target& target, const Names<Enum, Count>& names,
                       const QString& help)
{
    const auto read = [names](const QByteArray& text) -> Result<Enum> {
        if (const auto value = valueNamed(QString::fromUtf8(text), names))
            return *value;
        return fail(ErrorCode::InvalidInput, Tr::tr("Choose one of: %1.").arg(allNames(names).join(", ")));
    };
    return addValue(parser, name, target, read, help)->type_name(allNames(names).join('|').toStdString());
}

} // namespace lockscope::app
