#include "lockscope/inspect/reading/Channels.h"

#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/reading/NodeHealth.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

struct Channels::CountBatch {
    QByteArrayList channels;
    Result<std::vector<int>> counts;
    AsyncEvent counted;
};

Channels::Channels(redis::Client& client, const NodeReport& report)
    : m_client(client)
    , m_report(report)
{
}

Task<Result<std::map<QString, redis::Reply>>> Channels::askEveryNode(redis::Command command)
{
    if (m_report.isReplica)
        co_return fail(ErrorCode::Denied, Tr::tr("This server is a replica, and waiters listen on its primary."));

    std::map<QString, redis::FutureReply> asked;
    for (const auto& node : allNodes(*m_client.topology())) {
        if (!m_report.outageOf(node))
            asked.emplace(node.label(), m_client.sendTo(node, command));
    }
    std::map<QString, redis::Reply> replies;
    std::optional<Error> error;
    for (auto& pending : asked) {
        auto reply = co_await std::move(pending.second);
        if (reply)
            replies.emplace(pending.first, std::move(*reply));
        else if (!error || error->code != ErrorCode::Denied)
            error = reply.error();
    }
    if (error && (replies.empty() || error->code == ErrorCode::Denied))
        co_return fail(*error);
    co_return replies;
}

Task<Result<QSet<QByteArray>>> Channels::list(QByteArray part)
{
    ++m_listings;
    const auto channels = co_await listChannels(part);
    --m_listings;
    m_listed.notify();
    if (!channels)
        co_return fail(channels.error());

    m_fairWaiters.removeIf(
        [&](QMultiHash<QByteArray, QByteArray>::iterator entry) { return entry.key().contains(part); });
    QSet<QByteArray> names;
    for (const auto& channel : *channels) {
        const auto waiter = keys::waiterOfChannel(channel);
        for (const auto& name : keys::namesOfChannel(channel)) {
            names << name;
            if (!waiter.isEmpty() && name.contains(part))
                m_fairWaiters.insert(name, waiter);
        }
    }
    co_return names;
}

Task<> Channels::awaitListings()
{
    if (m_listings > 0)
        co_await m_listed.wait(m_client.scheduler());
}

std::optional<QByteArray> Channels::longerNameAwaitedBy(const QByteArray& name, const QByteArrayList& waiters) const
{
    for (const auto [other, waiter] : m_fairWaiters.asKeyValueRange()) {
        if (other.contains(name) && keys::channel(other) != keys::channel(name) && waiters.contains(waiter))
            return other;
    }
    return std::nullopt;
}

Task<Result<QSet<QByteArray>>> Channels::listChannels(QByteArray part)
{
    if (const auto found = co_await awaitTopology(m_client); !found)
        co_return fail(found.error());
    const QByteArray ending = part.isEmpty() ? "*" : QByteArray('*' + redis::literalPattern(part) + '*');
    QList<const char*> subcommands{"CHANNELS"};
    if (m_client.topology()->capabilities.hasShardedChannels)
        subcommands << "SHARDCHANNELS";

    std::vector<Task<Result<std::map<QString, redis::Reply>>>> asked;
    for (const auto* subcommand : std::as_const(subcommands)) {
        for (const auto prefix : {keys::channelPrefix, keys::readWriteChannelPrefix, keys::semaphoreChannelPrefix,
                                  keys::latchChannelPrefix})
            asked.push_back(askEveryNode(redis::Command("PUBSUB", subcommand, redis::literalPattern(prefix) + ending)));
    }
    const auto answers = co_await resultsOf(std::move(asked));

    QSet<QByteArray> channels;
    QMap<QString, qint64> countsByNode;
    for (const auto& replies : answers) {
        if (!replies)
            co_return fail(replies.error());
        for (const auto& [node, reply] : *replies) {
            countsByNode[node] += std::ssize(reply.elements);
            for (const auto& channel : reply.elements)
                channels << channel.bytes;
        }
    }
    if (part.isEmpty())
        m_countsByNode = countsByNode;
    co_return channels;
}

Task<Result<std::vector<int>>> Channels::countOneWay(const char* subcommand, QByteArrayList channels)
{
    redis::Command command("PUBSUB", subcommand);
    for (const auto& channel : std::as_const(channels))
        command.add(channel);
    const auto replies = co_await askEveryNode(command);
    if (!replies)
        co_return fail(replies.error());

    std::vector<int> counts(static_cast<size_t>(channels.size()));
    for (const auto& [node, reply] : *replies) {
        for (size_t index = 0; index < counts.size(); ++index)
            counts[index] += static_cast<int>(reply[2 * index + 1].integer);
    }
    co_return counts;
}

Task<Result<std::vector<int>>> Channels::count(QByteArrayList channels)
{
    constexpr qsizetype mostInOneCommand = 1000;
    const bool leads = !m_openBatch || m_openBatch->channels.size() >= mostInOneCommand;
    if (leads)
        m_openBatch = std::make_shared<CountBatch>();
    const auto batch = m_openBatch;
    const auto offset = batch->channels.size();
    batch->channels += channels;

    if (leads) {
        co_await sleepFor(m_client.scheduler(), 0s);
        if (m_openBatch == batch)
            m_openBatch.reset();
        batch->counts = co_await countBothWays(batch->channels);
        batch->counted.notify();
    } else {
        co_await batch->counted.wait(m_client.scheduler());
    }
    if (!batch->counts)
        co_return fail(batch->counts.error());
    const auto first = batch->counts->begin() + offset;
    co_return std::vector<int>(first, first + channels.size());
}

Task<Result<std::vector<int>>> Channels::countBothWays(QByteArrayList channels)
{
    if (const auto found = co_await awaitTopology(m_client); !found)
        co_return fail(found.error());
    auto askedPlain = countOneWay("NUMSUB", channels);
    if (!m_client.topology()->capabilities.hasShardedChannels)
        co_return co_await askedPlain;
    auto sharded = co_await countOneWay("SHARDNUMSUB", channels);
    auto plain = co_await askedPlain;
    if (!plain)
        co_return plain;
    // lockscope's own waiters listen both ways, so the sum would count them twice.
    if (sharded)
        std::ranges::transform(*sharded, *plain, sharded->begin(), std::ranges::max);
    co_return sharded;
}

} // namespace lockscope::inspect
