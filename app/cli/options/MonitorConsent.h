#pragma once

#include "cli/commands/Subcommand.h"
#include "lockscope/redis/Server.h"

namespace lockscope::cli {

/// `--yes`, and the question that it answers.
class MonitorConsent {
public:
    explicit MonitorConsent(CLI::App& parser);

    /// Refuses a server that is too busy, states the cost, and asks unless the server is a sandbox.
    /// After a yes, Ctrl-Z stops the subcommand, since a reader that sleeps would make the server buffer.
    [[nodiscard]] Task<Result<>> obtain(Context context, redis::Server server, QString listening) const;

private:
    bool m_isGiven = false;
};

} // namespace lockscope::cli
