#pragma once

#include <QByteArray>
#include <QString>

/// What serialisers put around a name or a value. It comes off for display and for rules; a release compares the bytes.
namespace lockscope::inspect {

/// A name or an owner for people: as escaped(), but without Java's serialisation. Scripts get escaped().
[[nodiscard]] QString readable(const QByteArray& bytes);

/// The text of a Java-serialised String, Long, Integer, Boolean or UUID, in UTF-8. Anything else stays as it is.
[[nodiscard]] QByteArray withoutJavaFraming(const QByteArray& bytes);
[[nodiscard]] bool hasJavaFraming(const QByteArray& bytes);
/// The key that Spring's RedisTemplate makes of this name.
[[nodiscard]] QByteArray withJavaFraming(const QByteArray& text);

/// Takes off PHP's serialisation of a string and JSON's quotes too.
[[nodiscard]] QByteArray withoutFraming(const QByteArray& value);

} // namespace lockscope::inspect
