#pragma once

#include "lockscope/inspect/formats/Rules.h"

namespace lockscope::inspect {

inline constexpr int ruleFileVersion = 1;
inline constexpr qint64 largestRuleFile = 256 * qint64{1024};

[[nodiscard]] const Rules& builtInRules();

/// The text of a user's file, in whichever Unicode encoding it was saved. One that does not exist is empty.
[[nodiscard]] Result<QString> readRuleFile(const QString& path);

/// The rules in the text of that file, and then the built-in ones.
[[nodiscard]] Result<Rules> parseUserRules(const QString& text, const QString& path);

/// Reads a glob as typed. It refuses one that is empty, or has nothing but wildcards.
[[nodiscard]] Result<NamePattern> parseNamePattern(const QString& glob);

} // namespace lockscope::inspect
