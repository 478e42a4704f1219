#pragma once

#include "lockscope/redis/Client.h"
#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

/// The topology of one node.
class SingleServerClient final : public Client {
public:
    SingleServerClient(Clock& clock, const ClientOptions& options)
        : Client(clock, options)
        , m_subscriber(clock, link(), options)
    {
    }

    std::unique_ptr<Subscription> subscribe(const Topic& topic) override { return m_subscriber.subscribe(topic); }
    [[nodiscard]] int nodeCount() const override { return 1; }
    [[nodiscard]] int shardOf(const QByteArray& /*key*/) const override { return 0; }

protected:
    void dispatch(Node /*node*/, const Command& command, ReplyHandler handler) override
    {
        if (!m_connection || m_connection->isClosed())
            m_connection = std::make_unique<Connection>(clock(), link(), options(), Connection::Use::Commands);
        m_connection->send(command, std::move(handler));
    }

    [[nodiscard]] Node nodeOf(const QByteArray& /*key*/) const override { return 0; }

private:
    Subscriber m_subscriber;
    std::unique_ptr<Connection> m_connection;
};

} // namespace lockscope::redis
