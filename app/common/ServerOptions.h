#pragma once

#include "common/Arguments.h"
#include "lockscope/redis/Server.h"

namespace lockscope::app {

/// The options that choose a server, which are the same in both programs.
class ServerOptions {
public:
    /// Adds them to `parser`, which writes to this object when it parses.
    explicit ServerOptions(CLI::App& parser);
    ~ServerOptions() = default;
    Q_DISABLE_COPY_MOVE(ServerOptions)

    /// Whether the user chose a server at all.
    [[nodiscard]] bool isGiven() const { return m_url.has_value(); }
    /// The chosen server, or else 127.0.0.1:6379. `REDISCLI_AUTH` is the password when the URL has none.
    [[nodiscard]] Result<redis::Server> server() const;

private:
    std::optional<std::string> m_url;
};

} // namespace lockscope::app
