#include "common/ServerOptions.h"

#include "lockscope/connections/Store.h"

namespace lockscope::app {

namespace {

/// An unset shell variable must not silently select a default.
Result<QString> nonEmpty(const QByteArray& text)
{
    if (text.isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("It is empty."));
    return QString::fromUtf8(text);
}

Result<redis::Endpoint> readEndpoint(const QByteArray& text)
{
    return redis::Endpoint::parse(QString::fromUtf8(text));
}

Result<> checkPasswords(const redis::Server& server, const connections::Imported& imported)
{
    const auto refuse = [](const Error& cause, const QString& remedy) {
        return fail(cause.code, Tr::tr("The file's password is not known. %1 %2").arg(cause.message, remedy));
    };
    if (imported.missingPassword && server.password.isEmpty() && server.passwordCommand.isEmpty())
        return refuse(*imported.missingPassword, Tr::tr("REDISCLI_AUTH can give it instead."));
    if (imported.missingSentinelPassword && server.sentinel->password.isEmpty())
        return refuse(*imported.missingSentinelPassword, Tr::tr("--sentinel-password can give it instead."));
    return {};
}

} // namespace

ServerOptions::ServerOptions(CLI::App& parser)
    : m_group(parser.add_option_group(Tr::tr("Server").toStdString()))
{
    const auto add = [this](const char* name, const char* type, QString& target, const QString& help) {
        return addValue(*m_group, name, target, nonEmpty, help)->type_name(type);
    };
    auto* url =
        add("--url", "URL", m_url,
            Tr::tr("redis://[user:password@]host[:port][/db], rediss:// for TLS, "
                   "redis+sentinel://host:port,…/master, or unix:///path. REDISCLI_AUTH can hold the password."));
    auto* config =
        add("--config", "FILE", m_config, Tr::tr("A Redisson, Spring Boot, Quarkus, Micronaut or .env file"));
    add("--spring-profile", "NAME", m_profile, Tr::tr("The profile to read from it"))->needs(config);
    add("--connection", "NAME", m_saved, Tr::tr("A saved connection"))->excludes(url, config);
    config->excludes(url);
    add("--password-command", "COMMAND", m_passwordCommand,
        Tr::tr("Prints the password or token, and is run at each login"));
    add("--sentinel-user", "NAME", m_sentinelUser, Tr::tr("The sentinels' user, if it differs"));
    add("--sentinel-password", "TEXT", m_sentinelPassword, Tr::tr("The sentinels' password, if it differs"));
    add("--cacert", "FILE", m_tls.caFile, Tr::tr("The authorities to trust instead of the system's, as PEM"));
    add("--cert", "FILE", m_tls.certificateFile, Tr::tr("A client certificate, as PEM"));
    add("--key", "FILE", m_tls.keyFile, Tr::tr("Its private key, unless it is in the same file"));
    add("--sni", "NAME", m_tls.serverName, Tr::tr("The name to send and to verify, on every node"));
    add("--pin", "SHA256", m_tls.pin, Tr::tr("Trust the certificate with this fingerprint, and no other"));
    m_group->add_option("--map", m_mappings)
        ->description(Tr::tr("Where to reach a node that announces another address: host:port=host:port").toStdString())
        ->type_name("ANNOUNCED=REACHABLE")
        ->allow_extra_args(false);
    auto* socks = addValue(*m_group, "--socks", m_socks, readEndpoint, Tr::tr("Go through a SOCKS5 proxy"));
    socks->type_name("HOST:PORT");
    add("--ssh", "[USER@]HOST", m_sshHost, Tr::tr("Go through a bastion, with the system's ssh"))->excludes(socks);
}

Result<connections::Connection> ServerOptions::connection(const std::function<void(const QString&)>& advise) const
{
    connections::Connection connection;
    connections::Imported imported;
    const auto complete = readBase(connection, imported)
                              .and_then([&] { return addTo(connection); })
                              .and_then([&] { return checkPasswords(connection.server, imported); })
                              .and_then([&] { return validate(connection); });
    if (!complete)
        return fail(complete.error());
    imported.server = connection.server;
    if (!m_config.isEmpty())
        advise(imported.summary());
    std::ranges::for_each(imported.advice(), advise);
    return connection;
}

QStringList ServerOptions::profilesToChooseFrom() const
{
    return m_config.isEmpty() || !m_profile.isEmpty() ? QStringList() : connections::springProfilesOf(m_config);
}

Result<> ServerOptions::readBase(connections::Connection& connection, connections::Imported& imported) const
{
    if (!m_saved.isEmpty())
        return connections::store::find(m_saved).map([&](const auto& saved) { connection = saved; });
    if (!m_url.isEmpty())
        return redis::Server::fromUrl(m_url).map([&](const auto& server) { connection.server = server; });
    if (m_config.isEmpty())
        return {};
    return connections::importConfig(m_config, m_profile).map([&](const auto& found) {
        imported = found;
        connection.server = found.server;
        connection.hasNameMapper = found.hasNameMapper;
    });
}

Result<> ServerOptions::addTo(connections::Connection& connection) const
{
    auto& server = connection.server;
    if (!m_passwordCommand.isEmpty()) {
        server.passwordCommand = m_passwordCommand;
        server.password.clear();
        connection.passwordSource = connections::PasswordSource::None;
    }
    if (server.password.isEmpty() && server.passwordCommand.isEmpty()
        && connection.passwordSource != connections::PasswordSource::Keychain)
        server.password = passwordFromEnvironment();
    if (m_socks || !m_sshHost.isEmpty()) {
        server.proxy = m_socks;
        connection.sshHost = m_sshHost;
    }
    if (!server.sentinel && !(m_sentinelUser + m_sentinelPassword).isEmpty()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("A sentinel's user or password needs a URL such as redis+sentinel://host:26379/mymaster."));
    }
    if (!m_sentinelUser.isEmpty())
        server.sentinel->user = m_sentinelUser.toUtf8();
    if (!m_sentinelPassword.isEmpty())
        server.sentinel->password = m_sentinelPassword.toUtf8();
    QStringList mappings;
    std::ranges::transform(m_mappings, std::back_inserter(mappings), QString::fromStdString);
    return connections::addAddressMappings(server, mappings).and_then([&] {
        return connections::addTlsSettings(server, m_tls);
    });
}

QByteArray passwordFromEnvironment()
{
    return qgetenv("REDISCLI_AUTH");
}

} // namespace lockscope::app
