#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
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

struct NewRule {
    /// As typed: `job:*`, with `\xNN` for a byte.
    QString glob;
    /// Whose release and wake-up they need. Left empty, that goes by each key's shape.
    QString library;
    /// The reverse: such keys are never locks.
    bool ignores = false;
    /// Or else: locks of these names, of any library, are held for long on purpose.
    bool isHeldLong = false;
};

/// “Treat `job:*` as locks”: adds a rule for strings to the user's file, ahead of the others, and yields the table that
/// results. The rest of the file stays as it was typed. It refuses a glob that matches every name, and a file that it
/// cannot read. Redisson's hashes need no rule.
[[nodiscard]] Result<RuleTable> addRule(const NewRule& rule, const QString& path = RuleTable::userPath());

/// Takes out the rules whose only name is this glob. It fails if there is none.
[[nodiscard]] Result<RuleTable> removeRule(const QString& glob, const QString& path = RuleTable::userPath());

/// A glob to offer for a key and its like: `job:*` for `job:17`.
[[nodiscard]] QString suggestedGlob(const QByteArray& name);

} // namespace lockscope::inspect
