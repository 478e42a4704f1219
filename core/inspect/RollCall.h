#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/inspect/Status.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

/// Keeps a report of which nodes answer, so that the others can be read without waiting for those that do not.
class RollCall {
public:
    /// All three must outlive it, and the scope must be drained before it is destroyed.
    RollCall(redis::Client& client, NodeReport& report, Scope& scope);

    /// Brings the report up to date, and yields whether a node has come, gone or taken over.
    /// It fails if no primary answers.
    [[nodiscard]] Task<Result<bool>> call();
    /// How long the slowest node took to answer the last call.
    [[nodiscard]] Duration latency() const { return m_latency; }

private:
    struct MemoryQuestions {
        QString node;
        redis::FutureReply memory;
        redis::FutureReply stats;
    };

    Task<> ping(redis::Endpoint node);
    Task<> askForDetailsIfDue();
    Task<> askForInfo();
    Task<> askAboutEvictions();

    redis::Client& m_client;
    NodeReport& m_report;
    Scope& m_scope;
    std::vector<redis::Endpoint> m_beingPinged;
    bool m_hasChanged = false;
    TimePoint m_infoDue;
    Duration m_latency{};
    bool m_tellsEvictions = true;
    /// Each primary's count at the last call.
    QMap<QString, qint64> m_evicted;
};

/// Primaries first.
[[nodiscard]] std::vector<redis::Endpoint> allNodes(const redis::Topology& topology);

} // namespace lockscope::inspect
