#pragma once

#include "common/Arguments.h"
#include "lockscope/connections/ConfigFile.h"
#include "lockscope/connections/Connection.h"

namespace lockscope::app {

/// The options that choose a server, which are the same in both programs.
class ServerOptions {
public:
    /// Adds them to `parser`, which writes to this object when it parses.
    explicit ServerOptions(CLI::App& parser);
    ~ServerOptions() = default;
    Q_DISABLE_COPY_MOVE(ServerOptions)

    /// Whether the user gave any of them. A profile alone says nothing about a server.
    [[nodiscard]] bool isGiven() const { return m_group->count_all() > m_group->count("--spring-profile"); }

    /// The chosen connection, or else 127.0.0.1:6379, with no tunnel open and nothing from the keychain yet.
    /// `REDISCLI_AUTH` is the password if there is no other. `advise` is told what to know about an imported file.
    [[nodiscard]] Result<connections::Connection> connection(const std::function<void(const QString&)>& advise) const;

    /// The profiles of `--config`, unless one is chosen.
    [[nodiscard]] QStringList profilesToChooseFrom() const;
    [[nodiscard]] const QString& profile() const { return m_profile; }
    void chooseProfile(const QString& profile) { m_profile = profile; }

private:
    [[nodiscard]] Result<> readBase(connections::Connection& connection, connections::Imported& imported) const;
    [[nodiscard]] Result<> addTo(connections::Connection& connection) const;

    CLI::App* m_group;
    QString m_url;
    QString m_config;
    QString m_profile;
    QString m_saved;
    QString m_sentinelUser;
    QString m_sentinelPassword;
    QString m_passwordCommand;
    std::vector<std::string> m_mappings;
    redis::Tls m_tls;
    std::optional<redis::Endpoint> m_socks;
    QString m_sshHost;
};

/// `REDISCLI_AUTH`
[[nodiscard]] QByteArray passwordFromEnvironment();

} // namespace lockscope::app
