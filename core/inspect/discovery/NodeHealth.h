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
    [[nodiscard]] Task<Result<bool>> call();
    /// Has the primaries asked about themselves sooner than usual.
    void askSoon();
    /// How long the slowest node took to answer the last call.
    [[nodiscard]] Duration latency() const { return m_latency; }
    /// Any since this was last called.
    [[nodiscard]] std::optional<Restart> takeRestart() { return std::exchange(m_restart, std::nullopt); }

private:
    /// What a primary said last time.
    struct Memory {
        quint64 connection = 0;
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
    QMap<QString, Memory> m_memories;
    std::optional<Restart> m_restart;
};

/// At once, if the client has one.
[[nodiscard]] Task<Result<>> awaitTopology(redis::Client& client);

/// Primaries first.
[[nodiscard]] std::vector<redis::Endpoint> allNodes(const redis::Topology& topology);

} // namespace lockscope::inspect
