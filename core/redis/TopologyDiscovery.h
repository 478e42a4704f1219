#pragma once

#include "lockscope/redis/Nodes.h"
#include "lockscope/redis/Topology.h"

namespace lockscope::redis {

/// Finds out what a deployment looks like, by asking one address after another.
///
/// It goes by callbacks, not coroutines, so that a client can be destroyed at any moment without being drained.
class TopologyDiscovery {
public:
    using Handler = std::function<void(Result<Topology>)>;

    TopologyDiscovery(Scheduler& scheduler, Nodes& nodes, const ClientOptions& options, Handler handler);

    /// Does nothing while it runs. The handler is called once for each run, and never from inside this call.
    void start();
    /// The same, from the next address: a node that is cut off from its cluster goes on giving the old map.
    void startElsewhere();
    [[nodiscard]] bool isRunning() const { return m_isRunning; }
    /// For good: the replies that are still to come are ignored.
    void abandon() { m_isAbandoned = true; }

private:
    using Step = std::function<void(const Result<Reply>&)>;

    void askNext();
    void askWhatItIs();
    void askForSlots(bool isKnownCluster);
    /// The announced addresses of primaries, with their node ids.
    using NodeIds = std::vector<std::pair<Endpoint, QByteArray>>;
    void verifyMappings(Topology cluster, const QByteArray& primaryId, NodeIds unverified);
    void probeForShardedChannels(Topology cluster, const QByteArray& primaryId);
    void preferAskedAddress(Topology cluster, const QByteArray& primaryId);
    void probeForCluster();
    void probeForHangUp();
    void probeForProxy();
    void askSentinel();
    void askForRole(const Endpoint& node, Topology::Kind kind);
    void findDetachedReplicas(const Topology& found, const Reply& attached);
    void checkForSuccessor(const Topology& found, const QByteArray& history, std::vector<Endpoint> detached,
                           bool isSecondTry = false);
    void confirmWithSentinel(const Topology& found);
    void awaitFailover(const Endpoint& from, const Endpoint& to);
    void ask(Node& node, const Command& command, Step step);

    void noCluster(bool answersInfo = false);
    void moveOn(const Error& error);
    void finish(Result<Topology> result);

    Nodes& m_nodes;
    const Server& m_server;
    bool m_takesLocks;
    Handler m_handler;
    /// The last to answer comes first.
    std::vector<Endpoint> m_candidates;
    size_t m_asked = 0;
    std::optional<Error> m_bestError;
    std::optional<Topology::Kind> m_knownKind;
    /// Empty until that has been probed.
    std::optional<bool> m_hasShardedChannels;
    QByteArrayList m_verifiedIds;
    bool m_tellsNodeIds = true;
    bool m_takesOnlyKeyCommands = false;
    Nodes::Login m_sentinelLogin = Nodes::Login::Sentinel;
    int m_rounds = 0;
    bool m_isWorthAnotherRound = false;
    bool m_isRunning = false;
    bool m_isAbandoned = false;
    Timer m_round;
};

} // namespace lockscope::redis
