#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Stack.h"

namespace lockscope::connections::config {

namespace {

QStringList micronautSuffixes()
{
    return {".yaml", ".yml", ".properties", ".json", ".toml", ".groovy"};
}

/// Micronaut promises no order among the formats of one name, so a key that they disagree on cannot be used.
Result<> layMicronautFiles(Files& files, const QString& base, Stack& stack)
{
    Settings all;
    for (const auto& path : files.existing(base, micronautSuffixes())) {
        const auto source = files.readMerged(path);
        if (!source)
            return fail(source.error());
        const auto earlier = all;
        for (auto setting : source->all()) {
            if (const auto* other = earlier.find(setting.key);
                other && (other->value != setting.value || !other->flaw.isEmpty()))
                setting.flaw = Tr::tr("A file of the same name in another format has another value. Keep one.");
            all.set(setting);
        }
        stack.sources.files << files.nameOf(path);
    }
    stack.settings.overlay(all);
    return {};
}

} // namespace

Result<Stack> micronautStack(Files& files, const LaunchOptions& choice)
{
    const auto environment = environmentSettings();
    Values values(environment);
    auto profiles = choice.profiles.isEmpty() ? profilesUnder(values, "micronaut.environments") : choice.profiles;
    if (values.error())
        return fail(*values.error());
    if (profiles.isEmpty())
        profiles << "default";

    const auto base = files.folder().filePath(files.stem());
    Stack stack{.sources = {.profiles = profiles},
                .statedProfiles = profiles,
                .knownProfiles = QStringList{"default"} + files.profilesBeside(base, micronautSuffixes())};
    stack.knownProfiles.removeDuplicates();
    values.addSourcesTo(stack.sources);
    auto laid = layMicronautFiles(files, base, stack);
    for (const auto& profile : std::as_const(profiles)) {
        if (laid && profile != "default")
            laid = layMicronautFiles(files, base + '-' + profile, stack);
    }
    stack.settings.overlay(environment);
    const QStringList others{"micronaut.config.files", "micronaut.config.import", "micronaut.config-client",
                             "micronaut.application.json"};
    return laid.and_then([&] { return refuseOtherSources(stack.settings, others); })
        .and_then([&] { return refuseInBootstrap(files, others); })
        .map([&] { return stack; });
}

Found readMicronaut(Files& /*files*/, const Settings& settings)
{
    Values values(settings, Values::Dialect::Micronaut);
    if (auto found = readRedisson(settings, "redisson.", values); !found || *found)
        return found;

    Imported imported;
    auto& server = imported.server;
    const bool hasUri = settings.find("redis.uri") != nullptr;
    const bool hasUris = settings.find("redis.uris") != nullptr;
    if (hasUri && hasUris)
        return fail(ErrorCode::InvalidInput, Tr::tr("It has both %1 and %2. Keep one.").arg("redis.uri", "redis.uris"));
    if (hasUri || hasUris)
        server = values.addresses(hasUri ? "redis.uri" : "redis.uris");
    else if (settings.find("redis.host") != nullptr || settings.find("redis.port") != nullptr)
        readHostAndPort(settings, values, "redis.host", "redis.port", imported);
    else
        return std::nullopt;

    const auto database = values.number("redis.database", 0, INT_MAX).value_or(server.database);
    if ((hasUri || hasUris) && database != server.database)
        values.refuse("redis.database", Tr::tr("The URL names another database. Make the two the same."));
    server.database = database;
    if (server.password.isEmpty())
        server.password = values.password("redis.password", imported.missingPassword);
    if (values.flag("redis.ssl"))
        server.tls.emplace();
    return values.finish(imported);
}

} // namespace lockscope::connections::config
