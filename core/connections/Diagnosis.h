#pragma once

#include "lockscope/connections/SshTunnel.h"

namespace lockscope::connections {

/// In the order in which they are taken.
enum class DiagnosisStep { Proxy, Name, Tcp, Socket, Tls, Login, Rights };

inline constexpr Names<DiagnosisStep, 7> stepNames{{{DiagnosisStep::Proxy, "proxy"},
                                                    {DiagnosisStep::Name, "name"},
                                                    {DiagnosisStep::Tcp, "tcp"},
                                                    {DiagnosisStep::Socket, "socket"},
                                                    {DiagnosisStep::Tls, "tls"},
                                                    {DiagnosisStep::Login, "login"},
                                                    {DiagnosisStep::Rights, "rights"}}};

[[nodiscard]] QString titleOf(DiagnosisStep step);

struct Diagnosis {
    /// Those that this connection has. All before the failed one were passed.
    QList<DiagnosisStep> steps;
    std::optional<DiagnosisStep> failedStep;
    /// Why it failed, or what was found.
    QString message;
    /// It works, but something cannot be shown.
    bool isLimited = false;
};

/// Tries a connection that has its passwords, on every primary. It only reads.
[[nodiscard]] Task<Diagnosis> diagnose(Connection connection, SshListener listener, std::stop_token stop);

} // namespace lockscope::connections
