#include "lockscope/redis/Server.h"

#include <QUrl>

namespace lockscope::redis {

namespace {

tl::unexpected<Error> badUrl(const QString& cause)
{
    return fail(ErrorCode::InvalidInput,
                Tr::tr("%1 A server URL looks like redis://[user:password@]host[:port][/db].").arg(cause));
}

QByteArray decoded(const QString& percentEncoded)
{
    return QByteArray::fromPercentEncoding(percentEncoded.toUtf8());
}

} // namespace

Result<Server> Server::fromUrl(const QString& url)
{
    const auto text = url.trimmed();
    const auto scheme = text.section("://", 0, 0).toLower();
    if (scheme == "rediss" || scheme == "valkeys" || scheme == "redis+sentinel")
        return badUrl(Tr::tr("TLS and Sentinel are not supported."));
    if (!text.contains("://") || (scheme != "redis" && scheme != "valkey"))
        return badUrl(Tr::tr("The URL does not start with redis://."));

    const QUrl parsed(text);
    if (!parsed.isValid() || parsed.hasFragment() || parsed.hasQuery() || parsed.path().contains('@')) {
        return badUrl(Tr::tr("The URL has a bad host or port, an option after “?”, or a password with a character "
                             "that must be percent-encoded, such as / ? or #."));
    }
    if (parsed.host().isEmpty())
        return badUrl(Tr::tr("The URL names no host."));
    if (parsed.port() == 0)
        return badUrl(Tr::tr("The port must be between 1 and 65535."));

    Server server;
    server.host = parsed.host();
    server.port = static_cast<quint16>(parsed.port(server.port));

    if (const auto database = parsed.path().mid(1); !database.isEmpty()) {
        bool isNumber = false;
        server.database = database.toInt(&isNumber);
        if (!isNumber || server.database < 0)
            return badUrl(Tr::tr("The database after the port must be a number."));
    }

    // As in redis-cli, a lone word before the @ is the password.
    const auto credentials = parsed.userInfo(QUrl::FullyEncoded);
    const auto colon = credentials.indexOf(':');
    server.user = decoded(credentials.left(std::max<qsizetype>(colon, 0)));
    server.password = decoded(credentials.mid(colon + 1));
    return server;
}

QString Server::label() const
{
    const auto address = QString(host.contains(':') ? "[%1]:%2" : "%1:%2").arg(host, QString::number(port));
    return database == 0 ? address : address + '/' + QString::number(database);
}

QString Server::urlWithPassword() const
{
    if (user.isEmpty() && password.isEmpty())
        return "redis://" + label();
    // redis-cli sends an empty user name as it is, and is refused.
    const auto name = user.isEmpty() ? QByteArray("default") : user;
    return "redis://" + QString::fromLatin1(name.toPercentEncoding() + ':' + password.toPercentEncoding()) + '@'
         + label();
}

} // namespace lockscope::redis
