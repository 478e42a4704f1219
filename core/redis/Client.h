#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/redis/ClientOptions.h"
#include "lockscope/redis/Command.h"
#include "lockscope/redis/Link.h"
#include "lockscope/redis/Subscription.h"
#include "lockscope/redis/Topology.h"

namespace lockscope::redis {

using FutureReply = Future<Result<Reply>>;

/// QtRedis: an asynchronous, pipelined Redis client for one server, Sentinel or Cluster. Callers give a key, and the
/// client finds its node, through redirections and failovers.
///
/// It connects when first used, and again after a failure, backing off while that fails. A command that may have run is
/// never sent again: it fails with ErrorCode::OutcomeUnknown. One that the server puts off, as while it loads its data,
/// is offered for as long as the reply timeout. Use it on the thread of its scheduler, which must outlive it.
class Client {
public:
    [[nodiscard]] static std::unique_ptr<Client> create(Scheduler& scheduler, const ClientOptions& options);
    virtual ~Client() = default;
    Q_DISABLE_COPY_MOVE(Client)

    /// For a command whose first argument is a key, or which any primary can answer.
    FutureReply send(Command command);
    /// For a command that concerns a key which is not its first argument.
    virtual FutureReply sendFor(const QByteArray& key, Command command) = 0;
    /// For a command that asks a node about itself, such as SCAN or PUBSUB.
    virtual FutureReply sendTo(const Endpoint& node, Command command) = 0;

    /// What becomes of a script whose keys a slot's migration has split between two nodes.
    enum class IfSplit { TryAgain, Refuse };
    /// Runs a script by its hash, and sends its source if the node does not know it. The script must be static.
    FutureReply run(const Script& script, const Arguments& keys, const Arguments& arguments)
    {
        return run(script, keys, arguments, IfSplit::TryAgain);
    }
    virtual FutureReply run(const Script& script, const Arguments& keys, const Arguments& arguments,
                            IfSplit ifSplit) = 0;

    /// Yields how many replicas have what was written up to a reply, given its `origin`, once `count` have or the time
    /// is up. The node serves this client nothing else meanwhile.
    virtual FutureReply awaitReplicas(quint64 origin, int count, Milliseconds timeout) = 0;
    /// Whether a reply's `origin` is an open connection to what is now taken for the key's primary.
    [[nodiscard]] virtual bool isFromPrimary(quint64 origin, const QByteArray& key) const = 0;

    /// On a cluster, it subscribes to a channel both as a plain and as a sharded one.
    [[nodiscard]] std::unique_ptr<Subscription> subscribe(const Topic& topic);
    /// Like subscribe(), in a fraction of the memory.
    [[nodiscard]] virtual std::shared_ptr<SubscriptionHandle> addReceiver(const Topic& topic, Receiver& receiver) = 0;

    /// Asks the deployment for its nodes. The client also does so when first used, after failures and now and then.
    virtual Future<Result<>> discover() = 0;
    /// Null until the first discovery has succeeded. It changes between ticks, so copy what must last.
    [[nodiscard]] virtual const Topology* topology() const = 0;
    /// Whether the last attempt to connect to the key's node failed.
    [[nodiscard]] virtual bool isFailing(const QByteArray& key) const = 0;

    /// For an address that follows the primary, as a DNS name does, when a reply's `origin` has turned out to be a
    /// replica. Later commands get a new connection, and the node's subscriptions end.
    virtual void reconnect(quint64 origin) = 0;

    /// Keys may share a command or a script only when this is the same for all of them. It needs the topology.
    [[nodiscard]] int shardOf(const QByteArray& key) const;
    /// Whether a script on the key must SPUBLISH to the channel as well as PUBLISH. It needs the topology.
    [[nodiscard]] bool publishesBothWays(const QByteArray& key, const QByteArray& channel) const;

    [[nodiscard]] const ClientOptions& options() const { return m_options; }
    [[nodiscard]] Scheduler& scheduler() const { return m_scheduler; }
    [[nodiscard]] Link& link() { return m_link; }

protected:
    Client(Scheduler& scheduler, ClientOptions options);

private:
    Scheduler& m_scheduler;
    ClientOptions m_options;
    Link m_link;
};

} // namespace lockscope::redis
