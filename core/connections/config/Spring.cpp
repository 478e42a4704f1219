#include "lockscope/base/Escaping.h"
#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Values.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

Result<std::optional<Imported>> readNested(const Result<QList<Settings>>& documents, const Settings& spring,
                                           const Setting& origin, const QString& place)
{
    auto found = documents.and_then([&](const auto& list) { return readRedisson(list.value(0), spring); });
    if (!found)
        return origin.refuse(Tr::tr("In %1: %2").arg(place, found.error().message));
    if (!*found)
        return origin.refuse(Tr::tr("There is no block such as singleServerConfig in %1.").arg(place));
    return found;
}

/// The starter's own keys, which win over Spring's. `config` named a file before Redisson 3.13.5.
Result<std::optional<Imported>> readStarter(const Settings& settings, const QDir& folder)
{
    static const QRegularExpression resourcePrefix(R"(\A(classpath\*?:/?|file:(//)?))");
    for (const QString key : {"spring.redis.redisson.config", "spring.redis.redisson.file",
                              "spring.data.redis.redisson.config", "spring.data.redis.redisson.file"}) {
        const auto* setting = settings.find(key);
        if (setting == nullptr || setting->value.trimmed().isEmpty())
            continue;
        if (key.endsWith("config") && setting->value.contains("Config")
            && !resourcePrefix.match(setting->value).hasMatch())
            return readNested(parseYaml(setting->value), settings, *setting, Tr::tr("its text"));

        Values values(settings, Values::Dialect::Spring, settings);
        const auto path = folder.filePath(values.text(key).remove(resourcePrefix));
        if (values.error())
            return fail(*values.error());
        // What is not a file's name may be settings, with a password among them.
        const bool isName = !path.contains('\n') && !path.contains(':');
        return readNested(readDocuments(path), settings, *setting,
                          isName ? Tr::tr("“%1”").arg(escaped(path.toUtf8())) : Tr::tr("the file that it names"));
    }
    return std::nullopt;
}

// lupdate would take a qualified return type for the context of the texts.
using redis::Server;

Server springAddress(Values& values, const QString& prefix)
{
    if (!values.text(prefix + "sentinel.master").isEmpty() || !values.list(prefix + "sentinel.nodes").isEmpty()) {
        auto server = values.addresses(prefix + "sentinel.nodes");
        server.sentinel = {values.text(prefix + "sentinel.master").toUtf8(),
                           values.text(prefix + "sentinel.username").toUtf8()};
        if (server.sentinel->master.isEmpty())
            values.refuse(prefix + "sentinel.master", Tr::tr("It is missing."));
        return server;
    }
    for (const auto& key : {prefix + "cluster.nodes", prefix + "url"}) {
        if (!values.list(key).isEmpty())
            return values.addresses(key);
    }

    const auto host = values.text(prefix + "host").remove('[').remove(']');
    const auto port = values.number(prefix + "port", 1, USHRT_MAX).value_or(redis::Server().port);
    const redis::Endpoint written{host.isEmpty() ? "localhost" : host, static_cast<quint16>(port)};
    if (!redis::Endpoint::parse(written.label()))
        values.refuse(prefix + "host", Tr::tr("It must be a host's name or address, and nothing more."));
    return {.host = written.host, .port = written.port};
}

Result<std::optional<Imported>> readSpringKeys(const Settings& settings, const QString& prefix)
{
    const std::array keys{"host", "port", "url", "database", "username", "password", "ssl", "sentinel", "cluster"};
    if (std::ranges::none_of(keys, [&](const char* key) { return settings.hasSection(prefix + key); }))
        return std::nullopt;

    Values values(settings, Values::Dialect::Spring, settings);
    Imported imported{.server = springAddress(values, prefix)};
    auto& server = imported.server;
    // Spring's cluster has only the first database, whatever this says.
    const bool isCluster = !server.sentinel && !values.list(prefix + "cluster.nodes").isEmpty();
    const auto database = isCluster ? 0 : values.number(prefix + "database", 0, INT_MAX).value_or(server.database);
    if (server.database != 0 && server.database != database)
        values.refuse(prefix + "database", Tr::tr("The URL names another database."));
    server.database = database;

    if (server.user.isEmpty())
        server.user = values.text(prefix + "username").toUtf8();
    if (server.password.isEmpty())
        server.password = values.password(prefix + "password", imported.missingPassword);
    if (server.sentinel)
        server.sentinel->password = values.password(prefix + "sentinel.password", imported.missingSentinelPassword);

    const auto bundle = values.text(prefix + "ssl.bundle");
    if (values.flag(prefix + "ssl") || values.flag(prefix + "ssl.enabled", !bundle.isEmpty()))
        server.tls.emplace();
    if (server.tls && !bundle.isEmpty()) {
        imported.notes << Tr::tr("Its SSL bundle is not read. If it has a private CA or a client certificate, give "
                                 "them as PEM files (--cacert, --cert, --key).");
    }
    if (values.error())
        return fail(*values.error());
    return imported;
}

} // namespace

Result<std::optional<Imported>> readSpring(const Settings& settings, const QDir& folder)
{
    if (auto starter = readStarter(settings, folder); !starter || *starter)
        return starter;

    auto current = readSpringKeys(settings, "spring.data.redis.");
    auto former = readSpringKeys(settings, "spring.redis.");
    if (!current || (former && !*former))
        return current;
    if (!former || !*current || current == former)
        return former;
    return fail(ErrorCode::InvalidInput,
                Tr::tr("spring.data.redis (Boot 3) and spring.redis (Boot 2) disagree. Keep the one that is in use."));
}

} // namespace lockscope::connections::config
