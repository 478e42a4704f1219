#pragma once

#include "lockscope/base/Result.h"

#include <QByteArray>

namespace lockscope {

/// Bytes as text that is safe on a terminal and maps back to them: UTF-8 as it is, a backslash doubled, and control
/// characters and other bytes as `\xNN`.
[[nodiscard]] QString escaped(QByteArrayView bytes);

/// The reverse of escaped(), for what a user typed. A backslash that starts neither form is an error.
[[nodiscard]] Result<QByteArray> unescaped(QByteArrayView text);

} // namespace lockscope
