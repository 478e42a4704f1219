#pragma once

#include "lockscope/base/text/Names.h"
#include "lockscope/redis/Client.h"
#include "lockscope/sandbox/Sandbox.h"

namespace lockscope {

/// Sandboxes that work together: one server, a primary with replicas and three sentinels, a cluster of three
/// primaries, or a primary with replicas alone. Sentinels and a cluster fail over a node that has been silent for two
/// seconds. All end as a Sandbox does.
class Deployment {
    Q_DECLARE_TR_FUNCTIONS(lockscope::Deployment)

public:
    enum class Kind { Single, Sentinel, Cluster, Replicated };

    struct Options {
        Kind kind = Kind::Single;
        /// For each primary. Unless set, a cluster has none and the others two. A single server never has any.
        std::optional<int> replicas;
        /// More lines of redis.conf for each data node. The default user must keep its password and its rights.
        QByteArray configuration;
        QByteArray sentinelConfiguration;
        /// Empty: that of the data nodes, so that one URL reaches both.
        QByteArray sentinelPassword;
        /// See Sandbox::Options. The sentinels need the certificate's lines too.
        std::optional<redis::Tls> tls;
    };

    using Members = std::vector<std::unique_ptr<Sandbox>>;

    /// Of those that fail over by themselves, or need not.
    static constexpr Names<Kind, 3> kindNames{
        {{Kind::Single, "single"}, {Kind::Sentinel, "sentinel"}, {Kind::Cluster, "cluster"}}};
    static constexpr const char* masterName = "sandbox";

    Deployment();
    explicit Deployment(Options options);
    ~Deployment();
    Q_DISABLE_COPY_MOVE(Deployment)

    /// Ends when every node serves, and a failover would succeed. Call it once.
    [[nodiscard]] Task<Result<>> start();
    /// Kills the servers, and ends a start that is under way. Without it, the destructor waits in a nested event loop.
    [[nodiscard]] Task<> close();

    [[nodiscard]] Kind kind() const { return m_options.kind; }
    /// What a client connects to, once started: the server, the sentinels, or the cluster's first primaries.
    [[nodiscard]] const redis::Server& server() const { return m_server; }
    /// The data nodes, to stop and start. The first primaries come first, and then their replicas in the same order.
    [[nodiscard]] const Members& nodes() const { return m_nodes; }
    [[nodiscard]] const Members& sentinels() const { return m_sentinels; }
    /// A shell command that connects to the first primary, once started. It holds the password.
    [[nodiscard]] QString redisCliCommand() const { return m_nodes.front()->redisCliCommand(); }

    /// These two do for a replicated deployment what a hosted service does, and nothing for the others. One makes a
    /// replica the primary. The other tells each node that is running its place, which one that was restarted has lost.
    [[nodiscard]] Task<> promote(const Sandbox* replica);
    [[nodiscard]] Task<> assignRoles();

    /// Sends a command to one node or sentinel.
    [[nodiscard]] Task<Result<redis::Reply>> call(const Sandbox* member, redis::Command command);

private:
    using Expectation = std::function<bool(const redis::Reply&)>;

    struct Step {
        const Sandbox* member;
        redis::Command command;
        /// The command is repeated until this holds for its reply. Null: any reply that is not an error.
        Expectation expectation;
    };

    Task<Result<>> startReplication();
    Task<Result<>> startSentinels();
    Task<Result<>> startCluster();
    Task<Result<>> add(size_t count, Sandbox::Role role, QByteArray configuration);
    Task<Result<>> perform(std::vector<Step> steps);

    void kill();
    [[nodiscard]] std::vector<Step> stepsToJoin() const;
    [[nodiscard]] std::vector<Step> stepsToSettle(const QByteArrayList& primaryIds) const;
    [[nodiscard]] size_t replicaCount() const;
    void startFrom(const Members& members, size_t count);

    Options m_options;
    QByteArray m_password = Sandbox::newPassword();
    redis::Server m_server;
    Members m_nodes;
    Members m_sentinels;
    const Sandbox* m_promoted = nullptr;
    Scheduler m_scheduler;
    Scope m_scope;
};

} // namespace lockscope
