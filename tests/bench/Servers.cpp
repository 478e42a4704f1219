#include "bench/Servers.h"

#include "lua/minimalLock.h"

#include <QFile>
#include <QRegularExpression>

#include <span>

namespace lockscope::bench {

namespace {

QString captured(const QByteArray& text, const QString& pattern)
{
    return QRegularExpression(pattern).match(QString::fromUtf8(text)).captured(1);
}

} // namespace

Servers::Servers(Duration addedRoundTrip)
    : m_network(addedRoundTrip, m_nodes.front().server())
{
}

QByteArray Servers::urls(int count)
{
    if (m_cluster)
        return m_network.route(m_cluster->nodes().front()->server()).urlWithPassword().toUtf8();
    QByteArrayList list;
    for (const auto& node : std::span(m_nodes).first(count))
        list << m_network.route(node.server()).urlWithPassword().toUtf8();
    return list.join(',');
}

QString Servers::version()
{
    return captured(m_nodes.front().call("INFO", "server").bytes, R"(redis_version:(\S+))");
}

void Servers::prepare(bool wantsCluster)
{
    m_cluster.reset();
    if (wantsCluster)
        m_cluster.emplace(Deployment::Options{.kind = Deployment::Kind::Cluster});
    if (wantsCluster && m_network.added() > 0ms)
        announceRoutedPorts();
    callFirst("CONFIG", "SET", "latency-tracking-info-percentiles", "99 100");
    for (auto& node : m_nodes)
        node.call("FLUSHALL");
}

// Clients learn the nodes' ports from the cluster, and would otherwise go round the proxy.
void Servers::announceRoutedPorts()
{
    QByteArrayList addresses;
    for (const auto& node : m_cluster->nodes()) {
        const auto port = m_network.route(node->server()).port;
        m_cluster->callOn(*node, "CONFIG", "SET", "cluster-announce-port", port);
        addresses << ':' + QByteArray::number(port) + '@';
    }
    const auto knowsThemAll = [&](const auto& node) {
        const auto known = m_cluster->callOn(*node, "CLUSTER", "NODES").bytes;
        return std::ranges::all_of(addresses, [&](const QByteArray& address) { return known.contains(address); });
    };
    for (const auto limit = now() + 30s; !std::ranges::all_of(m_cluster->nodes(), knowsThemAll);) {
        if (now() > limit)
            qFatal("The cluster does not announce the ports of the delaying proxy.");
        testing::letPass(50ms);
    }
}

void Servers::resetStatistics()
{
    callFirst("CONFIG", "RESETSTAT");
}

Duration Servers::cpuTime()
{
    Duration sum{};
    for (auto& node : m_nodes)
        sum += cpuTimeOf(node.sandbox().processId());
    if (m_cluster) {
        for (const auto& node : m_cluster->nodes())
            sum += cpuTimeOf(node->processId());
    }
    return sum;
}

double Servers::statistic(const char* section, const QString& line, const QString& field)
{
    return captured(callFirst("INFO", section).bytes, line + R"(:.*?\b)" + field + "=([0-9.]+)").toDouble();
}

ScriptTimes Servers::scriptTimes()
{
    const auto microseconds = [this](const char* section, const char* line, const char* field) {
        return fromSeconds(statistic(section, line, field) / 1e6);
    };
    return {.mean = microseconds("commandstats", "cmdstat_evalsha", "usec_per_call"),
            .p99 = microseconds("latencystats", "usec_evalsha", "p99"),
            .longest = microseconds("latencystats", "usec_evalsha", "p100")};
}

qint64 Servers::keyCount()
{
    // Unlike DBSIZE, this leaves out what has expired and is not yet evicted.
    return std::ssize(m_nodes.front().call("KEYS", "*").elements);
}

double Servers::renewals()
{
    return statistic("commandstats", "cmdstat_pexpire", "calls");
}

Result<ServerLimit> Servers::measureLimit(Duration length)
{
    const auto lone = minimalPairsPerSecond(1, 1, length);
    const auto pipelined = minimalPairsPerSecond(4, 64, length);
    if (!lone || !pipelined)
        return fail(lone ? pipelined.error() : lone.error());
    return ServerLimit{*lone, *pipelined};
}

Result<double> Servers::minimalPairsPerSecond(int connections, int pipeline, Duration length)
{
    auto& node = m_nodes.front();
    const auto hash = QString::fromLatin1(node.call("SCRIPT", "LOAD", lua::minimalLock).bytes);
    // redis-benchmark counts calls, not seconds, so a short run sizes the real one.
    double calls = 5000.0 * connections * connections;
    if (m_network.added() > 0ms)
        calls = std::min(calls, connections * pipeline * 0.5 / toSeconds(m_network.added()));
    double callsPerSecond = 0;
    for (int run = 0; run < 2; ++run) {
        const auto options = QString("--csv -h 127.0.0.1 -p %1 -a %2 -c %3 -P %4 -n %5 EVALSHA %6 1 own:0:0 "
                                     "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57 redisson_lock__channel:{own:0:0}")
                                 .arg(m_network.route(node.server()).port)
                                 .arg(QString::fromLatin1(node.server().password))
                                 .arg(connections)
                                 .arg(pipeline)
                                 .arg(qRound64(calls))
                                 .arg(hash);
        QProcess process;
        process.start("redis-benchmark", options.split(' '));
        process.waitForFinished(-1);
        callsPerSecond = captured(process.readAllStandardOutput(), R"re("EVALSHA[^"]*","([0-9.]+)")re").toDouble();
        if (callsPerSecond == 0)
            return fail(ErrorCode::Process, "redis-benchmark gave no rate. " + process.readAllStandardError());
        calls = std::max(callsPerSecond * toSeconds(length), 2.0 * connections * pipeline);
    }
    return callsPerSecond / 2;
}

Duration cpuTimeOf(qint64 processId)
{
    clockid_t scheduler{};
    timespec time{};
    if (::clock_getcpuclockid(static_cast<pid_t>(processId), &scheduler) == 0)
        ::clock_gettime(scheduler, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

double residentMebibytesOf(qint64 processId)
{
    QFile status(QString("/proc/%1/status").arg(processId));
    return status.open(QIODevice::ReadOnly) ? captured(status.readAll(), R"(VmRSS:\s*([0-9]+))").toDouble() / 1024 : 0;
}

} // namespace lockscope::bench
