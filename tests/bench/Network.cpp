#include "bench/Network.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace lockscope::bench {

namespace {

Duration medianPing(const redis::Server& server)
{
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(server.host, server.port);
    const auto timed = [&](const QByteArray& command) {
        const auto start = now();
        socket.write(command + "\r\n");
        if (!socket.waitForReadyRead() || !socket.readAll().startsWith('+'))
            qFatal("The round trip could not be measured: %s", qPrintable(socket.errorString()));
        return now() - start;
    };
    timed("AUTH " + server.password);

    std::vector<Duration> samples;
    for (const auto end = now() + 200ms; now() < end || samples.size() < 5;)
        samples.push_back(timed("PING"));
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

} // namespace

Network::Network(Duration added, redis::Server reference)
    : m_added(added)
    , m_delay(added)
    , m_reference(std::move(reference))
{
    if (added == 0ms)
        return;
    m_proxy.emplace(m_delay);
    for (int round = 0; round < 3; ++round) {
        m_delay = std::clamp<Duration>(m_delay + added - measure().added(), 0ms, added);
        m_proxy->setDelay(m_delay);
    }
}

redis::Server Network::route(redis::Server server)
{
    if (!m_proxy)
        return server;
    if (!m_proxyPorts.contains(server.port))
        m_proxyPorts[server.port] = m_proxy->forward(server.port);
    server.port = m_proxyPorts[server.port];
    return server;
}

void Network::setDelayed(bool isDelayed)
{
    if (m_proxy)
        m_proxy->setDelay(isDelayed ? m_delay : 0ms);
}

RoundTrip Network::measure()
{
    return {.direct = medianPing(m_reference), .delayed = medianPing(route(m_reference))};
}

} // namespace lockscope::bench
