#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Stack.h"

namespace lockscope::connections::config {

namespace {

/// A source's keys for the profiles, as `%prod.key` or `_PROD_KEY`, win over its own plain keys only.
Settings underQuarkusProfiles(const Settings& source, const QStringList& profiles, QStringList& known)
{
    QList<std::pair<QStringList, Setting>> keys;
    QList<Setting> variables;
    for (auto setting : source.all()) {
        if (setting.key.startsWith('_') && setting.key.contains("_QUARKUS_"))
            variables << setting;
        if (!setting.key.startsWith('%'))
            continue;
        const auto names = profilesNamedIn(setting.key.section('.', 0, 0).sliced(1));
        known += names;
        setting.key = setting.key.section('.', 1);
        keys.emplace_back(names, setting);
    }
    // A key for one profile wins over a key for several.
    std::ranges::sort(keys, std::greater(), [](const auto& entry) { return entry.first.size(); });

    auto settings = source;
    for (const auto& profile : profiles) {
        Settings own;
        for (const auto& [names, setting] : std::as_const(keys)) {
            if (names.contains(profile))
                own.set(setting);
        }
        settings.overlay(own);
        QList<Setting> ownVariables;
        for (auto variable : std::as_const(variables)) {
            if (!variable.key.startsWith('_' + profile.toUpper().replace('-', '_') + '_'))
                continue;
            variable.key.remove(0, profile.size() + 2);
            ownVariables << variable;
        }
        settings.overlay(Settings::ofVariables(ownVariables));
    }
    return settings;
}

/// The weakest first. A profile's file counts only next to a main file of the same format.
QStringList quarkusFiles(const Files& files, const QStringList& profiles, QStringList& known)
{
    const auto& root = files.classPath();
    auto paths = files.existing(root.filePath("META-INF/microprofile-config"), {".properties"});
    QStringList folders{root.path(), files.folder().path(), files.workingFolder().filePath("config")};
    folders.removeDuplicates();
    for (const auto& folder : std::as_const(folders)) {
        const auto base = QDir(folder).filePath(files.stem());
        for (const auto& main : files.existing(base, {".properties", ".yml", ".yaml"})) {
            const auto suffix = main.sliced(base.size());
            paths << main;
            known += files.profilesBeside(base, {suffix});
            for (const auto& profile : profiles)
                paths += files.existing(base + '-' + profile, {suffix});
        }
    }
    return paths + files.existing(files.workingFolder().filePath(".env"), {QString()});
}

Result<Stack> layQuarkusSources(Files& files, const QStringList& profiles)
{
    Stack stack{.sources = {.profiles = profiles}, .knownProfiles = {"prod"}};
    for (const auto& path : quarkusFiles(files, profiles, stack.knownProfiles)) {
        const auto source = files.readMerged(path);
        if (!source)
            return fail(source.error());
        stack.settings.overlay(underQuarkusProfiles(*source, profiles, stack.knownProfiles));
        stack.sources.files << files.nameOf(path);
    }
    stack.settings.overlay(underQuarkusProfiles(environmentSettings(), profiles, stack.knownProfiles));
    stack.knownProfiles.removeDuplicates();
    if (stack.knownProfiles.size() > mostProfiles)
        return fail(ErrorCode::InvalidInput, Tr::tr("There are too many profiles."));
    return stack;
}

Found readQuarkusClient(const Settings& settings)
{
    const QString prefix = "quarkus.redis.";
    Values values(settings);
    if (values.text(prefix + "hosts").isEmpty() && !values.error()) {
        return refuseOtherSources(settings, {prefix + "hosts-provider-name"}).map([] {
            return std::optional<Imported>();
        });
    }
    Imported imported{.server = values.addresses(prefix + "hosts")};
    auto& server = imported.server;
    if (server.user.isEmpty())
        server.user = values.text(prefix + "username").toUtf8();
    if (server.password.isEmpty())
        server.password = values.password(prefix + "password", imported.missingPassword);
    if (values.text(prefix + "client-type").toLower() == "sentinel") {
        const auto master = values.text(prefix + "master-name");
        server.sentinel = {master.isEmpty() ? "mymaster" : master.toUtf8()};
    }
    if (values.flag(prefix + "tls.enabled"))
        server.tls.emplace();
    return values.finish(imported);
}

} // namespace

Result<Stack> quarkusStack(Files& files, const LaunchOptions& choice)
{
    const auto plain = layQuarkusSources(files, {});
    if (!plain)
        return fail(plain.error());
    Values values(plain->settings);
    auto stated = choice.profiles.isEmpty() ? profilesUnder(values, "quarkus.profile") : choice.profiles;
    if (stated.isEmpty())
        stated << "prod";
    const auto profiles = profilesUnder(values, "quarkus.config.profile.parent") + stated;
    if (values.error())
        return fail(*values.error());

    auto stack = layQuarkusSources(files, profiles);
    if (!stack)
        return stack;
    Values later(stack->settings);
    for (const auto& parent : later.list("quarkus.config.profile.parent")) {
        if (!profiles.contains(parent)) {
            later.refuse(
                "quarkus.config.profile.parent",
                Tr::tr("A profile's own parent is not followed. Name both with --spring-profile, the parent first."));
            return fail(*later.error());
        }
    }
    stack->statedProfiles = stated;
    values.addSourcesTo(stack->sources);
    return refuseOtherSources(stack->settings, {"quarkus.config.locations", "smallrye.config.locations",
                                                "config_ordinal", "quarkus.kubernetes-config", "quarkus.consul-config",
                                                "quarkus.spring-cloud-config", "quarkus.vault.secret-config-kv-path"})
        .map([&] { return *stack; });
}

Found readQuarkus(Files& files, const Settings& settings)
{
    // Redisson prefers a file of its own to the keys, even one that nothing names.
    if (settings.find("quarkus.redisson.file") != nullptr)
        return readRedissonFileAt(files, settings, "quarkus.redisson.file");
    if (const auto path = files.classPath().filePath("redisson.yaml"); QFileInfo(path).isFile())
        return readRedissonFile(files, path);
    auto found = readRedisson(settings, "quarkus.redisson.", Values(settings));
    return !found || *found ? found : readQuarkusClient(settings);
}

} // namespace lockscope::connections::config
