#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/model/Status.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

/// Keeps a report of which nodes answer, so that the others can be read without waiting for those that do not, and of
/// what the primaries say of themselves.
class NodeHealth {
public:
    /// All three must outlive it, and the scope must be drained before it is destroyed.
    NodeHealth(redis::Client& client, NodeReport& report, Scope& scope);

    /// Brings the report up to date, and yields whether a node has come, gone, taken over or begun to take writes
    /// again. It fails if no primary answers.
    [[nodiscard]] Task<Result<bool>> check();
    /// Brings the next INFO forward.
    void askSoon();
    /// How long the slowest node took to answer the last call.
    [[nodiscard]] Duration latency() const { return m_latency; }
    /// Any since this was last called.
    [[nodiscard]] std::optional<Restart> takeRestart() { return std::exchange(m_restart, std::nullopt); }

private:
    /// What a primary last reported.
    struct NodeRecord {
        quint64 connection = 0;
        bool offersNoTouch = false;
        /// The last connection that was asked not to touch keys, and whether it agreed.
        quint64 askedNotToTouch = 0;
        bool touchesKeys = true;
        bool cannotSave = false;
        Eviction eviction = Eviction::AnyKey;
        QByteArray runId;
        std::optional<qint64> evictedKeys;
        std::optional<qint64> refusedWrites;
        std::optional<TimePoint> refusedWriteAt;
    };

    Task<> ping(redis::Endpoint node);
    Task<> askForInfoIfDue();
    Task<> askReplicas();
    Task<> askNotToTouch();
    void noteRole(const redis::Reply& info);
    void followPrimary(const QString& node, const redis::Reply& info);
    void noteCounts(const QString& node, const redis::Reply& info);
    [[nodiscard]] bool refusesWrites(const QString& node, const redis::Reply& info) const;

    redis::Client& m_client;
    NodeReport& m_report;
    Scope& m_scope;
    std::vector<redis::Endpoint> m_beingPinged;
    bool m_hasChanged = false;
    TimePoint m_infoAskedAt;
    TimePoint m_infoDue;
    Duration m_latency{};
    /// When a single address that has led to a primary may be connected to anew, and the pause after that.
    TimePoint m_reconnectDue = never;
    Duration m_reconnectPause{};
    /// By each node's label.
    QMap<QString, NodeRecord> m_records;
    std::optional<Restart> m_restart;
};

/// At once, if the client has one.
[[nodiscard]] Task<Result<>> awaitTopology(redis::Client& client);

/// Primaries first.
[[nodiscard]] std::vector<redis::Endpoint> allNodes(const redis::Topology& topology);

/// Finds out whether the server is holding back writes, as `CLIENT PAUSE WRITE` and a failover do. Reads go on then, so
/// every holder would seem to have stopped renewing.
///
/// It counts a HyperLogLog that does not exist, which changes nothing, but which such a server holds back as well.
/// That blocks a connection, so it has one of its own, opened when a renewal is first late or a client blocked.
class WriteProbe {
public:
    /// The scope must be drained before this is destroyed.
    WriteProbe(Scheduler& scheduler, const redis::Server& server, Scope& scope);

    /// Probes the node of this lock, unless a probe is unanswered. A usual reply takes less than `timeout`.
    void probe(const QByteArray& name, Duration timeout);
    /// The same for no lock in particular, every few seconds while a primary has blocked clients.
    void probeIfDue(const NodeReport& nodes, Duration timeout);

    [[nodiscard]] bool isUnanswered() const { return m_isUnanswered; }
    /// Whether no answer has come for some seconds, though the server answers reads.
    [[nodiscard]] bool isHeldBack() const { return m_unansweredSince && now() - *m_unansweredSince > 2s; }
    /// Whether an answer has taken long since the last call.
    [[nodiscard]] bool takePause() { return std::exchange(m_wasPaused, false); }
    void shutDown() { m_client->link().cut(); }

private:
    Task<> awaitReply(QByteArray name, Duration timeout);

    std::unique_ptr<redis::Client> m_client;
    Scope& m_scope;
    std::optional<TimePoint> m_unansweredSince;
    TimePoint m_due;
    bool m_isAllowed = true;
    bool m_isUnanswered = false;
    bool m_wasPaused = false;
};

} // namespace lockscope::inspect
