#pragma once

#include <QByteArray>

namespace lockscope::inspect {

/// Matches as SCAN's MATCH does: `*`, `?`, `[a-z]`, `[^a]`, and a backslash before a byte that stands for itself.
[[nodiscard]] bool matchesGlob(QByteArrayView name, QByteArrayView glob);

/// A glob as typed, where `\xNN` is a byte as in every name, in the spelling that Redis takes.
[[nodiscard]] QByteArray globFromText(QByteArrayView text);

struct LiteralStart {
    /// What all names that match start with.
    QByteArray text;
    /// The glob has no wildcard, so this is the only name that matches.
    bool isWholeName = false;
};

[[nodiscard]] LiteralStart literalStartOf(QByteArrayView glob);

} // namespace lockscope::inspect
