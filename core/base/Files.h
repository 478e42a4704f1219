#pragma once

#include "lockscope/base/Result.h"

namespace lockscope {

/// Writes a file whole, or leaves what was there.
[[nodiscard]] Result<> replaceFile(const QString& path, const QByteArray& contents);

/// Whether replaceFile() can be expected to work. It leaves no trace.
[[nodiscard]] Result<> checkReplaceable(const QString& path);

/// Takes all rights to one of our own files from other accounts, and to its folder if that is lockscope's.
void keepPrivate(const QString& path);

} // namespace lockscope
