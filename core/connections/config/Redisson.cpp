#include "lockscope/base/text/Escaping.h"
#include "lockscope/connections/config/Readers.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

struct RedissonBlock {
    const char* name;
    const char* addresses;
    bool discoversNodes = false;
};

constexpr std::array redissonBlocks{
    RedissonBlock{"singleServerConfig", "address"},
    RedissonBlock{"sentinelServersConfig", "sentinelAddresses", true},
    RedissonBlock{"clusterServersConfig", "nodeAddresses", true},
    RedissonBlock{"replicatedServersConfig", "nodeAddresses"},
    RedissonBlock{"masterSlaveServersConfig", "masterAddress"},
};

/// Config.toYAML() writes out the default one, which changes nothing.
bool setsMapper(const Settings& settings, const QString& key)
{
    static const QRegularExpression defaultMapper(R"(\borg\.redisson\.(\w+\.)*Default(Name|Nat)Mapper\z)");
    if (settings.find(key) == nullptr && settings.find(key + ".class") == nullptr)
        return settings.hasSection(key);
    const auto javaClass = javaClassAt(settings, key);
    return !javaClass.isEmpty() && !defaultMapper.match(javaClass).hasMatch();
}

void readAddressMap(const Settings& settings, Values& values, const QString& key, bool hasPorts, redis::Server& server)
{
    const auto entries = settings.entriesOf(key);
    if (entries.isEmpty() && settings.find(key) == nullptr)
        values.refuse(key, Tr::tr("It has no entries that can be read. Use --url with --map."));
    for (const auto [announced, setting] : entries.asKeyValueRange()) {
        const auto mapping = redis::AddressMapping::parse(announced + '=' + values.text(setting.key));
        if (mapping && (mapping->announced.port != 0) == hasPorts)
            server.addressMap.push_back(*mapping);
        else
            values.refuse(setting.key, hasPorts ? Tr::tr("It must map a host:port to a host:port.")
                                                : Tr::tr("It must map a host to a host."));
    }
}

/// Ignoring a mapper would lead to the addresses that the servers announce, which may be other machines here.
void readNatMapper(const Settings& settings, Values& values, const QString& prefix, bool discoversNodes,
                   redis::Server& server)
{
    static const QRegularExpression knownMapper(R"(\borg\.redisson\.(?:\w+\.)*Host(Port)?NatMapper\z)");
    const QString mapper = prefix + "natMapper";
    const QString olderMap = prefix + "natMap";
    const bool hasMapper = setsMapper(settings, mapper);
    if (!hasMapper && !setsMapper(settings, olderMap))
        return;
    const auto known = knownMapper.match(javaClassAt(settings, mapper));
    if (!discoversNodes)
        values.refuse(hasMapper ? mapper : olderMap,
                      Tr::tr("It is read only for a cluster or sentinels. Use --url with --map."));
    else if (!hasMapper)
        readAddressMap(settings, values, olderMap, true, server);
    else if (!known.hasMatch())
        values.refuse(mapper, Tr::tr("Only HostNatMapper and HostPortNatMapper can be read. Use --url with --map."));
    else if (known.capturedLength(1) > 0)
        readAddressMap(settings, values, mapper + ".hostsPortMap", true, server);
    else
        readAddressMap(settings, values, mapper + ".hostsMap", false, server);
}

Imported readBlock(const Settings& settings, Values& values, const QString& prefix, const RedissonBlock& block)
{
    const auto inBlock = [&](const char* key) { return QString("%1%2.%3").arg(prefix, block.name, key); };
    // Redisson 4 moved these to the top level, and still reads them in the block.
    const auto inEither = [&](const char* key) {
        const auto* outer = settings.find(prefix + key);
        const auto* inner = settings.find(inBlock(key));
        if (!outer || outer->value.isEmpty())
            return inBlock(key);
        if (inner && !inner->value.isEmpty() && inner->value != outer->value)
            values.refuse(prefix + key, Tr::tr("It has another value on line %1.").arg(inner->line));
        return QString(prefix + key);
    };
    const auto isSet = [&](const char* key) {
        const auto* setting = settings.find(inEither(key));
        return setting && !setting->value.isEmpty();
    };

    Imported imported{.server = values.addresses(inBlock(block.addresses)),
                      .hasTrustStore = isSet("sslTruststore"),
                      .hasKeyStore = isSet("sslKeystore"),
                      .hasNameMapper =
                          setsMapper(settings, prefix + "nameMapper") || setsMapper(settings, inBlock("nameMapper"))};
    auto& server = imported.server;
    server.database = values.number(inBlock("database"), 0, INT_MAX).value_or(server.database);
    for (const auto& place : {inBlock(""), prefix})
        readNatMapper(settings, values, place, block.discoversNodes, server);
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
    // Redisson turns a framework's keys into YAML, where this word is no value.
    for (auto* login : {&server.user, &server.password}) {
        if (!prefix.isEmpty() && *login == "null")
            login->clear();
    }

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

QString javaClassAt(const Settings& settings, const QString& key)
{
    if (const auto* named = settings.find(key + ".class"))
        return named->value;
    const auto* own = settings.find(key);
    return own != nullptr ? own->tag + own->value : QString();
}

bool hasRedissonBlock(const Settings& settings, const QString& prefix)
{
    return std::ranges::any_of(redissonBlocks,
                               [&](const auto& block) { return settings.hasSection(prefix + block.name); });
}

Found readRedisson(const Settings& settings, const QString& prefix, Values values)
{
    std::vector<RedissonBlock> present;
    std::ranges::copy_if(redissonBlocks, std::back_inserter(present),
                         [&](const RedissonBlock& block) { return settings.hasSection(prefix + block.name); });
    if (present.empty())
        return std::nullopt;
    if (present.size() > 1) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("It has both %1 and %2. Keep one.").arg(present[0].name, present[1].name));
    }
    auto imported = readBlock(settings, values, prefix, present.front());
    readRedissonClient(settings, values, prefix, present.front().name, imported);
    return values.finish(imported);
}

Found readRedissonFile(Files& files, const QString& path)
{
    const auto documents = files.read(path);
    if (!documents)
        return fail(documents.error());
    // Redisson fills in the placeholders itself, and does not see the application's settings.
    const auto variables = environmentSettings();
    const auto settings = documents->value(0);
    auto found = readRedisson(settings, {}, Values(settings, Values::Dialect::Shell, variables));
    if (found && !*found) {
        return fail(
            ErrorCode::InvalidInput,
            Tr::tr("There is no block such as singleServerConfig in “%1”.").arg(escaped(files.nameOf(path).toUtf8())));
    }
    if (found)
        (*found)->sources.files << files.nameOf(path);
    return found;
}

Found readRedissonFileAt(Files& files, const Settings& settings, const QString& key)
{
    Values values(settings);
    const auto location = values.text(key);
    const auto path = files.locate(location, files.classPath());
    if (!QFileInfo(path).isFile())
        values.refuse(key, missingFile(location));
    if (values.error())
        return fail(*values.error());
    return readRedissonFile(files, path).and_then([&](const auto& found) { return values.finish(*found); });
}

} // namespace lockscope::connections::config
