#include "lockscope/toml/Toml.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"

#include <sstream>

namespace lockscope {

Result<toml::table> parseToml(const QString& text)
{
    // toml++ recurses for each part of a dotted key, with no limit of its own.
    constexpr qsizetype mostDots = 4000;
    if (text.count('.') > mostDots)
        return fail(ErrorCode::InvalidInput, Tr::tr("It may have up to %1 dots.").arg(formatCount(mostDots)));
    try {
        return toml::parse(text.toStdString());
    } catch (const toml::parse_error& error) {
        // The description spells characters with backslashes of its own.
        const auto cause = excerptOf(error.description()).replace(R"(\\)", R"(\)");
        return fail(ErrorCode::InvalidInput, Tr::tr("line %1: %2").arg(error.source().begin.line).arg(cause));
    }
}

QString quotedForToml(const QString& text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text.toStdString()), toml::format_flags::allow_unicode_strings);
    return QString::fromStdString(stream.str());
}

QString excerptOf(std::string_view text)
{
    constexpr size_t longest = 160;
    return escaped(text.substr(0, longest)) + (text.size() > longest ? "…" : "");
}

} // namespace lockscope
