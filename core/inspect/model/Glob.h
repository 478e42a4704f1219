#pragma once

#include <QByteArray>

namespace lockscope::inspect {

/// Matches as SCAN's MATCH does: `*`, `?`, `[a-z]`, `[^a]`, and a backslash before a byte that stands for itself.
[[nodiscard]] bool matchesGlob(QByteArrayView name, QByteArrayView glob);

/// A glob as typed, where `\xNN` is a byte as in every name, in the spelling that Redis takes.
[[nodiscard]] QByteArray globFromText(QByteArrayView text);

} // namespace lockscope::inspect
