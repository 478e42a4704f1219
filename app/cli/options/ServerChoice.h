#pragma once

#include "cli/commands/Subcommand.h"
#include "common/ServerOptions.h"
#include "lockscope/connections/Passwords.h"
#include "lockscope/connections/SshTunnel.h"

namespace lockscope::cli {

/// The server options of a subcommand, and the way from them to a server that can be used.
class ServerChoice {
public:
    explicit ServerChoice(CLI::App& parser);

    /// Makes write access depend on all saved connections, not only the chosen one, and adds `--override-read-only`.
    void respectSavedLocks(CLI::App& parser);

    [[nodiscard]] bool isGiven() const { return m_options.isGiven(); }
    [[nodiscard]] const QString& springProfile() const { return m_options.profile(); }
    /// As the options describe it.
    [[nodiscard]] Result<connections::Connection> connection(Console& console) const;

    /// Gets the passwords and opens the tunnel, which stays open for as long as this lives.
    [[nodiscard]] Task<Result<redis::Server>> open(Context context, redis::Access access);
    /// The same for a caller that has already asked for connection().
    [[nodiscard]] Task<Result<redis::Server>> open(Context context, redis::Access access,
                                                   Result<connections::Connection> chosen);
    /// What open() has opened.
    [[nodiscard]] const connections::Connection& opened() const { return m_opened; }

private:
    [[nodiscard]] Result<redis::Server> grant(const connections::Connection& connection, redis::Access access) const;

    app::ServerOptions m_options;
    connections::Connection m_opened;
    bool m_respectsSavedLocks = false;
    bool m_overridesReadOnly = false;
};

/// Fills in what it lacks from the keychain, then `REDISCLI_AUTH`, then the terminal.
[[nodiscard]] Task<Result<connections::Connection>> withPasswords(Context context, connections::Connection connection);

/// Fails if there is no terminal.
[[nodiscard]] Task<Result<>> askForPassword(Context context, connections::Connection* connection,
                                            connections::Secret secret);

[[nodiscard]] connections::SshListener sayingOn(Console& console);

} // namespace lockscope::cli
