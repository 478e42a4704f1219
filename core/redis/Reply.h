#pragma once

#include "lockscope/base/Result.h"

#include <QByteArray>

#include <vector>

namespace lockscope::redis {

/// A RESP2 value. Asking for what it does not hold gives an empty value, so an odd server cannot crash a reader.
struct Reply {
    enum class Type { Nil, Integer, Bytes, Array, Error };

    Type type = Type::Nil;
    qint64 integer = 0;
    QByteArray bytes;
    std::vector<Reply> elements;
    /// Of a whole reply: a number for the connection that it came on, unique in the process.
    quint64 origin = 0;

    [[nodiscard]] bool isNil() const { return type == Type::Nil; }
    [[nodiscard]] bool isArray() const { return type == Type::Array; }

    /// Nil past the end.
    [[nodiscard]] const Reply& operator[](size_t index) const;

    /// Of a reply to INFO. Empty if it has no such field.
    [[nodiscard]] QByteArray infoField(const QByteArray& name) const;

    /// The first word of an error, which is all that Redis and Valkey agree on. Empty for other replies.
    [[nodiscard]] QByteArray errorWord() const;
    /// The command did not run, for a reason that passes.
    [[nodiscard]] bool meansTryLater() const;

    /// Turns an error reply into an Error, sorted by its first word.
    [[nodiscard]] Result<Reply> toResult() &&;
};

/// ErrorCode::Denied has three causes, which only the server's wording tells apart. The third is a forbidden command.
[[nodiscard]] bool isKeyForbidden(const Error& error);
[[nodiscard]] bool isCommandUnknown(const Error& error);
/// Adds the way on to the error of a server that does not know SCAN.
[[nodiscard]] Error explainMissingScan(const Error& refusal);

} // namespace lockscope::redis
