#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Values.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

struct RedissonBlock {
    const char* name;
    const char* addresses;
};

constexpr std::array redissonBlocks{
    RedissonBlock{"singleServerConfig", "address"},
    RedissonBlock{"sentinelServersConfig", "sentinelAddresses"},
    RedissonBlock{"clusterServersConfig", "nodeAddresses"},
    RedissonBlock{"replicatedServersConfig", "nodeAddresses"},
    RedissonBlock{"masterSlaveServersConfig", "masterAddress"},
};

/// The class is a tag, a `class` key or the value. Config.toYAML() writes out the default one, which changes no name.
bool setsNameMapper(const Settings& settings, const QString& key)
{
    static const QRegularExpression defaultMapper(R"(\borg\.redisson\.(\w+\.)*DefaultNameMapper\z)");
    const auto* own = settings.find(key);
    const auto* named = settings.find(key + ".class");
    if (own == nullptr && named == nullptr)
        return settings.hasSection(key);
    const auto javaClass = named != nullptr ? named->value : own->tag + own->value;
    return !javaClass.isEmpty() && !defaultMapper.match(javaClass).hasMatch();
}

Imported readBlock(const Settings& settings, Values& values, const RedissonBlock& block)
{
    const auto inBlock = [&](const char* key) { return QString("%1.%2").arg(block.name, key); };
    // Redisson 4 moved these to the top level, and still reads them in the block.
    const auto inEither = [&](const char* key) {
        const auto* outer = settings.find(key);
        const auto* inner = settings.find(inBlock(key));
        if (!outer || outer->value.isEmpty())
            return inBlock(key);
        if (inner && !inner->value.isEmpty() && inner->value != outer->value)
            values.refuse(key, Tr::tr("It has another value on line %1.").arg(inner->line));
        return QString(key);
    };
    const auto isSet = [&](const char* key) {
        const auto* setting = settings.find(inEither(key));
        return setting && !setting->value.isEmpty();
    };

    Imported imported{.server = values.addresses(inBlock(block.addresses)),
                      .hasTrustStore = isSet("sslTruststore"),
                      .hasKeyStore = isSet("sslKeystore"),
                      .hasNameMapper =
                          setsNameMapper(settings, "nameMapper") || setsNameMapper(settings, inBlock("nameMapper"))};
    auto& server = imported.server;
    server.database = values.number(inBlock("database"), 0, INT_MAX).value_or(server.database);
    if (QByteArrayView(block.name).startsWith("sentinel")) {
        server.sentinel = {values.text(inBlock("masterName")).toUtf8(),
                           values.text(inBlock("sentinelUsername")).toUtf8(),
                           values.password(inBlock("sentinelPassword"), imported.missingSentinelPassword)};
        if (server.sentinel->master.isEmpty())
            values.refuse(inBlock("masterName"), Tr::tr("It is missing."));
    }
    if (server.user.isEmpty())
        server.user = values.text(inEither("username")).toUtf8();
    if (server.password.isEmpty())
        server.password = values.password(inEither("password"), imported.missingPassword);

    const auto verification = values.text(inEither("sslVerificationMode")).toUpper();
    if (server.tls
        && (verification == "NONE" || verification == "CA_ONLY"
            || !values.flag(inEither("sslEnableEndpointIdentification"), true))) {
        imported.notes << Tr::tr("It relaxes the check of the server's certificate, which lockscope never does. If the "
                                 "certificate is for another name, give that as the server name (--sni).");
    }
    return imported;
}

} // namespace

Result<std::optional<Imported>> readRedisson(const Settings& settings, const Settings& variables)
{
    std::vector<RedissonBlock> present;
    std::ranges::copy_if(redissonBlocks, std::back_inserter(present),
                         [&](const RedissonBlock& block) { return settings.hasSection(block.name); });
    if (present.empty())
        return std::nullopt;
    if (present.size() > 1) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("It has both %1 and %2. Keep one.").arg(present[0].name, present[1].name));
    }
    Values values(settings, Values::Dialect::Redisson, variables);
    auto imported = readBlock(settings, values, present.front());
    if (values.error())
        return fail(*values.error());
    return imported;
}

} // namespace lockscope::connections::config
