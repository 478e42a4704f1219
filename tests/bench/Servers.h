#pragma once

#include "bench/Network.h"
#include "support/TestDeployment.h"
#include "support/TestServer.h"

namespace lockscope::bench {

/// The sandboxes that the sides work on, and what they say about their own load.
class Servers {
public:
    explicit Servers(Duration addedRoundTrip);

    [[nodiscard]] Network& network() { return m_network; }
    /// Through the network. The benchmark's own commands go straight to the servers.
    [[nodiscard]] QByteArray urls(int count);
    [[nodiscard]] QString version();

    /// Empties them. The cluster exists only while it is wanted, and then stands in for the first server.
    void prepare(bool wantsCluster);
    void resetStatistics();
    [[nodiscard]] Duration cpuTime();
    [[nodiscard]] ScriptTimes scriptTimes();
    [[nodiscard]] qint64 keyCount();
    [[nodiscard]] double renewals();

    [[nodiscard]] Result<ServerLimit> measureLimit(Duration length);

private:
    template <typename... Values>
    redis::Reply callFirst(const char* name, const Values&... values)
    {
        return m_cluster ? m_cluster->callOn(*m_cluster->nodes().front(), name, values...)
                         : m_nodes.front().call(name, values...);
    }
    /// A figure of the first server's INFO, such as `calls` on the line `cmdstat_pexpire`, or 0.
    double statistic(const char* section, const QString& line, const QString& field);
    void announceRoutedPorts();
    Result<double> minimalPairsPerSecond(int connections, int pipeline, Duration length);

    std::array<testing::TestServer, redLockNodes> m_nodes;
    std::optional<testing::TestDeployment> m_cluster;
    Network m_network;
};

/// All threads of a process together.
[[nodiscard]] Duration cpuTimeOf(qint64 processId);
[[nodiscard]] double residentMebibytesOf(qint64 processId);

} // namespace lockscope::bench
