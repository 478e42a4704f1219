#include "lockscope/connections/config/Framework.h"

namespace lockscope::connections::config {

namespace {

constexpr Framework springFramework{springStack, readSpring, "spring.data.redis, spring.redis, singleServerConfig"};
constexpr Framework quarkusFramework{quarkusStack, readQuarkus, "quarkus.redisson, quarkus.redis.hosts"};
constexpr Framework micronautFramework{micronautStack, readMicronaut, "redisson, redis.uri, redis.uris, redis.host"};
constexpr Framework dotenvFramework{dotenvStack, readDotenv, "REDIS_URL, REDIS_HOST"};
constexpr Framework redissonFramework{
    [](Files& /*files*/, const LaunchOptions& /*choice*/) -> Result<Stack> { return Stack(); },
    [](Files& files, const Settings& /*settings*/) { return readRedissonFile(files, files.named()); },
    "singleServerConfig"};

bool hasQuarkusKeys(const Settings& settings)
{
    return std::ranges::any_of(settings.all(), [](const Setting& setting) {
        return setting.key.startsWith("quarkus.") || (setting.key.startsWith('%') && setting.key.contains(".quarkus."));
    });
}

std::optional<Framework> frameworkByKeys(const Settings& settings)
{
    if (settings.hasSection("spring.data.redis") || settings.hasSection("spring.redis"))
        return springFramework;
    if (hasQuarkusKeys(settings))
        return quarkusFramework;
    if (settings.hasSection("micronaut"))
        return micronautFramework;
    if (settings.hasSection("spring"))
        return springFramework;
    if (settings.hasSection("redis.uri") || settings.hasSection("redis.uris")
        || hasRedissonBlock(settings, "redisson."))
        return micronautFramework;
    return std::nullopt;
}

} // namespace

Result<Framework> frameworkOf(Files& files)
{
    auto settings = files.readMerged(files.named());
    if (!settings)
        return fail(settings.error());
    if (isDotenv(files.named()))
        return dotenvFramework;
    if (hasRedissonBlock(*settings, {}) && !settings->hasSection("spring") && files.stem() != "application")
        return redissonFramework;

    const QStringList suffixes{".yaml", ".yml", ".properties"};
    const auto base = files.folder().filePath(files.stem());
    const auto addFiles = [&](const QString& name) {
        // A file that cannot be read is reported once it is known to count.
        for (const auto& path : files.existing(name, suffixes))
            settings->overlay(files.readMerged(path).value_or(Settings()));
    };
    addFiles(base);
    if (const auto framework = frameworkByKeys(*settings))
        return *framework;
    constexpr int mostSamples = 20;
    for (const auto& profile : files.profilesBeside(base, suffixes).mid(0, mostSamples))
        addFiles(base + '-' + profile);
    return frameworkByKeys(*settings).value_or(springFramework);
}

} // namespace lockscope::connections::config
