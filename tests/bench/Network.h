#pragma once

#include "bench/Results.h"
#include "bench/proxy/DelayProxy.h"
#include "lockscope/redis/Server.h"

namespace lockscope::bench {

/// The way from the sides to the servers: loopback, with a round trip added if one is asked for.
class Network {
public:
    /// Calibrates against `reference`, so that the proxy's own cost is part of `added`. Zero means no proxy.
    Network(Duration added, redis::Server reference);

    [[nodiscard]] Duration added() const { return m_added; }
    /// The address at which the sides reach a server.
    [[nodiscard]] redis::Server route(redis::Server server);
    /// Connections stay open either way.
    void setDelayed(bool isDelayed);
    [[nodiscard]] RoundTrip measure();

private:
    Duration m_added;
    Duration m_delay;
    redis::Server m_reference;
    std::optional<DelayProxy> m_proxy;
    std::map<quint16, quint16> m_proxyPorts;
};

} // namespace lockscope::bench
