#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/inspect/Status.h"
#include "lockscope/redis/Client.h"

#include <QSet>

namespace lockscope::inspect {

/// Finds waiters by their subscriptions. Each node knows only its own subscribers, and a cluster has plain and sharded
/// channels, so all are asked for both. Calls fail with ErrorCode::Denied where waiters cannot be seen at all.
class Channels {
public:
    /// Both must outlive it. The client must have its topology, and nodes that the report has as down are left out.
    Channels(redis::Client& client, const NodeReport& report);

    /// The channels of locks that have a subscriber.
    [[nodiscard]] Task<Result<QSet<QByteArray>>> list();
    /// How many of those each node had, by its label.
    [[nodiscard]] const QMap<QString, qint64>& countsByNode() const { return m_countsByNode; }
    /// How many clients listen to each. The calls of one turn share their commands.
    [[nodiscard]] Task<Result<std::vector<int>>> count(QByteArrayList channels);

private:
    struct Tally;

    Task<Result<std::vector<int>>> countBothWays(QByteArrayList channels);
    /// One reply from each node that answers, by its label.
    Task<Result<std::map<QString, redis::Reply>>> askEveryNode(redis::Command command);
    Task<Result<std::vector<int>>> countOneWay(const char* subcommand, QByteArrayList channels);

    redis::Client& m_client;
    const NodeReport& m_report;
    /// The one that has not been sent yet, if any.
    std::shared_ptr<Tally> m_openTally;
    QMap<QString, qint64> m_countsByNode;
};

} // namespace lockscope::inspect
