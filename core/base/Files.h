#pragma once

#include "lockscope/base/Result.h"

#include <functional>

namespace lockscope {

/// Writes a file whole, or leaves what was there.
[[nodiscard]] Result<> replaceFile(const QString& path, const QByteArray& contents);

/// Whether replaceFile() can be expected to work. It leaves no trace.
[[nodiscard]] Result<> checkReplaceable(const QString& path);

/// Keeps other programs that call this for the same file waiting, so that `change` can read it and then replace it
/// without losing what they wrote. It creates the file's folder.
[[nodiscard]] Result<> changeInTurn(const QString& path, const std::function<Result<>()>& change);

/// Takes all rights to one of our own files from other accounts, and to its folder if that is lockscope's.
void keepPrivate(const QString& path);

/// All of a file or a pipe, if it is within the limit. An error is a sentence about “it”, which does not name the file.
[[nodiscard]] Result<QByteArray> readFile(const QString& path, qint64 mostBytes);

/// UTF-8, or whichever Unicode encoding a byte order mark names. An error is as above.
[[nodiscard]] Result<QString> decodedText(const QByteArray& bytes);

} // namespace lockscope
