#include "lockscope/redis/RoutingClient.h"

#include "lockscope/base/text/Escaping.h"

#include <span>

namespace lockscope::redis {

namespace {

constexpr int mostRedirections = 8;

tl::unexpected<Error> clientClosed()
{
    return fail(ErrorCode::Cancelled, Tr::tr("The client was closed."));
}

Command withSource(const Command& byHash, const Script& script)
{
    Command command("EVAL", script.source);
    for (const auto& word : std::span(byHash.words()).subspan(2))
        command.add(word);
    return command;
}

} // namespace

RoutingClient::RoutingClient(Scheduler& scheduler, const ClientOptions& options)
    : Client(scheduler, options)
    , m_retry(scheduler,
              [this] {
                  for (const auto& request : std::exchange(m_putOff, {}))
                      route(request);
              })
    , m_endOfTick(scheduler, [this] { sendWaits(); })
    , m_refresh(scheduler, [this] { m_discovery.start(); })
    , m_nodes(std::make_unique<Nodes>(scheduler, link(), this->options()))
    , m_discovery(scheduler, *m_nodes, this->options(),
                  [this](Result<Topology> found) { discovered(std::move(found)); })
{
    QObject::connect(m_nodes.get(), &Nodes::troubled, m_nodes.get(),
                     [this](const Endpoint& node) { noteTrouble(node); });
}

RoutingClient::~RoutingClient()
{
    m_isClosing = true;
    m_discovery.abandon();
    m_nodes.reset();
    for (const auto& continuation : m_afterDiscovery)
        continuation(clientClosed());
    for (const auto& [origin, waits] : m_waits)
        m_putOff.insert(m_putOff.end(), waits.begin(), waits.end());
    for (const auto& request : m_putOff)
        request->promise.fulfil(clientClosed());
}

RoutingClient::RequestPointer RoutingClient::newRequest(QByteArray key, Command command) const
{
    return std::make_shared<Request>(Request{std::move(command), std::move(key), Promise<Result<Reply>>(scheduler())});
}

FutureReply RoutingClient::sendFor(const QByteArray& key, Command command)
{
    return submit(newRequest(key, std::move(command)));
}

FutureReply RoutingClient::sendTo(const Endpoint& node, Command command)
{
    const auto request = newRequest({}, std::move(command));
    request->node = node;
    request->isForThatNode = true;
    return submit(request);
}

FutureReply RoutingClient::run(const Script& script, const Arguments& keys, const Arguments& arguments, IfSplit ifSplit)
{
    const auto request = newRequest(keys.size() > 0 ? keys.words().front() : QByteArray(),
                                    Command("EVALSHA", script.hash, keys.size(), keys, arguments));
    request->script = &script;
    request->ifSplit = ifSplit;
    return submit(request);
}

FutureReply RoutingClient::submit(const RequestPointer& request)
{
    // Before anything connects. The connection has the same gate, as the last word.
    if (const auto allowed = request->command.isAllowedWith(options().access); !allowed)
        request->promise.fulfil(fail(allowed.error()));
    else
        route(request);
    return request->promise.future();
}

void RoutingClient::route(const RequestPointer& request)
{
    if (request->isForThatNode)
        return transmit(request);
    if (const auto& server = options().server;
        !m_topology && options().readsAhead && !server.sentinel && server.alternates.empty()) {
        m_discovery.start();
        request->node = server.seeds().front();
        return transmit(request);
    }
    if (m_mustDiscover) {
        // One that is under way may have asked before the failover ended, so its failure earns one more.
        const bool mayBeStale = m_topology && m_discovery.isRunning() && request->redirections++ == 0;
        return afterDiscovery([this, request, mayBeStale](const Result<>& found) {
            if (found || (mayBeStale && !m_isClosing))
                route(request);
            else
                request->promise.fulfil(fail(found.error()));
        });
    }
    auto primary = primaryOf(request->key);
    if (!primary) {
        m_discovery.start();
        return request->promise.fulfil(fail(primary.error()));
    }
    request->node = std::move(*primary);
    request->isAsking = false;
    transmit(request);
}

void RoutingClient::transmit(const RequestPointer& request)
{
    auto& node = m_nodes->at(request->node);
    if (request->isAsking)
        node.send(Command("ASKING"), [](const auto&) {});
    node.send(request->command, [this, request](Result<Reply> reply) { handle(request, std::move(reply)); });
}

void RoutingClient::handle(const RequestPointer& request, Result<Reply> reply)
{
    if (!reply) {
        if (reply.error().code == ErrorCode::Unreachable && !m_isClosing)
            tryAnotherPrimary(request, reply.error());
        else
            request->promise.fulfil(std::move(reply));
    } else if (reply->type != Reply::Type::Error || !handleErrorReply(request, *reply)) {
        request->promise.fulfil(std::move(*reply).toResult());
    }
}

bool RoutingClient::handleErrorReply(const RequestPointer& request, const Reply& reply)
{
    const auto word = reply.errorWord();
    if (word == "NOSCRIPT" && request->script != nullptr) {
        request->command = withSource(request->command, *std::exchange(request->script, nullptr));
        transmit(request);
        return true;
    }
    if (word == "MOVED" || word == "ASK")
        return !request->isForThatNode && redirect(request, reply.bytes);
    // Inside a script it may come after other commands, but none of them can have written.
    if (word == "READONLY" && mayChange()) {
        noteTrouble(request->node);
        tryAnotherPrimary(request, Reply(reply).toResult().error());
        return true;
    }
    if (word == "READONLY" && options().takesLocks) {
        // The address may follow the primary, as a DNS name or a Kubernetes Service does.
        reconnect(reply.origin);
        if (!putOff(request))
            request->promise.fulfil(fail(ErrorCode::Unreachable, Reply(reply).toResult().error().message));
        return true;
    }
    if (word == "TRYAGAIN" && request->ifSplit == IfSplit::Refuse) {
        request->promise.fulfil(fail(ErrorCode::Refused, Reply(reply).toResult().error().message));
        return true;
    }
    if (word == "CLUSTERDOWN")
        m_discovery.startElsewhere();
    return reply.meansTryLater() && putOff(request);
}

bool RoutingClient::redirect(const RequestPointer& request, const QByteArray& text)
{
    // The host may be empty, for the one that was asked, `?` if nobody knows it, or an IPv6 address with no brackets.
    const auto address = text.sliced(text.lastIndexOf(' ') + 1);
    const auto colon = address.lastIndexOf(':');
    const auto port = address.sliced(colon + 1).toUShort();
    if (colon < 0 || port == 0 || address.startsWith('?') || ++request->redirections > mostRedirections)
        return false;

    request->node = {colon == 0 ? request->node.host : escaped(address.first(colon)), port};
    request->isAsking = text.startsWith("ASK");
    if (!request->isAsking)
        m_discovery.start();
    transmit(request);
    return true;
}

bool RoutingClient::putOff(const RequestPointer& request)
{
    if (request->refusals++ == 0)
        request->firstRefusedAt = now();
    if (now() - request->firstRefusedAt >= options().timeouts.reply)
        return false;
    request->redirections = 0;
    m_putOff.push_back(request);
    if (!m_retry.isSet()) {
        const Milliseconds longest(4 << std::min(request->refusals, 6));
        m_retry.setAfter(scheduler().drawBetween(longest / 2, longest));
    }
    return true;
}

// The command has not run, so it may go to the node that has taken over.
void RoutingClient::tryAnotherPrimary(const RequestPointer& request, Error error)
{
    if (!mayChange() || request->isForThatNode || ++request->redirections > mostRedirections)
        return request->promise.fulfil(fail(std::move(error)));
    afterDiscovery([this, request, error = std::move(error)](const Result<>& found) {
        if (found && primaryOf(request->key).value_or(request->node) != request->node)
            route(request);
        else
            request->promise.fulfil(fail(error));
    });
}

FutureReply RoutingClient::awaitReplicas(quint64 origin, int count, Milliseconds timeout)
{
    // A timeout of 0 would be for ever.
    const auto request = newRequest({}, Command("WAIT", count, std::max(timeout, 1ms)));
    m_waits[origin].push_back(request);
    m_endOfTick.setAtEndOfTick();
    return request->promise.future();
}

bool RoutingClient::isFromPrimary(quint64 origin, const QByteArray& key) const
{
    const auto primary = primaryOf(key);
    const auto* node = primary ? m_nodes->find(*primary) : nullptr;
    return node != nullptr && node->isOpenAs(origin);
}

// WAIT covers only its own connection's writes, and blocks that connection, so those of one tick share one.
void RoutingClient::sendWaits()
{
    for (const auto& entry : std::exchange(m_waits, {})) {
        const auto answerAll = [this, waits = entry.second](Result<Reply> raw) {
            auto reply = std::move(raw).and_then(&Reply::toResult);
            // The node has become a replica, before the WAIT or during it.
            if (!reply && reply.error().code == ErrorCode::Refused)
                reply.error().code = ErrorCode::Unreachable;
            if (reply ? reply->integer == 0 : isOutage(reply.error()) && !m_isClosing)
                m_discovery.start();
            for (const auto& wait : waits)
                wait->promise.fulfil(reply);
        };
        if (auto* node = m_nodes->findByConnection(entry.first))
            node->send(entry.second.back()->command, answerAll);
        else
            answerAll(fail(ErrorCode::Unreachable, Tr::tr("The connection broke before a replica could confirm.")));
    }
}

Future<Result<>> RoutingClient::discover()
{
    const Promise<Result<>> promise(scheduler());
    afterDiscovery([promise](const Result<>& found) { promise.fulfil(found); });
    return promise.future();
}

void RoutingClient::afterDiscovery(Continuation continuation)
{
    m_afterDiscovery.push_back(std::move(continuation));
    m_discovery.start();
}

void RoutingClient::discovered(Result<Topology> result)
{
    if (result) {
        const auto before = std::exchange(m_topology, *result);
        m_mustDiscover = false;
        for (const auto& former : before ? before->primaries : std::vector<Endpoint>()) {
            auto* node = m_nodes->find(former);
            if (node != nullptr && std::ranges::count(result->primaries, former) == 0)
                node->dismiss();
        }
    }
    // A primary that was replaced may go on answering, and only asking others shows it. These are Redisson's intervals.
    if (mayChange())
        m_refresh.setAfter(m_topology->kind == Topology::Kind::Cluster ? 5s : 1s);

    const auto outcome = result.map([](const Topology&) {});
    for (const auto& continuation : std::exchange(m_afterDiscovery, {}))
        continuation(outcome);
}

void RoutingClient::noteTrouble(const Endpoint& node)
{
    if (!mayChange() || std::ranges::count(m_topology->primaries, node) == 0)
        return;
    // A cluster node redirects what is not its own. Any other might be back as a replica, and must be asked about
    // first.
    if (m_topology->kind != Topology::Kind::Cluster)
        m_mustDiscover = true;
    m_discovery.start();
}

Result<Endpoint> RoutingClient::primaryOf(const QByteArray& key) const
{
    if (const auto* range = m_topology ? m_topology->rangeOf(key) : nullptr)
        return m_topology->primaries[range->primary];
    return fail(ErrorCode::Unreachable, Tr::tr("No node of the cluster serves slot %1.").arg(slotOf(key)));
}

bool RoutingClient::isFailing(const QByteArray& key) const
{
    const auto* node = m_nodes->find(primaryOf(key).value_or(options().server.seeds().front()));
    return node != nullptr && node->isFailing();
}

void RoutingClient::reconnect(quint64 origin)
{
    if (auto* node = m_nodes->findByConnection(origin))
        node->replaceConnection();
}

std::shared_ptr<SubscriptionHandle> RoutingClient::addReceiver(const Topic& topic, Receiver& receiver)
{
    auto subscriptionHandle = std::make_shared<SubscriptionHandle>(topic, receiver);
    if (!m_mustDiscover && primaryOf(topic.name)) {
        attach(subscriptionHandle);
        return subscriptionHandle;
    }
    afterDiscovery([this, weak = std::weak_ptr(subscriptionHandle)](const Result<>& found) {
        const auto waiting = weak.lock();
        if (!waiting)
            return;
        if (const auto primary = found.and_then([&] { return primaryOf(waiting->topic.name); }); !primary)
            waiting->receiver.subscriptionEnded(primary.error());
        else
            attach(waiting);
    });
    return subscriptionHandle;
}

// On the primary of the channel's slot, where the script that releases a lock can count its waiters.
void RoutingClient::attach(const std::shared_ptr<SubscriptionHandle>& subscriptionHandle)
{
    const auto& topic = subscriptionHandle->topic;
    const bool bothWays = m_topology->capabilities.hasShardedChannels && !topic.isPattern;
    m_nodes->at(*primaryOf(topic.name)).subscriber().add(subscriptionHandle, bothWays);
}

} // namespace lockscope::redis
