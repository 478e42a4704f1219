#include "lockscope/redis/Client.h"

#include "lockscope/redis/RoutingClient.h"

namespace lockscope::redis {

std::unique_ptr<Client> Client::create(Clock& clock, const ClientOptions& options)
{
    return std::make_unique<RoutingClient>(clock, options);
}

Client::Client(Clock& clock, ClientOptions options)
    : m_clock(clock)
    , m_options(std::move(options))
{
}

FutureReply Client::send(Command command)
{
    const auto key = command.size() > 1 ? command.words()[1] : QByteArray();
    return sendFor(key, std::move(command));
}

int Client::shardOf(const QByteArray& key) const
{
    return topology()->kind == Topology::Kind::Cluster ? slotOf(key) : 0;
}

bool Client::publishesBothWays(const QByteArray& key, const QByteArray& channel) const
{
    // A name with stray braces puts its channel in another slot, which no script may reach, Redisson's included.
    return topology()->hasShardedChannels && slotOf(key) == slotOf(channel);
}

} // namespace lockscope::redis
