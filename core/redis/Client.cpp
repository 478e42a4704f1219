#include "lockscope/redis/Client.h"

#include "lockscope/redis/RoutingClient.h"

namespace lockscope::redis {

namespace {

class SignallingReceiver final : public Subscription, public Receiver {
public:
    SignallingReceiver(Client& client, const Topic& topic)
        : m_subscriptionHandle(client.addReceiver(topic, *this))
    {
    }

    void subscriptionConfirmed() override { Q_EMIT confirmed(); }
    void receive(const QByteArray& channel, const QByteArray& payload, bool mayBeACopy) override
    {
        Q_EMIT messageReceived(channel, payload, mayBeACopy);
    }
    void subscriptionEnded(const Error& error) override { Q_EMIT ended(error); }

private:
    std::shared_ptr<SubscriptionHandle> m_subscriptionHandle;
};

} // namespace

std::unique_ptr<Client> Client::create(Scheduler& scheduler, const ClientOptions& options)
{
    return std::make_unique<RoutingClient>(scheduler, options);
}

Client::Client(Scheduler& scheduler, ClientOptions options)
    : m_scheduler(scheduler)
    , m_options(std::move(options))
{
}

FutureReply Client::send(Command command)
{
    const auto key = command.size() > 1 ? command.words()[1] : QByteArray();
    return sendFor(key, std::move(command));
}

std::unique_ptr<Subscription> Client::subscribe(const Topic& topic)
{
    return std::make_unique<SignallingReceiver>(*this, topic);
}

int Client::shardOf(const QByteArray& key) const
{
    return topology()->kind == Topology::Kind::Cluster ? slotOf(key) : 0;
}

bool Client::publishesBothWays(const QByteArray& key, const QByteArray& channel) const
{
    // A name with stray braces puts its channel in another slot, which no script may reach, Redisson's included.
    return topology()->capabilities.hasShardedChannels && slotOf(key) == slotOf(channel);
}

} // namespace lockscope::redis
