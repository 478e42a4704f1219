#pragma once

#include "lockscope/connections/SshTunnel.h"

namespace lockscope::connections {

/// In the order in which they are taken.
enum class Step { Proxy, Name, Tcp, Socket, Tls, Login, Rights };

inline constexpr Names<Step, 7> stepNames{{{Step::Proxy, "proxy"},
                                           {Step::Name, "name"},
                                           {Step::Tcp, "tcp"},
                                           {Step::Socket, "socket"},
                                           {Step::Tls, "tls"},
                                           {Step::Login, "login"},
                                           {Step::Rights, "rights"}}};

[[nodiscard]] QString titleOf(Step step);

struct Diagnosis {
    /// Those that this connection has. All before the failed one were passed.
    QList<Step> steps;
    std::optional<Step> failedStep;
    /// Why it failed, or what was found.
    QString message;
    /// It works, but something cannot be shown.
    bool isLimited = false;
};

/// Tries a connection that has its passwords, on every primary. It only reads.
[[nodiscard]] Task<Diagnosis> diagnose(Connection connection, SshListener listener, std::stop_token stop);

} // namespace lockscope::connections
