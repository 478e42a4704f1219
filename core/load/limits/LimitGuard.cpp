#include "lockscope/load/limits/LimitGuard.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::load::engine {

namespace {

/// Bounded, so that sums of what an odd server says cannot overflow.
std::optional<qint64> amountIn(const QByteArray& text)
{
    constexpr qint64 most = qint64{1} << 56;
    bool isNumber = false;
    const auto amount = text.toLongLong(&isNumber);
    return isNumber && amount >= 0 ? std::optional(std::min(amount, most)) : std::nullopt;
}

NodeHeadroom headroomIn(const redis::Reply& info, int database)
{
    const auto field = [&](const char* name) { return amountIn(info.infoField(name)); };
    NodeHeadroom node{.maxClients = field("maxclients"), .maxMemory = field("maxmemory")};
    // Replicas and the cluster's bus count against maxclients too.
    if (const auto clients = field("connected_clients"))
        node.clients = *clients + field("connected_slaves").value_or(0) + field("cluster_connections").value_or(0);
    if (const auto used = field("used_memory"))
        node.usedMemory = *used - field("mem_not_counted_for_evict").value_or(0);
    if (field("repl_backlog_active") == 1) {
        const auto unused = field("repl_backlog_size").value_or(0) - field("repl_backlog_histlen").value_or(0);
        node.backlogToFill = std::max<qint64>(unused, 0);
    }
    // As in `db0:keys=12,expires=3,avg_ttl=0`.
    const auto counts = info.infoField("db" + QByteArray::number(database)).split(',');
    node.keys = amountIn(counts.value(0).split('=').value(1)).value_or(0);
    node.expiringKeys = amountIn(counts.value(1).split('=').value(1)).value_or(0);
    return node;
}

bool meansTooManyClients(const Error& error)
{
    return error.message.contains("max number of clients");
}

Result<> refusedAConnection(const redis::Endpoint& node)
{
    return fail(ErrorCode::Refused,
                Tr::tr("The run stopped itself, because %1 refused a connection: it has reached maxclients.")
                    .arg(node.label()));
}

constexpr Duration latencyInterval = 250ms;

/// How long the slowest primary took to answer, or to time out. One that refuses to connect is gone, not slow,
/// and so is one that has been replaced meanwhile.
Task<Duration> measureLatency(redis::Client* redis, QByteArray key)
{
    const auto start = now();
    if (redis->topology() == nullptr)
        co_await redis->discover();
    if (redis->topology() == nullptr)
        co_return now() - start;

    const auto topology = *redis->topology();
    const auto* range = topology.rangeOf(key);
    std::vector<redis::FutureReply> replies;
    for (size_t index = 0; const auto& primary : topology.primaries) {
        // A write where it can be one, since a server may hold up only those. The key never exists.
        const bool hasKey = range != nullptr && range->primary == index;
        ++index;
        replies.push_back(redis->sendTo(primary, hasKey ? redis::Command("DEL", key) : redis::Command("PING")));
    }
    Duration slowest{};
    bool hasTimedOut = false;
    for (auto& reply : replies) {
        const auto answer = co_await reply;
        const auto waited = now() - start;
        hasTimedOut = hasTimedOut || (!answer && waited >= redis->options().timeouts.reply);
        if (answer || hasTimedOut || !isOutage(answer.error()))
            slowest = waited;
    }
    if (hasTimedOut && topology.kind != redis::Topology::Kind::Single)
        co_await redis->discover();
    co_return redis->topology()->primaries == topology.primaries ? slowest : Duration();
}

} // namespace

LimitGuard::LimitGuard(redis::Client& redis)
    : m_redis(redis)
    , m_sentinels(redis.scheduler(), redis.link(), redis.options())
{
}

Task<Result<Headroom>> LimitGuard::readHeadroom()
{
    const auto topology = *m_redis.topology();
    Headroom headroom;
    for (const auto& primary : topology.primaries) {
        const auto node = co_await readNode(primary, true);
        if (!node)
            co_return fail(node.error());
        headroom.push_back(*node);
    }
    // Each client goes through the addresses in this order, and keeps its connection to those that it has asked.
    const auto seeds = m_redis.options().server.seeds();
    for (const auto& seed : seeds) {
        if (std::ranges::count(topology.primaries, seed) > 0)
            break;
        const auto node = co_await readNode(seed, false);
        if (!node)
            continue;
        headroom.push_back(*node);
        m_discoveryNodes.push_back(seed);
        if (topology.kind != redis::Topology::Kind::Replicated)
            break;
    }
    co_return headroom;
}

Task<Result<NodeHeadroom>> LimitGuard::readNode(redis::Endpoint node, bool isPrimary)
{
    const redis::Command question("INFO");
    auto answer = co_await ask(node, question);
    if (!answer && answer.error().code == ErrorCode::Authentication && isSentinel(node)) {
        m_sentinelLogin = redis::Nodes::Login::SentinelAsData;
        answer = co_await ask(node, question);
    }
    if (!answer && isOutage(answer.error()))
        co_return fail(answer.error());

    const auto info = answer.value_or(redis::Reply());
    auto headroom = headroomIn(info, m_redis.options().server.database);
    headroom.endpoint = node;
    headroom.isPrimary = isPrimary;
    if (const auto counters = countersIn(info)) {
        m_counters.insert(node.label(), *counters);
        headroom.hasCounters = true;
    }
    // Older servers, and users who may not run INFO.
    if (!headroom.maxClients)
        headroom.maxClients = co_await readSetting(node, "maxclients");
    if (!headroom.maxMemory && isPrimary)
        headroom.maxMemory = co_await readSetting(node, "maxmemory");
    co_return headroom;
}

Task<std::optional<qint64>> LimitGuard::readSetting(redis::Endpoint node, QByteArray name)
{
    const redis::Command question("CONFIG", "GET", name);
    const auto setting = co_await ask(node, question);
    if (!setting)
        co_return std::nullopt;
    co_return amountIn((*setting)[1].bytes);
}

Task<Result<>> LimitGuard::check()
{
    std::vector<Task<Result<>>> checks;
    for (const auto& nodes : {m_redis.topology()->primaries, m_discoveryNodes}) {
        for (const auto& node : nodes)
            checks.push_back(checkNode(node));
    }
    Result<> outcome;
    for (auto& each : checks) {
        if (const auto seen = co_await each; !seen)
            outcome = seen;
    }
    co_return outcome;
}

Task<Result<>> LimitGuard::checkNode(redis::Endpoint node)
{
    const redis::Command question("INFO", "stats");
    const auto info = co_await ask(node, question);
    if (!info && meansTooManyClients(info.error()))
        co_return refusedAConnection(node);
    if (!info && isOutage(info.error())) {
        // One that hangs would hold up every check at the primaries.
        std::erase(m_discoveryNodes, node);
        co_return Result<>();
    }
    const auto counters = countersIn(info.value_or(redis::Reply()));
    if (!counters)
        co_return co_await tryToConnect(node);

    // Against the last check and not the first, since a restart or CONFIG RESETSTAT sets them back.
    const auto before = m_counters.value(node.label(), *counters);
    m_counters.insert(node.label(), *counters);
    if (counters->evictedKeys > before.evictedKeys) {
        co_return fail(ErrorCode::Refused,
                       Tr::tr("The run stopped itself, because %1 has reached maxmemory and evicted keys (%2 so far). "
                              "Real locks may be among them.")
                           .arg(node.label(), formatCount(counters->evictedKeys - before.evictedKeys)));
    }
    if (counters->evictedClients > before.evictedClients) {
        co_return fail(ErrorCode::Refused,
                       Tr::tr("The run stopped itself, because %1 has reached maxmemory-clients and evicted a client.")
                           .arg(node.label()));
    }
    if (counters->refusedConnections > before.refusedConnections)
        co_return refusedAConnection(node);
    co_return Result<>();
}

// The only way to learn it from a node that hides its counters.
Task<Result<>> LimitGuard::tryToConnect(redis::Endpoint node)
{
    redis::Nodes fresh(m_redis.scheduler(), m_redis.link(), m_redis.options());
    const redis::Command ping("PING");
    const auto deadline = now() + m_redis.options().timeouts.connect;
    const auto answer = co_await askThrough(fresh, node, ping);
    // The connection may still be calling the handler.
    co_await NextTurn(m_redis.scheduler());
    // A full server's error can be lost as it hangs up. One that is slow or dying is not full.
    if (!answer && isOutage(answer.error()) && answer.error().stage >= ConnectStage::Tls && now() < deadline) {
        const auto onOpenConnection = co_await ask(node, ping);
        if (onOpenConnection || !isOutage(onOpenConnection.error()))
            co_return refusedAConnection(node);
    }
    co_return Result<>();
}

std::optional<LimitGuard::Counters> LimitGuard::countersIn(const redis::Reply& info)
{
    const auto evicted = amountIn(info.infoField("evicted_keys"));
    const auto refused = amountIn(info.infoField("rejected_connections"));
    if (!evicted || !refused)
        return std::nullopt;
    return Counters{.evictedKeys = *evicted,
                    .evictedClients = amountIn(info.infoField("evicted_clients")).value_or(0),
                    .refusedConnections = *refused};
}

redis::FutureReply LimitGuard::ask(const redis::Endpoint& node, const redis::Command& command)
{
    return isSentinel(node) ? askThrough(m_sentinels, node, command) : m_redis.sendTo(node, command);
}

redis::FutureReply LimitGuard::askThrough(redis::Nodes& nodes, const redis::Endpoint& node,
                                          const redis::Command& command)
{
    const Promise<Result<redis::Reply>> promise(m_redis.scheduler());
    nodes.at(node, isSentinel(node) ? m_sentinelLogin : redis::Nodes::Login::Data)
        .send(command, [promise](Result<redis::Reply> reply) {
            promise.fulfil(std::move(reply).and_then(&redis::Reply::toResult));
        });
    return promise.future();
}

bool LimitGuard::isSentinel(const redis::Endpoint& node) const
{
    const auto& server = m_redis.options().server;
    return server.sentinel && std::ranges::count(server.seeds(), node) > 0;
}

Task<Result<>> guardLatency(const RunContext* context, Scheduler* scheduler, std::stop_token stop)
{
    const auto& scenario = context->scenario;
    const auto& server = context->servers.front();
    const auto redis = redis::Client::create(*scheduler, {.server = server, .access = redis::Access::ReadWrite});
    for (auto slowSince = never; now() < context->end() && !stop.stop_requested();) {
        const auto askedAt = now();
        const auto latency = co_await measureLatency(redis.get(), context->prefix + "latency{guard}");
        slowSince = latency > scenario.stopLatency ? std::min(slowSince, askedAt) : never;
        if (slowSince != never && now() - slowSince >= scenario.stopAfter && now() < context->end()) {
            co_return fail(ErrorCode::Unreachable,
                           Tr::tr("The run stopped itself, because the latency of %1 stayed above %2 for %3. Its last "
                                  "answer took %4.")
                               .arg(server.label(), formatDuration(scenario.stopLatency),
                                    formatDuration(scenario.stopAfter), formatDuration(latency)));
        }
        co_await sleepUntil(*scheduler, std::min(askedAt + context->pauseOr(latencyInterval), context->end()), stop);
    }
    co_return Result<>();
}

} // namespace lockscope::load::engine
