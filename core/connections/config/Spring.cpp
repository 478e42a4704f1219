#include "lockscope/connections/config/Readers.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

/// `config` named a file before Redisson 3.13.5.
Found readStarter(Files& files, const Settings& settings, const QString& prefix)
{
    static const QRegularExpression resourcePrefix(R"(\A(classpath\*?|file):)");
    for (const auto& key : {prefix + "config", prefix + "file"}) {
        const auto* setting = settings.find(key);
        if (setting == nullptr || setting->value.trimmed().isEmpty())
            continue;
        if (key.endsWith("file") || !setting->value.contains("Config")
            || resourcePrefix.match(setting->value).hasMatch())
            return readRedissonFileAt(files, settings, key);

        auto found = parseYaml(setting->value).and_then([&](const QList<Settings>& documents) {
            const auto text = documents.value(0);
            return readRedisson(text, {}, Values(text, Values::Dialect::Spring, settings));
        });
        if (!found)
            return setting->refuse(Tr::tr("In its text: %1").arg(found.error().message));
        if (!*found)
            return setting->refuse(Tr::tr("There is no block such as singleServerConfig in its text."));
        if (!setting->variable.isEmpty())
            (*found)->sources.variables << setting->variable;
        return found;
    }
    return std::nullopt;
}

constexpr auto currentPrefix = "spring.data.redis.";

/// Boot 3.5 began to take the database from the URL, and to ignore `database` beside one.
int databaseBesideUrl(Values& values, const QString& prefix, int inUrl, QStringList& notes)
{
    const auto own = values.number(prefix + "database", 0, INT_MAX);
    const bool isBoot2 = prefix != currentPrefix;
    if (isBoot2 && inUrl == 0)
        return own.value_or(0);
    if (!isBoot2 && !own && inUrl != 0) {
        notes << Tr::tr("The database is the URL's, as from Spring Boot 3.5 on. Earlier versions use database 0.");
    } else if (own.value_or(0) != inUrl) {
        values.refuse(prefix + "url", Tr::tr("It means database %1 from Spring Boot 3.5 on, but earlier versions use "
                                             "%2database, which is %3. Make the two the same, or give the server "
                                             "with --url.")
                                          .arg(inUrl)
                                          .arg(prefix)
                                          .arg(own.value_or(0)));
    }
    return inUrl;
}

/// With a URL, Spring takes the login from it alone.
Imported readSpringLogin(const Settings& settings, Values& values, const QString& prefix)
{
    Imported imported;
    auto& server = imported.server;
    if (values.text(prefix + "url").isEmpty()) {
        server.database = values.number(prefix + "database", 0, INT_MAX).value_or(0);
        server.user = values.text(prefix + "username").toUtf8();
        server.password = values.password(prefix + "password", imported.missingPassword);
        return imported;
    }
    server = values.addresses(prefix + "url");
    if (server.sentinel || !server.alternates.empty())
        values.refuse(prefix + "url", Tr::tr("Spring takes the address of one server here."));
    server.database = databaseBesideUrl(values, prefix, server.database, imported.notes);
    if (const auto* own = settings.find(prefix + "password"); own && !own->value.isEmpty() && server.password.isEmpty())
        imported.notes << Tr::tr("Spring ignores %1password beside a URL, so no password is imported.").arg(prefix);
    return imported;
}

/// The key that lists the nodes, in Spring's order of preference. Empty for a single server.
QString springNodesKey(Values& values, const QString& prefix)
{
    if (!values.text(prefix + "sentinel.master").isEmpty())
        return "sentinel.nodes";
    for (const auto* key : {"sentinel.nodes", "cluster.nodes", "masterreplica.nodes"}) {
        if (!values.list(prefix + key).isEmpty())
            return key;
    }
    return {};
}

void readSpringNodes(Values& values, const QString& prefix, const QString& key, Imported& imported)
{
    auto& server = imported.server;
    const auto nodes = values.addresses(prefix + key);
    server.host = nodes.host;
    server.port = nodes.port;
    server.alternates = nodes.alternates;
    if (nodes.tls)
        server.tls = nodes.tls;
    if (key == "sentinel.nodes") {
        server.sentinel = {values.text(prefix + "sentinel.master").toUtf8(),
                           values.text(prefix + "sentinel.username").toUtf8(),
                           values.password(prefix + "sentinel.password", imported.missingSentinelPassword)};
        if (server.sentinel->master.isEmpty())
            values.refuse(prefix + "sentinel.master", Tr::tr("It is missing."));
        return;
    }
    if (key == "masterreplica.nodes" && prefix != currentPrefix)
        values.refuse(prefix + key, Tr::tr("Spring reads this only under spring.data.redis. Move it there."));
    if (std::exchange(server.database, 0) != 0)
        imported.notes << Tr::tr("Spring ignores the database beside %1, so database 0 is used.").arg(prefix + key);
}

Found readSpringKeys(const Settings& settings, const QString& prefix)
{
    const std::array keys{"host",     "port", "url",      "database", "username",
                          "password", "ssl",  "sentinel", "cluster",  "masterreplica"};
    if (std::ranges::none_of(keys, [&](const char* key) { return settings.hasSection(prefix + key); }))
        return std::nullopt;

    Values values(settings);
    auto imported = readSpringLogin(settings, values, prefix);
    if (const auto key = springNodesKey(values, prefix); !key.isEmpty())
        readSpringNodes(values, prefix, key, imported);
    else if (values.text(prefix + "url").isEmpty())
        readHostAndPort(settings, values, prefix + "host", prefix + "port", imported);

    readSpringClient(values, prefix, imported);

    const auto bundle = values.text(prefix + "ssl.bundle");
    if (values.flag(prefix + "ssl") || values.flag(prefix + "ssl.enabled", !bundle.isEmpty()))
        imported.server.tls.emplace();
    if (imported.server.tls && !bundle.isEmpty()) {
        imported.notes << Tr::tr("Its SSL bundle is not read. If it has a private CA or a client certificate, give "
                                 "them as PEM files (--cacert, --cert, --key).");
    }
    return values.finish(imported);
}

Found readEitherBoot(const Settings& settings)
{
    auto current = readSpringKeys(settings, currentPrefix);
    auto former = readSpringKeys(settings, "spring.redis.");
    if (!current || (former && !*former))
        return current;
    if (!former || !*current || agree(current, former))
        return former;
    return fail(ErrorCode::InvalidInput, Tr::tr("spring.data.redis (Boot 3) and spring.redis (Boot 2) disagree. Keep "
                                                "the one that is in use, in the files and in the environment."));
}

} // namespace

Found readSpring(Files& files, const Settings& settings)
{
    if (auto starter = readStarter(files, settings, "spring.redis.redisson."); !starter || *starter)
        return starter;

    // The starter reads none of these, so only the application's own code can say whether they count.
    auto found = readEitherBoot(settings);
    for (const auto& custom : {readStarter(files, settings, "spring.data.redis.redisson."),
                               readRedisson(settings, "redisson.", Values(settings)),
                               readRedisson(settings, {}, Values(settings, Values::Dialect::Shell))}) {
        if (!found || (custom && !*custom))
            continue;
        if (custom && *found && (*found)->server.label() != (*custom)->server.label()) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("It names %1, and also %2 in Redisson settings that Redisson's starter does not read. "
                               "Move those to spring.redis.redisson, or give the server with --url.")
                            .arg((*found)->server.label(), (*custom)->server.label()));
        }
        found = custom;
    }
    return found;
}

} // namespace lockscope::connections::config
