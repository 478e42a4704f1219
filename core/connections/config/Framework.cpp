#include "lockscope/connections/config/Framework.h"

namespace lockscope::connections::config {

namespace {

constexpr Framework springFramework{springStack, readSpring, "spring.data.redis, spring.redis, singleServerConfig"};
constexpr Framework quarkusFramework{quarkusStack, readQuarkus, "quarkus.redisson, quarkus.redis.hosts"};
constexpr Framework micronautFramework{micronautStack, readMicronaut, "redisson, redis.uri, redis.uris, redis.host"};
constexpr Framework dotenvFramework{dotenvStack, readDotenv, "REDIS_URL, REDIS_HOST"};
constexpr Framework redissonFramework{
    [](Files& /*files*/, const Choice& /*choice*/) -> Result<Stack> { return Stack(); },
    [](Files& files, const Settings& /*settings*/) { return readRedissonFile(files, files.named()); },
    "singleServerConfig"};

bool hasQuarkusKeys(const Settings& settings)
{
    return std::ranges::any_of(settings.all(), [](const Setting& setting) {
        return setting.key.startsWith("quarkus.") || (setting.key.startsWith('%') && setting.key.contains(".quarkus."));
    });
}

} // namespace

Result<Framework> frameworkOf(Files& files)
{
    auto settings = files.readMerged(files.named());
    if (!settings)
        return fail(settings.error());
    if (isDotenv(files.named()))
        return dotenvFramework;
    if (hasRedissonBlock(*settings, {}) && !settings->hasSection("spring"))
        return redissonFramework;

    for (const auto& path : files.existing(files.folder().filePath(files.stem()), {".yaml", ".yml", ".properties"}))
        settings->overlay(files.readMerged(path).value_or(Settings()));
    if (settings->hasSection("spring.data.redis") || settings->hasSection("spring.redis"))
        return springFramework;
    if (hasQuarkusKeys(*settings))
        return quarkusFramework;
    const bool hasMicronautKeys = settings->hasSection("redis.uri") || settings->hasSection("redis.uris")
                               || hasRedissonBlock(*settings, "redisson.");
    if (settings->hasSection("micronaut") || (hasMicronautKeys && !settings->hasSection("spring")))
        return micronautFramework;
    return springFramework;
}

} // namespace lockscope::connections::config
