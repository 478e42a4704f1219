#pragma once

#include "lockscope/redis/Socket.h"
#include "simulation/workload/World.h"

namespace lockscope::simulation {

/// The connections of one process. As with TCP, bytes keep their order, nothing follows bytes that were lost, and what
/// was sent may still arrive after the sender has given the connection up.
class Network {
public:
    Network(World& world, int process, Random random);

    [[nodiscard]] std::unique_ptr<redis::Socket> newSocket(size_t site, uint16_t port);

    /// Loses whatever is sent to or from the site until then.
    void partitionUntil(size_t site, TimePoint end) { m_routes[site].lostUntil = end; }
    /// Holds back what is sent to the site until then.
    void stallUntil(size_t site, TimePoint end) { m_routes[site].stalledUntil = end; }

    /// A process that is paused reads nothing.
    void pause() { m_isPaused = true; }
    void resume();

private:
    class Socket;
    struct Connection;
    struct Direction;
    using ConnectionPointer = std::shared_ptr<Connection>;

    struct Route {
        TimePoint lostUntil;
        TimePoint stalledUntil;
    };

    void open(const ConnectionPointer& connection);
    void sendRequest(const ConnectionPointer& connection, const QByteArray& bytes);
    void sendReply(const ConnectionPointer& connection, const Value& reply);
    void closeFromClient(const ConnectionPointer& connection);
    void fail(const ConnectionPointer& connection, const char* cause);

    /// When bytes that are sent now arrive, or nothing if they are lost.
    std::optional<TimePoint> arrival(const ConnectionPointer& connection, Direction& direction);
    void injectFault(const ConnectionPointer& connection, Direction& direction);
    TimePoint plainArrival(Direction& direction);
    void tellClient(TimePoint when, const ConnectionPointer& connection, std::function<void(redis::Socket&)> news);

    World& m_world;
    int m_process;
    Random m_random;
    std::vector<Route> m_routes;
    int m_connections = 0;
    bool m_isPaused = false;
    std::vector<std::function<void()>> m_unread;
};

} // namespace lockscope::simulation
