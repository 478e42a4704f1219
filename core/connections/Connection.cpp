#include "lockscope/connections/Connection.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lockscope::connections {

Result<redis::Server> serverFor(const Connection& connection, redis::Access access)
{
    if (access == redis::Access::ReadOnly || !connection.isReadOnly() || connection.overridesReadOnly)
        return connection.server;
    if (!connection.isLocked) {
        return fail(ErrorCode::ReadOnlyClient, Tr::tr("%1 is the server of “%2”, which is saved as read-only.")
                                                   .arg(connection.server.label(), connection.lockedBy));
    }
    return fail(ErrorCode::ReadOnlyClient,
                Tr::tr("The connection “%1” is locked to read-only.")
                    .arg(connection.label.isEmpty() ? connection.server.label() : connection.label));
}

QString routeOf(const Connection& connection)
{
    const auto& proxy = connection.server.proxy;
    return connection.sshHost.isEmpty() && proxy ? proxy->label() : connection.sshHost.section(u'@', -1);
}

Result<> validate(const Connection& connection)
{
    static const QRegularExpression label(R"(\A[^\p{Cc}\p{Zl}\p{Zp}]{0,60}\z)");
    // ssh would take a leading dash for an option, and hands both words to a shell if a ProxyCommand is configured.
    static const QRegularExpression destination(R"(\A(ssh://)?(\w[\w.+@-]*@)?[\w:\[][\w.:\]-]*\z)");
    const auto refuse = [](const QString& message) { return fail(ErrorCode::InvalidInput, message); };

    if (!label.match(connection.label).hasMatch())
        return refuse(Tr::tr("A label is one line of at most 60 characters."));
    const auto tls = connection.server.tls.value_or(redis::Tls());
    if (std::ranges::any_of(std::array{connection.label, tls.caFile, tls.certificateFile, tls.keyFile, tls.serverName},
                            redis::hasUrlWithPassword))
        return refuse(Tr::tr("A URL with a password was given as the label or as a TLS setting."));
    if (connection.server.endpoint().isUnixSocket() && (connection.server.proxy || !connection.sshHost.isEmpty()))
        return refuse(Tr::tr("A Unix socket cannot be reached through a SOCKS proxy or an SSH host."));
    if (!connection.sshHost.isEmpty() && !destination.match(connection.sshHost).hasMatch())
        return refuse(Tr::tr("The SSH host must look like [user@]host or ssh://[user@]host:port."));
    if (!connection.sshHost.isEmpty() && connection.server.proxy && !connection.tunnel)
        return refuse(Tr::tr("Choose either a SOCKS proxy or an SSH host."));
    if (tls.certificateFile.isEmpty() && !tls.keyFile.isEmpty())
        return refuse(Tr::tr("A client key needs its certificate."));
    return {};
}

Result<> addAddressMappings(redis::Server& server, const QStringList& mappings)
{
    std::vector<redis::AddressMapping> added;
    for (const auto& text : mappings) {
        const auto mapping = redis::AddressMapping::parse(text);
        if (!mapping)
            return fail(mapping.error());
        if (std::ranges::count(added, mapping->announced, &redis::AddressMapping::announced) > 0)
            return fail(ErrorCode::InvalidInput, Tr::tr("%1 is mapped twice.").arg(mapping->announced.label()));
        std::erase_if(server.addressMap, [&](const auto& other) { return other.announced == mapping->announced; });
        added.push_back(*mapping);
    }
    server.addressMap.insert(server.addressMap.begin(), added.begin(), added.end());
    return {};
}

QStringList addressMappingsOf(const redis::Server& server)
{
    QStringList mappings;
    std::ranges::transform(server.addressMap, std::back_inserter(mappings), &redis::AddressMapping::label);
    return mappings;
}

Result<> addTlsSettings(redis::Server& server, const redis::Tls& settings)
{
    if (settings == redis::Tls())
        return {};
    if (!server.tls) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("TLS settings were given, but %1 would be reached in clear text. Write rediss:// for TLS.")
                        .arg(server.label()));
    }
    for (const auto file : {&redis::Tls::caFile, &redis::Tls::certificateFile, &redis::Tls::keyFile}) {
        if (!(settings.*file).isEmpty())
            *server.tls.*file = QFileInfo(settings.*file).absoluteFilePath();
    }
    if (!settings.serverName.isEmpty())
        server.tls->serverName = settings.serverName;
    if (!settings.pin.isEmpty())
        server.tls->pin = settings.pin;
    return settings.pinnedDigests().map([](const auto&) {});
}

} // namespace lockscope::connections
