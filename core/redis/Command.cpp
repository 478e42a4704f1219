#include "lockscope/redis/Command.h"

#include <QSet>
#include <QVarLengthArray>

#include <hiredis/hiredis.h>

#include <memory>

namespace lockscope::redis {

bool Command::onlyLooks() const
{
    static const QSet<QByteArray> reads{
        "AUTH",   "SELECT",     "PING",         "SCAN",      "TYPE",        "EXISTS",     "PTTL",         "PEXPIRETIME",
        "GET",    "HGET",       "HLEN",         "HSCAN",     "HRANDFIELD",  "HEXISTS",    "LRANGE",       "GETRANGE",
        "PUBSUB", "INFO",       "TIME",         "SUBSCRIBE", "UNSUBSCRIBE", "PSUBSCRIBE", "PUNSUBSCRIBE", "DBSIZE",
        "ZRANGE", "SSUBSCRIBE", "SUNSUBSCRIBE", "ROLE",      "ASKING",      "PFCOUNT",    "HSTRLEN",      "STRLEN",
        "LLEN",   "SCARD",      "ZCARD",        "SSCAN",
    };
    const auto subcommand = size() > 1 ? words()[1] : QByteArray();
    return reads.contains(name()) || (name() == "CLUSTER" && (subcommand == "SLOTS" || subcommand == "MYID"))
        || (name() == "CLIENT"
            && (subcommand == "ID" || subcommand == "LIST" || subcommand == "TRACKING" || subcommand == "NO-TOUCH"))
        || (name() == "OBJECT" && (subcommand == "ENCODING" || subcommand == "IDLETIME"))
        || (name() == "CONFIG" && subcommand == "GET")
        || (name() == "SENTINEL" && subcommand == "get-master-addr-by-name");
}

bool Command::passesKeyProxy() const
{
    static const QSet<QByteArray> unknown{
        "ACL",    "CLIENT", "CLUSTER", "CONFIG",  "DBSIZE", "ECHO",   "HRANDFIELD",  "HSTRLEN",
        "INFO",   "KEYS",   "MEMORY",  "MONITOR", "MULTI",  "OBJECT", "PEXPIRETIME", "PUBLISH",
        "PUBSUB", "ROLE",   "SCAN",    "SCRIPT",  "TIME",   "UNLINK", "WAIT",
    };
    return !unknown.contains(name()) && !name().endsWith("SUBSCRIBE");
}

Result<> Command::isAllowedWith(Access access) const
{
    if (access == Access::ReadWrite || onlyLooks())
        return {};
    return fail(ErrorCode::ReadOnlyClient,
                Tr::tr("%1 was not sent: the connection is read-only.").arg(QString::fromLatin1(name())));
}

void Command::appendWireFormat(QByteArray& buffer) const
{
    QVarLengthArray<const char*, 32> starts;
    QVarLengthArray<size_t, 32> lengths;
    for (const auto& word : words()) {
        starts.append(word.constData());
        lengths.append(static_cast<size_t>(word.size()));
    }
    char* formatted = nullptr;
    const auto length = redisFormatCommandArgv(&formatted, static_cast<int>(size()), starts.data(), lengths.data());
    const std::unique_ptr<char, decltype(&redisFreeCommand)> owner(formatted, redisFreeCommand);
    Q_CHECK_PTR(formatted);
    buffer.append(formatted, length);
}

QByteArray literalPattern(QByteArrayView literal)
{
    QByteArray pattern;
    for (const char byte : literal) {
        if (QByteArrayView("*?[]\\").contains(byte))
            pattern += '\\';
        pattern += byte;
    }
    return pattern;
}

} // namespace lockscope::redis
