#include "lockscope/redis/Server.h"

#include "lockscope/base/text/Escaping.h"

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

// As in redis-cli, a lone word before the @ is the password. As in QUrl, a stray % makes all of it literal.
void readCredentials(QString credentials, Server& server)
{
    static const QRegularExpression strayPercent("%(?![0-9A-Fa-f]{2})");
    if (credentials.contains(strayPercent))
        credentials.replace('%', "%25");
    const auto colon = credentials.indexOf(':');
    server.user = decoded(credentials.left(std::max<qsizetype>(colon, 0)));
    server.password = decoded(credentials.mid(colon + 1));
}

/// What follows the scheme. An @ in the path could be the end of a password that starts with a slash.
Result<Server> readSocketUrl(const QString& rest)
{
    static const QRegularExpression parts(R"(\A(?:([^/?#]*)@)?(/[^?#@]+)(?:\?db=(\d{1,9}))?\z)");
    const auto match = parts.match(rest);
    const auto path = decoded(match.captured(2));
    if (!match.hasMatch() || escaped(path).toUtf8() != path) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The URL of a Unix socket looks like unix://[user:password@]/absolute/path[?db=N]."));
    }
    Server server{.host = QString::fromUtf8(path), .port = 0, .database = match.captured(3).toInt()};
    readCredentials(match.captured(1), server);
    return server;
}

QString urlOf(const Server& server, const QByteArray& credentials)
{
    if (server.endpoint().isUnixSocket()) {
        const QString url = "unix://" + QString::fromLatin1(credentials + QUrl::toPercentEncoding(server.host, "/"));
        return server.database == 0 ? url : url + "?db=" + QString::number(server.database);
    }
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
    if (isUnixSocket())
        return host;
    const QString name = host.contains(':') ? '[' + host + ']' : host;
    return port == 0 ? name : name + ':' + QString::number(port);
}

Result<AddressMapping> AddressMapping::parse(const QString& text)
{
    static const QRegularExpression endsInPort(R"(:\d*\s*\z)");
    const auto read = [](const QString& side) {
        if (side.contains(endsInPort))
            return Endpoint::parse(side);
        return Endpoint::parse(side, Server().port).map([](const Endpoint& any) { return Endpoint{any.host}; });
    };
    const auto announced = read(text.section('=', 0, 0));
    const auto reachable = read(text.section('=', 1));
    if (!announced || !reachable || (announced->port == 0) != (reachable->port == 0)) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("A mapping is ANNOUNCED=REACHABLE, as in 10.0.0.7:6379=127.0.0.1:7001. Two hosts "
                           "without ports map every port."));
    }
    return AddressMapping{*announced, *reachable};
}

QString AddressMapping::label() const
{
    return announced.label() + '=' + reachable.label();
}

Result<QByteArrayList> Tls::pinnedDigests() const
{
    static const QRegularExpression sha256(R"(\A[0-9A-Fa-f]{64}\z)");
    QByteArrayList digests;
    for (const auto& fingerprint : pin.isEmpty() ? QStringList() : pin.split(',')) {
        const auto hex = fingerprint.trimmed().remove(':');
        if (!hex.contains(sha256)) {
            return fail({ErrorCode::InvalidInput,
                         Tr::tr("A pin is a certificate's SHA-256 fingerprint: 64 hex digits, with or without colons."),
                         ConnectStage::Tls});
        }
        digests << QByteArray::fromHex(hex.toLatin1());
    }
    return digests;
}

Result<Server> Server::fromUrl(QAnyStringView url)
{
    const auto text = url.toString().trimmed();
    // The others are Redisson's and Lettuce's.
    static const QRegularExpression socketSchemes(R"(\A(?:unix|(?:redis|valkey)\+uds|redis-socket)://)",
                                                  QRegularExpression::CaseInsensitiveOption);
    if (const auto socket = socketSchemes.match(text); socket.hasMatch())
        return readSocketUrl(text.sliced(socket.capturedLength()));
    // QUrl takes only one host.
    static const QRegularExpression schemes(R"(\A(?:redis|valkey)(s?)(\+sentinel)?://)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression parts(R"(\A(?:([^/?#]*)@)?([^/?#@]*)(?:/([^?#@]*))?\z)");
    const auto scheme = schemes.match(text);
    if (!scheme.hasMatch())
        return badUrl(Tr::tr("The URL does not start with redis://, rediss://, redis+sentinel:// or unix://."));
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
    readCredentials(rest.captured(1), server);
    return server;
}

Server Server::forNode(const Endpoint& node) const
{
    auto server = *this;
    server.sentinel.reset();
    server.host = node.host;
    server.port = node.port;
    if (std::ranges::count(seeds(), node) == 0)
        server.discoveredFrom = endpoint();
    return server;
}

Endpoint Server::reachableAddressOf(const Endpoint& node) const
{
    for (const auto& [announced, reachable] : addressMap) {
        if (announced.host.compare(node.host, Qt::CaseInsensitive) != 0)
            continue;
        if (announced.port == 0 || announced.port == node.port)
            return {reachable.host, reachable.port == 0 ? node.port : reachable.port};
    }
    return node;
}

std::vector<Endpoint> Server::seeds() const
{
    std::vector<Endpoint> all{{host, port}};
    all.insert(all.end(), alternates.begin(), alternates.end());
    return all;
}

QString Server::label() const
{
    auto text = endpoint().label();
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

bool hasUrlWithPassword(const QString& text)
{
    static const QRegularExpression login(
        // Our own schemes, with a slash or a colon lost, and with anything in the password.
        R"((?:\A\s*(?:redis|valkey|unix)[\w+-]*(?::/|//).*@)|(?:\b(?:redis|valkey|unix)[\w+-]*:/\S*@))"
        // Any scheme, with a login or a query.
        R"(|://[^/\s]*:[^/\s]*@|:/\S*[?&,;]password=)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    return text.contains(login);
}

} // namespace lockscope::redis
