#pragma once

#include "bench/Results.h"
#include "support/TestServer.h"

namespace lockscope::bench {

/// The sandboxes that the sides work on, and what they say about their own load.
class Servers {
public:
    Servers();

    [[nodiscard]] QByteArray urls(int count) const;
    [[nodiscard]] QString version();

    void empty();
    void resetStatistics();
    [[nodiscard]] Duration cpuTime();
    [[nodiscard]] ScriptTimes scriptTimes();
    [[nodiscard]] qint64 keyCount();
    [[nodiscard]] double renewals();

    [[nodiscard]] Result<ServerLimit> measureLimit(Duration length);

private:
    /// A figure of the first server's INFO, such as `calls` on the line `cmdstat_pexpire`, or 0.
    double statistic(const char* section, const QString& line, const QString& field);
    Result<double> minimalPairsPerSecond(int connections, int pipeline, Duration length);

    std::array<testing::TestServer, redLockNodes> m_nodes;
};

/// All threads of a process together.
[[nodiscard]] Duration cpuTimeOf(qint64 processId);
[[nodiscard]] double residentMebibytesOf(qint64 processId);

} // namespace lockscope::bench
