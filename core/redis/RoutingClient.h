#pragma once

#include "lockscope/redis/Client.h"
#include "lockscope/redis/TopologyDiscovery.h"

namespace lockscope::redis {

/// The Client of every topology: one server is a cluster of one node that is never redirected from.
class RoutingClient final : public Client {
public:
    RoutingClient(Scheduler& scheduler, const ClientOptions& options);
    ~RoutingClient() override;

    FutureReply sendFor(const QByteArray& key, Command command) override;
    FutureReply sendTo(const Endpoint& node, Command command) override;
    FutureReply run(const Script& script, const Arguments& keys, const Arguments& arguments, IfSplit ifSplit) override;
    FutureReply awaitReplicas(quint64 origin, int count, Milliseconds timeout) override;
    [[nodiscard]] bool isFromPrimary(quint64 origin, const QByteArray& key) const override;
    [[nodiscard]] std::shared_ptr<SubscriptionHandle> addReceiver(const Topic& topic, Receiver& receiver) override;
    Future<Result<>> discover() override;
    [[nodiscard]] const Topology* topology() const override { return m_topology ? &*m_topology : nullptr; }
    [[nodiscard]] bool isFailing(const QByteArray& key) const override;
    void reconnect(quint64 origin) override;

private:
    struct Request {
        Command command;
        QByteArray key;
        Promise<Result<Reply>> promise;
        const Script* script = nullptr;
        /// Where it was last sent.
        Endpoint node;
        bool isForThatNode = false;
        bool isAsking = false;
        IfSplit ifSplit = IfSplit::TryAgain;
        int redirections = 0;
        int refusals = 0;
        TimePoint firstRefusedAt;
    };
    using RequestPointer = std::shared_ptr<Request>;
    using Continuation = std::function<void(const Result<>&)>;

    [[nodiscard]] RequestPointer newRequest(QByteArray key, Command command) const;
    FutureReply submit(const RequestPointer& request);
    void route(const RequestPointer& request);
    void transmit(const RequestPointer& request);
    void handle(const RequestPointer& request, Result<Reply> reply);
    /// These three say whether they took care of the request.
    bool handleErrorReply(const RequestPointer& request, const Reply& reply);
    bool redirect(const RequestPointer& request, const QByteArray& text);
    bool putOff(const RequestPointer& request);
    void tryAnotherPrimary(const RequestPointer& request, Error error);
    void sendWaits();

    [[nodiscard]] Result<Endpoint> primaryOf(const QByteArray& key) const;
    [[nodiscard]] bool mayChange() const { return m_topology && m_topology->kind != Topology::Kind::Single; }
    void afterDiscovery(Continuation continuation);
    void discovered(Result<Topology> result);
    void noteTrouble(const Endpoint& node);
    void attach(const std::shared_ptr<SubscriptionHandle>& subscriptionHandle);

    std::optional<Topology> m_topology;
    /// Nothing is routed meanwhile.
    bool m_mustDiscover = true;
    bool m_isClosing = false;
    std::vector<Continuation> m_afterDiscovery;
    std::vector<RequestPointer> m_putOff;
    /// By the connection that must carry them.
    std::map<quint64, std::vector<RequestPointer>> m_waits;
    Timer m_retry;
    Timer m_endOfTick;
    Timer m_refresh;
    std::unique_ptr<Nodes> m_nodes;
    TopologyDiscovery m_discovery;
};

} // namespace lockscope::redis
