#pragma once

#include "lockscope/redis/ClientOptions.h"

#include <QByteArray>
#include <QCryptographicHash>

#include <concepts>
#include <vector>

namespace lockscope::redis {

/// A list of byte strings. Numbers and durations (as milliseconds) are spelled in decimal.
class Arguments {
public:
    template <typename... Values>
    [[nodiscard]] static Arguments of(Values&&... values)
    {
        Arguments arguments;
        arguments.m_words.reserve(sizeof...(values));
        (arguments.add(std::forward<Values>(values)), ...);
        return arguments;
    }

    void add(QByteArray word) { m_words.push_back(std::move(word)); }
    void add(std::integral auto number) { add(QByteArray::number(number)); }
    void add(Milliseconds duration) { add(duration.count()); }
    void add(const Arguments& more) { m_words.insert(m_words.end(), more.m_words.begin(), more.m_words.end()); }

    [[nodiscard]] const std::vector<QByteArray>& words() const { return m_words; }
    [[nodiscard]] qsizetype size() const { return std::ssize(m_words); }

private:
    std::vector<QByteArray> m_words;
};

/// A command's name, in capitals, and its arguments.
class Command : public Arguments {
public:
    template <typename... Values>
    explicit Command(const char* name, Values&&... values)
        : Arguments(of(name, std::forward<Values>(values)...))
    {
    }

    [[nodiscard]] const QByteArray& name() const { return words().front(); }

    /// Whether a read-only client may send it. What is not known to change nothing is a write.
    [[nodiscard]] bool onlyLooks() const;
    /// Whether twemproxy, which knows only the older commands that start with a key, would pass it on.
    [[nodiscard]] bool passesKeyProxy() const;
    [[nodiscard]] Result<> isAllowedWith(Access access) const;

    void appendWireFormat(QByteArray& buffer) const;
};

/// A pattern for SCAN or PSUBSCRIBE that matches `literal` alone.
[[nodiscard]] QByteArray literalPattern(QByteArrayView literal);

/// Lua source, and the hash under which servers cache it.
struct Script {
    explicit Script(const char* lua)
        : source(lua)
        , hash(QCryptographicHash::hash(source, QCryptographicHash::Sha1).toHex())
    {
    }

    QByteArray source;
    QByteArray hash;
};

} // namespace lockscope::redis
