#pragma once

#include "lockscope/base/Future.h"
#include "lockscope/redis/ClientOptions.h"
#include "lockscope/redis/Link.h"
#include "lockscope/redis/Reply.h"
#include "lockscope/redis/Script.h"
#include "lockscope/redis/Subscription.h"

namespace lockscope::redis {

using FutureReply = Future<Result<Reply>>;

/// QtRedis: an asynchronous, pipelined Redis client. Callers give a key, and the client finds its node.
///
/// It connects when first used, and again after a failure. A command is never sent twice: one that was under way when
/// the connection broke fails with ErrorCode::OutcomeUnknown. Use it on the thread of its clock, which must outlive it.
class Client {
public:
    /// A primary, by its place among them.
    using Node = int;

    [[nodiscard]] static std::unique_ptr<Client> create(Clock& clock, const ClientOptions& options);
    virtual ~Client() = default;
    Q_DISABLE_COPY_MOVE(Client)

    /// For a command whose first argument is a key.
    FutureReply send(const Command& command);
    /// For a command that asks a node about itself, such as SCAN or PUBSUB.
    FutureReply sendTo(Node node, const Command& command);
    /// Runs a script by its hash, and sends its source if the node does not know it. The script must be static.
    FutureReply run(const Script& script, const Arguments& keys, const Arguments& arguments);

    [[nodiscard]] virtual std::unique_ptr<Subscription> subscribe(const Topic& topic) = 0;

    [[nodiscard]] virtual int nodeCount() const = 0;
    /// Keys may share a command or a script only when this is the same for all of them.
    [[nodiscard]] virtual int shardOf(const QByteArray& key) const = 0;

    [[nodiscard]] const ClientOptions& options() const { return m_options; }
    [[nodiscard]] Clock& clock() const { return m_clock; }
    [[nodiscard]] Link& link() { return m_link; }

protected:
    using ReplyHandler = std::function<void(Result<Reply>)>;

    Client(Clock& clock, ClientOptions options);

    virtual void dispatch(Node node, const Command& command, ReplyHandler handler) = 0;
    [[nodiscard]] virtual Node nodeOf(const QByteArray& key) const = 0;

private:
    Clock& m_clock;
    ClientOptions m_options;
    Link m_link;
};

} // namespace lockscope::redis
