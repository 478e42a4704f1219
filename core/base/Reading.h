#pragma once

#include "lockscope/base/Result.h"

namespace lockscope {

/// All of a file or a pipe, if it is within the limit. An error is a sentence about “it”, which does not name the file.
[[nodiscard]] Result<QByteArray> readFile(const QString& path, qint64 mostBytes);

/// UTF-8, or whichever Unicode encoding a byte order mark names. An error is as above.
[[nodiscard]] Result<QString> decodedText(const QByteArray& bytes);

} // namespace lockscope
