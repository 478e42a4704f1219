#include "simulation/workload/Network.h"

namespace lockscope::simulation {

struct Network::Direction {
    const char* name;
    TimePoint lastArrival;
    bool isLosing = false;
};

struct Network::Connection {
    size_t site;
    uint16_t port;
    /// Null once the client has given it up.
    redis::Socket* socket = nullptr;
    Service* service = nullptr;
    std::shared_ptr<Session> session = std::make_shared<Session>();
    Direction requests{"requests"};
    Direction replies{"replies"};
    std::string unparsed;
    /// The replies of one moment travel together.
    std::shared_ptr<std::string> lastReplies;
    TimePoint lastRepliesAt;
};

class Network::Socket : public redis::Socket {
public:
    Socket(Network& network, ConnectionPointer connection)
        : m_network(network)
        , m_connection(std::move(connection))
    {
        m_connection->socket = this;
    }
    ~Socket() override { m_network.closeFromClient(m_connection); }

    void open() override { m_network.open(m_connection); }
    [[nodiscard]] ConnectStage stage() const override
    {
        return m_connection->service ? ConnectStage::Login : ConnectStage::Tcp;
    }
    void write(const QByteArray& bytes) override { m_network.sendRequest(m_connection, bytes); }
    void abort() override { m_network.closeFromClient(m_connection); }

private:
    Network& m_network;
    ConnectionPointer m_connection;
};

Network::Network(World& world, int process, Random random)
    : m_world(world)
    , m_process(process)
    , m_random(random)
    , m_routes(world.sites.size())
{
}

std::unique_ptr<redis::Socket> Network::newSocket(size_t site, uint16_t port)
{
    auto connection = std::make_shared<Connection>(Connection{.site = site, .port = port});
    connection->session->name = 'p' + std::to_string(m_process) + '#' + std::to_string(++m_connections);
    connection->session->process = m_process;
    return std::make_unique<Socket>(*this, std::move(connection));
}

void Network::resume()
{
    m_isPaused = false;
    for (const auto& read : std::exchange(m_unread, {}))
        read();
}

void Network::open(const ConnectionPointer& connection)
{
    const auto when = arrival(connection, connection->requests);
    if (!when)
        return;
    m_world.eventQueue.at(*when, [this, connection] {
        auto* service = m_world.sites[connection->site].serviceAt(connection->port);
        if (!service || !service->isUp() || !connection->socket)
            return fail(connection, "the connection was refused");
        connection->service = service;
        connection->session->send = [this, weak = std::weak_ptr(connection)](const Value& reply) {
            if (const auto alive = weak.lock())
                sendReply(alive, reply);
        };
        connection->session->hangUp = [this, weak = std::weak_ptr(connection)] {
            if (const auto alive = weak.lock())
                fail(alive, "the server closed the connection");
        };
        service->accept(connection->session);
        tellClient(plainArrival(connection->replies), connection, [](auto& socket) { Q_EMIT socket.opened(); });
    });
}

void Network::sendRequest(const ConnectionPointer& connection, const QByteArray& bytes)
{
    const auto when = connection->socket ? arrival(connection, connection->requests) : std::nullopt;
    if (!when)
        return;
    m_world.eventQueue.at(*when, [this, connection, bytes] {
        if (!connection->socket && !connection->session->isClosed)
            m_world.trace.add([&] { return "FAULT late requests of " + connection->session->name + " arrive"; });
        std::string_view unparsed = connection->unparsed.append(bytes.constData(), static_cast<size_t>(bytes.size()));
        while (auto command = takeCommand(unparsed))
            connection->service->receive(*connection->session, std::move(*command));
        connection->unparsed = std::string(unparsed);
    });
}

void Network::sendReply(const ConnectionPointer& connection, const Value& reply)
{
    if (!connection->socket)
        return;
    if (std::exchange(connection->lastRepliesAt, worldTime()) != worldTime()) {
        connection->lastReplies = std::make_shared<std::string>();
        if (const auto when = arrival(connection, connection->replies)) {
            tellClient(*when, connection, [bytes = connection->lastReplies](auto& socket) {
                Q_EMIT socket.received(QByteArray::fromStdString(*bytes));
            });
        }
    }
    reply.appendWireFormat(*connection->lastReplies);
}

void Network::closeFromClient(const ConnectionPointer& connection)
{
    if (std::exchange(connection->socket, nullptr) == nullptr || connection->service == nullptr)
        return;
    m_world.trace.add([&] { return connection->session->name + " is closed by the client"; });
    m_world.eventQueue.at(plainArrival(connection->requests),
                          [connection] { connection->service->close(*connection->session); });
}

void Network::fail(const ConnectionPointer& connection, const char* cause)
{
    if (connection->replies.isLosing)
        return;
    tellClient(plainArrival(connection->replies), connection, [cause](auto& socket) {
        Q_EMIT socket.failed({ErrorCode::Unreachable, QString::fromLatin1(cause), socket.stage()});
    });
}

std::optional<TimePoint> Network::arrival(const ConnectionPointer& connection, Direction& direction)
{
    const auto& route = m_routes[connection->site];
    if (worldTime() < m_world.end && m_random.percent(m_world.scenario.messageFaultPercent))
        injectFault(connection, direction);
    if (&direction == &connection->requests)
        direction.lastArrival = std::max(direction.lastArrival, route.stalledUntil);
    direction.isLosing = direction.isLosing || worldTime() < route.lostUntil;

    if (direction.isLosing) {
        m_world.trace.add([&] { return "FAULT " + connection->session->name + " loses " + direction.name; });
        // A subscriber finds out only at its next ping.
        m_world.history.disturb(Disturbance::Kind::Network, connection->session->isSubscribed() ? 5s : 0s, m_process);
        return std::nullopt;
    }
    return plainArrival(direction);
}

void Network::injectFault(const ConnectionPointer& connection, Direction& direction)
{
    const auto& scenario = m_world.scenario;
    const auto fault = m_random.oneOf({Feature::DelayedMessages, Feature::LostMessages, Feature::BrokenConnections});
    if (!scenario.has(fault))
        return;
    if (fault == Feature::DelayedMessages) {
        const auto delay = m_random.percent(50) ? m_random.logUniform(1ms, scenario.replyTimeout)
                                                : m_random.between(scenario.replyTimeout, 4 * scenario.replyTimeout);
        direction.lastArrival = std::max(direction.lastArrival, worldTime() + delay);
        m_world.history.disturb(Disturbance::Kind::Network, delay, m_process);
        m_world.trace.add([&] {
            return "FAULT " + connection->session->name + " delays " + direction.name + " by " + describe(delay);
        });
        return;
    }
    if (fault == Feature::BrokenConnections) {
        m_world.trace.add([&] { return "FAULT " + connection->session->name + " is reset"; });
        fail(connection, "the connection was reset");
    }
    direction.isLosing = true;
}

TimePoint Network::plainArrival(Direction& direction)
{
    const auto latency = m_random.between(m_world.scenario.latency / 2, m_world.scenario.latency);
    return direction.lastArrival = std::max(direction.lastArrival, worldTime() + latency);
}

void Network::tellClient(TimePoint when, const ConnectionPointer& connection, std::function<void(redis::Socket&)> news)
{
    auto read = [connection, news = std::move(news)] {
        if (connection->socket)
            news(*connection->socket);
    };
    m_world.eventQueue.at(when, [this, read = std::move(read)] {
        if (m_isPaused)
            m_unread.emplace_back(read);
        else
            read();
    });
}

} // namespace lockscope::simulation
