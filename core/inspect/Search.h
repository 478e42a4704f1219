#pragma once

#include "lockscope/inspect/LockState.h"

namespace lockscope::inspect {

/// The start of the client's id, and the thread: how a table shows an owner, so a search takes it too.
[[nodiscard]] QByteArray abridgedOwner(const QByteArray& owner);

/// Whether `text` is part of a holder or a queued waiter, whatever its letter case. A whole `UUID:THREAD` matches that
/// thread alone.
[[nodiscard]] bool matchesOwner(const LockState& lock, const QString& text);

/// For a search box: `text` is part of the name as it is shown, or matches an owner. Empty text matches every lock.
[[nodiscard]] bool matchesSearch(const LockState& lock, const QString& text);

/// Matches as SCAN's MATCH does: `*`, `?`, `[a-z]`, `[^a]`, and a backslash before a byte that stands for itself.
[[nodiscard]] bool matchesGlob(QByteArrayView name, QByteArrayView glob);

/// A glob as typed, where `\xNN` is a byte as in every name, in the spelling that Redis takes.
[[nodiscard]] QByteArray globFromText(QByteArrayView text);

} // namespace lockscope::inspect
