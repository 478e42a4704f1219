#pragma once

#include "lockscope/base/Result.h"

#include <toml++/toml.h>

namespace lockscope {

/// A syntax error names its line.
[[nodiscard]] Result<toml::table> parseToml(const QString& text);

/// As a TOML string.
[[nodiscard]] QString quotedForToml(const QString& text);

/// Text from a file or an argument, cut short and made safe to show.
[[nodiscard]] QString excerptOf(std::string_view text);

} // namespace lockscope
