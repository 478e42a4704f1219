#include "lockscope/connections/config/SpringLoader.h"

namespace lockscope::connections::config {

namespace {

constexpr auto activeKey = "spring.profiles.active";
constexpr auto includeKey = "spring.profiles.include";

Result<Settings> outsideSettings(const LaunchOptions& choice)
{
    auto settings = environmentSettings();
    if (const auto* json = settings.find("spring.application.json"); json && !json->value.isEmpty()) {
        const auto name = json->variable;
        const auto documents = parseYaml(json->value);
        if (!documents)
            return json->refuse(Tr::tr("It is not valid JSON."));
        for (auto setting : documents->value(0).all()) {
            setting.variable = name;
            settings.set(setting);
        }
    }
    if (!choice.profiles.isEmpty())
        settings.set({.key = activeKey, .value = choice.profiles.join(','), .isLiteral = true});
    return refuseOtherSources(settings, {"spring.config.location", "spring.config.additional-location",
                                         "spring.config.name", "spring.config.import"})
        .map([&] { return settings; });
}

Result<> checkBootstrap(Files& files, const LaunchOptions& choice)
{
    QStringList keys{"spring.cloud.config", "spring.cloud.nacos.config",     "spring.cloud.consul.config",
                     "spring.cloud.vault",  "spring.cloud.zookeeper.config", "spring.cloud.kubernetes.config",
                     "apollo.bootstrap"};
    if (files.stem() != "bootstrap") {
        keys << "spring.redis" << "spring.data.redis" << "spring.config.import" << includeKey;
        if (choice.profiles.isEmpty())
            keys << activeKey;
    } else if (!files.existing(files.folder().filePath("application"), {".yaml", ".yml", ".properties"}).isEmpty()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The application's main file next to it may override it. Name that file."));
    }
    return refuseInBootstrap(files, keys);
}

/// Empty if nothing says.
QString statedPlatform(Values& values, const LaunchOptions& choice)
{
    if (!choice.platform.isEmpty())
        return choice.platform;
    auto platform = values.text("spring.main.cloud-platform").toLower();
    if (platform.isEmpty() && !values.text("KUBERNETES_SERVICE_HOST").isEmpty()
        && !values.text("KUBERNETES_SERVICE_PORT").isEmpty())
        return "kubernetes";
    return platform;
}

/// A group's members follow it, and may be groups themselves.
void addWithMembers(QStringList& profiles, const QStringList& names, Values& values)
{
    for (const auto& name : names) {
        if (profiles.contains(name) || profiles.size() > mostProfiles)
            continue;
        profiles << name;
        addWithMembers(profiles, profilesUnder(values, "spring.profiles.group." + name), values);
    }
}

/// Unlike other lists, the includes of all sources count.
Result<QStringList> includedProfiles(const QList<Settings>& sources, const Settings& all, Stack& stack)
{
    QStringList included;
    for (const auto& source : sources) {
        Values values(source, Values::Dialect::Spring, all);
        included += profilesUnder(values, includeKey);
        if (values.error())
            return fail(*values.error());
        values.addSourcesTo(stack.sources);
    }
    return included;
}

/// Sets the stack's profiles, and says whether something named the active ones.
Result<bool> chooseProfiles(const Settings& outside, const SpringLoader::Loaded& loaded, const Settings& all,
                            Stack& stack)
{
    QList<Settings> sources{outside};
    std::ranges::transform(loaded.documents, std::back_inserter(sources), &SpringLoader::Document::settings);
    const auto included = includedProfiles(sources, all, stack);
    if (!included)
        return fail(included.error());

    Values values(all);
    auto stated = profilesUnder(values, activeKey);
    if (stated.isEmpty() && included->isEmpty())
        stated = profilesUnder(values, "spring.profiles.default");
    const bool isStated = !stated.isEmpty();
    if (!isStated && included->isEmpty())
        stated << "default";
    stack.statedProfiles = stated.isEmpty() ? *included : stated;
    addWithMembers(stack.sources.profiles, *included + stated, values);

    if (values.flag("spring.config.use-legacy-processing") && stack.sources.profiles.size() > 1) {
        values.refuse("spring.config.use-legacy-processing",
                      Tr::tr("It changes the order of the profiles. Give the server with --url."));
    }
    if (values.error())
        return fail(*values.error());
    if (stack.sources.profiles.size() > mostProfiles)
        return fail(ErrorCode::InvalidInput, Tr::tr("There are too many profiles."));
    values.addSourcesTo(stack.sources);
    return isStated;
}

void describeLoaded(const Files& files, const SpringLoader::Loaded& loaded, Stack& stack)
{
    const QString group = "spring.profiles.group";
    stack.knownProfiles = QStringList{"default"} + loaded.profilesInConditions + loaded.profilesWithFiles;
    for (const auto& document : loaded.documents) {
        stack.sources.files.prepend(files.nameOf(document.file));
        for (const auto& setting : document.settings.all()) {
            if (setting.key.startsWith(group))
                stack.knownProfiles << setting.key.mid(group.size() + 1).remove('[').remove(']');
            if (setting.key.startsWith("spring.profiles.") && !setting.value.contains('$')
                && !setting.value.contains('@'))
                stack.knownProfiles += profilesNamedIn(setting.value);
            stack.takesAnyProfile |= setting.value.contains("${spring.profiles.active");
        }
    }
    if (stack.sources.files.isEmpty())
        stack.sources.files << files.nameOf(files.named());
    stack.sources.variables += loaded.sources.variables;
    stack.sources.defaulted += loaded.sources.defaulted;
    stack.notes = loaded.notes;
    stack.knownProfiles.removeAll(QString());
    for (auto* names : {&stack.knownProfiles, &stack.sources.files, &stack.notes})
        names->removeDuplicates();
}

} // namespace

Result<Stack> springStack(Files& files, const LaunchOptions& choice)
{
    const auto outside = checkBootstrap(files, choice).and_then([&] { return outsideSettings(choice); });
    if (!outside)
        return fail(outside.error());
    SpringLoader loader(files, *outside);
    auto loaded = loader.load({});
    if (!loaded)
        return fail(loaded.error());

    const auto unconditional = loader.merged(loaded->documents);
    Values platformValues(unconditional);
    const auto platform = statedPlatform(platformValues, choice);
    SpringLoader::Activation activation{platform.isEmpty() ? "none" : platform};
    loaded = loader.load(activation);
    if (!loaded)
        return fail(loaded.error());

    Stack stack;
    const auto isStated = chooseProfiles(*outside, *loaded, loader.merged(loaded->documents), stack);
    if (!isStated)
        return fail(isStated.error());
    activation.profiles = stack.sources.profiles;
    loaded = loader.load(activation);
    if (!loaded)
        return fail(loaded.error());

    stack.settings = loader.merged(loaded->documents);
    describeLoaded(files, *loaded, stack);
    if (!*isStated)
        stack.rivalProfiles = loaded->profilesInConditions;
    if (!loaded->platforms.isEmpty())
        platformValues.addSourcesTo(stack.sources);
    if (platform.isEmpty()) {
        stack.rivalPlatforms = loaded->platforms;
        stack.rivalPlatforms.removeDuplicates();
        stack.rivalPlatforms.removeAll("none");
    }
    return stack;
}

} // namespace lockscope::connections::config
