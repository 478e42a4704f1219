#include "lockscope/connections/Store.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>

namespace lockscope::connections::store {

namespace {

constexpr int formatVersion = 1;
constexpr qint64 largestStore = qint64{1} << 20;

tl::unexpected<Error> badEntry(const QString& cause)
{
    return fail(ErrorCode::Storage, cause);
}

tl::unexpected<Error> unusableStore(const QString& cause)
{
    return fail(ErrorCode::Storage, Tr::tr("Cannot use the saved connections in “%1”. %2 The file was left as it is.")
                                        .arg(escaped(path().toUtf8()), cause));
}

qsizetype indexIn(const QList<Connection>& list, const QString& label)
{
    const auto found = std::ranges::find_if(
        list, [&](const Connection& one) { return one.label.compare(label.trimmed(), Qt::CaseInsensitive) == 0; });
    return found == list.end() ? -1 : found - list.begin();
}

tl::unexpected<Error> noSuchConnection(const QList<Connection>& list, const QString& label)
{
    QStringList labels;
    std::ranges::transform(list, std::back_inserter(labels), &Connection::label);
    // It may be a URL that was given to the wrong option.
    static const QRegularExpression urlOrLogin(R"(://|\A[\w.-]*:\S*@)");
    const auto shown = label.contains(urlOrLogin) ? QStringLiteral("…") : escaped(label.toUtf8());
    return fail(ErrorCode::InvalidInput,
                labels.isEmpty()
                    ? Tr::tr("There is no saved connection “%1”, nor any other.").arg(shown)
                    : Tr::tr("There is no saved connection “%1”. There are: %2.").arg(shown, labels.join(", ")));
}

/// Strictly, so that a misspelled "read_only" cannot unlock anything.
Result<QJsonObject> withDefaults(const QJsonObject& entry)
{
    auto complete = toJson({});
    complete["url"] = "";
    complete["name_mapper"] = false;
    complete["map"] = QJsonArray();
    complete["pin"] = "";
    complete["password_command"] = "";
    for (auto field = entry.begin(); field != entry.end(); ++field) {
        if (complete.value(field.key()).type() != field.value().type())
            return badEntry(Tr::tr("“%1” is unknown, or has the wrong type.").arg(escaped(field.key().toUtf8())));
        complete[field.key()] = field.value();
    }
    return complete;
}

Result<redis::Server> serverOf(const QJsonObject& entry)
{
    auto server = redis::Server::fromUrl(entry["url"].toString());
    if (!server)
        return server;
    if (!server->password.isEmpty())
        return badEntry(Tr::tr("Its URL holds a password."));
    if (server->sentinel)
        server->sentinel->user = entry["sentinel_user"].toString().toUtf8();
    if (const auto socks = entry["socks"].toString(); !socks.isEmpty()) {
        const auto proxy = redis::Endpoint::parse(socks);
        if (!proxy)
            return fail(proxy.error());
        server->proxy = *proxy;
    }
    const redis::Tls tls{entry["cacert"].toString(), entry["cert"].toString(), entry["key"].toString(),
                         entry["sni"].toString(), entry["pin"].toString()};
    server->passwordCommand = entry["password_command"].toString();
    return addAddressMappings(*server, entry["map"].toVariant().toStringList())
        .and_then([&] { return addTlsSettings(*server, tls); })
        .map([&] { return *server; });
}

Result<Connection> connectionOf(const QJsonObject& entry)
{
    const auto server = serverOf(entry);
    const auto colour = valueNamed(entry["colour"].toString(), colourNames);
    const auto source = valueNamed(entry["password_from"].toString(), passwordSourceNames);
    const auto sentinelSource = valueNamed(entry["sentinel_password_from"].toString(), passwordSourceNames);
    if (!server)
        return fail(server.error());
    if (!colour || !source || !sentinelSource)
        return badEntry(Tr::tr("Its colour, or where a password is from, is unknown."));
    Connection connection{.server = *server,
                          .label = entry["name"].toString().trimmed(),
                          .colour = *colour,
                          .isLocked = entry["read_only"].toBool(),
                          .sshHost = entry["ssh"].toString(),
                          .passwordSource = *source,
                          .sentinelPasswordSource = *sentinelSource,
                          .hasNameMapper = entry["name_mapper"].toBool()};
    return validate(connection).map([&] { return connection; });
}

Result<QList<Connection>> parseStore(const QByteArray& contents)
{
    QJsonParseError problem;
    const auto document = QJsonDocument::fromJson(contents, &problem).object();
    if (problem.error != QJsonParseError::NoError) {
        return unusableStore(
            Tr::tr("Line %1: %2.").arg(contents.left(problem.offset).count('\n') + 1).arg(problem.errorString()));
    }
    if (document["version"].toInt() > formatVersion)
        return unusableStore(Tr::tr("They are from a newer lockscope."));
    if (document["version"].toInt() != formatVersion || !document["connections"].isArray())
        return unusableStore(Tr::tr("“version” or “connections” is missing."));

    QList<Connection> list;
    for (const auto entry : document["connections"].toArray()) {
        auto connection = withDefaults(entry.toObject()).and_then(connectionOf);
        if (connection && (connection->label.isEmpty() || indexIn(list, connection->label) >= 0))
            connection = badEntry(Tr::tr("It has no name of its own."));
        if (!connection)
            return unusableStore(Tr::tr("Connection %1: %2").arg(list.size() + 1).arg(connection.error().message));
        list << *connection;
    }
    return list;
}

Result<> putInto(QList<Connection>& list, const Connection& connection, const QString& replaced)
{
    if (connection.label.trimmed().isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("A connection needs a label to be saved under."));
    const auto place = indexIn(list, replaced);
    if (const auto sameLabel = indexIn(list, connection.label); sameLabel >= 0 && sameLabel != place)
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("There is a saved connection “%1” already.").arg(list[sameLabel].label));
    if (place < 0)
        list << connection;
    else
        list[place] = connection;
    return validate(connection);
}

Result<> writeStore(const QList<Connection>& list)
{
    QJsonArray entries;
    std::ranges::transform(list, std::back_inserter(entries), toJson);
    const auto contents = QJsonDocument({{"version", formatVersion}, {"connections", entries}}).toJson();
    // Never write what could not be read back.
    if (contents.size() > largestStore)
        return unusableStore(Tr::tr("It would be larger than 1 MiB."));
    return parseStore(contents).and_then([&](const auto&) { return replaceFile(path(), contents); });
}

Result<> update(const std::function<Result<>(QList<Connection>&)>& change)
{
    return changeInTurn(path(), [&] {
        auto list = all();
        return list.and_then(change).and_then([&] { return writeStore(*list); });
    });
}

} // namespace

QString path()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lockscope/connections.json";
}

Result<QList<Connection>> all()
{
    if (!QFile::exists(path()))
        return QList<Connection>();
    const auto text = readFile(path(), largestStore).and_then(decodedText);
    return text ? parseStore(text->toUtf8()) : unusableStore(text.error().message);
}

Result<Connection> find(const QString& label)
{
    return all().and_then([&](const QList<Connection>& list) -> Result<Connection> {
        if (const auto index = indexIn(list, label); index >= 0)
            return list[index];
        return noSuchConnection(list, label);
    });
}

Result<> put(const Connection& connection, const QString& replaced)
{
    return update([&](QList<Connection>& list) { return putInto(list, connection, replaced); });
}

Result<> checkPut(const Connection& connection, const QString& replaced)
{
    return all().and_then([&](QList<Connection> list) { return putInto(list, connection, replaced); });
}

Result<> erase(const QString& label)
{
    return update([&](QList<Connection>& list) -> Result<> {
        const auto index = indexIn(list, label);
        if (index < 0)
            return noSuchConnection(list, label);
        list.removeAt(index);
        return {};
    });
}

QJsonObject toJson(const Connection& connection)
{
    const auto& server = connection.server;
    const auto tls = server.tls.value_or(redis::Tls());
    QJsonObject entry{{"name", connection.label},
                      {"colour", nameOf(connection.colour, colourNames)},
                      {"read_only", connection.isLocked},
                      {"url", server.urlWithoutPassword()},
                      {"password_from", nameOf(connection.passwordSource, passwordSourceNames)},
                      {"sentinel_user", QString::fromUtf8(server.sentinel.value_or(redis::Sentinel()).user)},
                      {"sentinel_password_from", nameOf(connection.sentinelPasswordSource, passwordSourceNames)},
                      {"cacert", tls.caFile},
                      {"cert", tls.certificateFile},
                      {"key", tls.keyFile},
                      {"sni", tls.serverName},
                      {"socks", server.proxy && !connection.tunnel ? server.proxy->label() : QString()},
                      {"ssh", connection.sshHost}};
    // These only where they are needed, since an older version refuses a key that it does not know.
    if (connection.hasNameMapper)
        entry["name_mapper"] = true;
    if (!server.addressMap.empty())
        entry["map"] = QJsonArray::fromStringList(addressMappingsOf(server));
    if (!tls.pin.isEmpty())
        entry["pin"] = tls.pin;
    if (!server.passwordCommand.isEmpty())
        entry["password_command"] = server.passwordCommand;
    return entry;
}

} // namespace lockscope::connections::store
