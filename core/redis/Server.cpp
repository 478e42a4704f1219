#include "lockscope/redis/Server.h"

#include "lockscope/base/Escaping.h"

#include <QRegularExpression>
#include <QUrl>

namespace lockscope::redis {

namespace {

constexpr quint16 sentinelPort = 26379;

tl::unexpected<Error> badUrl(const QString& cause)
{
    return fail(ErrorCode::InvalidInput,
                Tr::tr("%1 A server URL looks like redis://[user:password@]host[:port][/db].").arg(cause));
}

QByteArray decoded(const QString& percentEncoded)
{
    return QByteArray::fromPercentEncoding(percentEncoded.toUtf8());
}

Result<> readHosts(const QString& list, Server& server)
{
    for (const auto& address : list.split(',')) {
        const auto endpoint = Endpoint::parse(address, server.sentinel ? sentinelPort : Server().port);
        if (!endpoint)
            return badUrl(endpoint.error().message);
        server.alternates.push_back(*endpoint);
    }
    server.host = server.alternates.front().host;
    server.port = server.alternates.front().port;
    server.alternates.erase(server.alternates.begin());
    return {};
}

Result<> readPath(QString path, Server& server)
{
    if (server.sentinel) {
        server.sentinel->master = decoded(path.section('/', 0, 0));
        if (server.sentinel->master.isEmpty())
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("The URL names no master, as in redis+sentinel://host:26379/mymaster."));
        path = path.section('/', 1);
    }
    bool isNumber = true;
    server.database = path.isEmpty() ? 0 : path.toInt(&isNumber);
    if (!isNumber || server.database < 0)
        return badUrl(Tr::tr("The database at the end must be a number."));
    return {};
}

QString urlOf(const Server& server, const QByteArray& credentials)
{
    QStringList hosts;
    for (const auto& seed : server.seeds())
        hosts << seed.label();
    QString url = QString(server.tls ? "rediss" : "redis") + (server.sentinel ? "+sentinel://" : "://")
                + QString::fromLatin1(credentials) + hosts.join(',');
    if (server.sentinel)
        url += '/' + QString::fromLatin1(server.sentinel->master.toPercentEncoding());
    return server.database == 0 ? url : url + '/' + QString::number(server.database);
}

} // namespace

Result<Endpoint> Endpoint::parse(const QString& text, quint16 defaultPort)
{
    QUrl url;
    url.setAuthority(text.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || text.contains('@'))
        return fail(ErrorCode::InvalidInput, Tr::tr("The host or the port is not valid."));
    if (url.host().isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("The host is missing."));
    if (url.port(defaultPort) == 0)
        return fail(ErrorCode::InvalidInput, Tr::tr("The port must be between 1 and 65535."));
    return Endpoint{url.host(), static_cast<quint16>(url.port(defaultPort))};
}

QString Endpoint::label() const
{
    return QString(host.contains(':') ? "[%1]:%2" : "%1:%2").arg(host, QString::number(port));
}

Result<Server> Server::fromUrl(QAnyStringView url)
{
    const auto text = url.toString().trimmed();
    // QUrl takes only one host.
    static const QRegularExpression schemes(R"(\A(?:redis|valkey)(s?)(\+sentinel)?://)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression parts(R"(\A(?:([^/?#]*)@)?([^/?#@]*)(?:/([^?#@]*))?\z)");
    const auto scheme = schemes.match(text);
    if (!scheme.hasMatch())
        return badUrl(Tr::tr("The URL does not start with redis://, rediss:// or redis+sentinel://."));
    const auto rest = parts.match(text.sliced(scheme.capturedLength()));
    if (!rest.hasMatch()) {
        return badUrl(Tr::tr("The URL has an option after “?”, or a password with a character that must be "
                             "percent-encoded, such as / ? or #."));
    }

    Server server;
    if (scheme.capturedLength(1) > 0)
        server.tls.emplace();
    if (scheme.capturedLength(2) > 0)
        server.sentinel.emplace();
    const auto read = readHosts(rest.captured(2), server).and_then([&] { return readPath(rest.captured(3), server); });
    if (!read)
        return fail(read.error());

    // As in redis-cli, a lone word before the @ is the password. As in QUrl, a stray % makes all of it literal.
    static const QRegularExpression strayPercent("%(?![0-9A-Fa-f]{2})");
    auto credentials = rest.captured(1);
    if (credentials.contains(strayPercent))
        credentials.replace('%', "%25");
    const auto colon = credentials.indexOf(':');
    server.user = decoded(credentials.left(std::max<qsizetype>(colon, 0)));
    server.password = decoded(credentials.mid(colon + 1));
    return server;
}

std::vector<Endpoint> Server::seeds() const
{
    std::vector<Endpoint> all{{host, port}};
    all.insert(all.end(), alternates.begin(), alternates.end());
    return all;
}

QString Server::label() const
{
    auto text = Endpoint{host, port}.label();
    if (sentinel)
        text += '/' + escaped(sentinel->master);
    return database == 0 ? text : text + '/' + QString::number(database);
}

QString Server::urlWithPassword() const
{
    if (password.isEmpty())
        return urlWithoutPassword();
    // redis-cli sends an empty user name as it is, and is refused.
    const auto name = user.isEmpty() ? QByteArray("default") : user;
    return urlOf(*this, name.toPercentEncoding() + ':' + password.toPercentEncoding() + '@');
}

QString Server::urlWithoutPassword() const
{
    return urlOf(*this, user.isEmpty() ? QByteArray() : user.toPercentEncoding() + ":@");
}

} // namespace lockscope::redis
