#pragma once

#include <QMessageAuthenticationCode>
#include <QUuid>

namespace lockscope::inspect {

/// What is stored in place of a guess's value, which may be a PIN or a token. Its key is random and is never stored, so
/// that not even a short value can be found by trying. It tells holders apart within one run of the program.
[[nodiscard]] inline QByteArray secretTag(const QByteArray& value)
{
    static const auto key = QUuid::createUuid().toRfc4122();
    return "tag-" + QMessageAuthenticationCode::hash(value, key, QCryptographicHash::Sha256).toHex().first(12);
}

} // namespace lockscope::inspect
