#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/base/async/Wait.h"
#include "lockscope/inspect/model/Status.h"
#include "lockscope/redis/Client.h"

#include <QSet>

namespace lockscope::inspect {

/// Finds waiters by their subscriptions. Each node knows only its own subscribers, and a cluster has plain and sharded
/// channels, so all are asked for both. Calls fail with ErrorCode::Denied where waiters cannot be seen at all.
class Channels {
public:
    /// Both must outlive it. Nodes that the report has as down are left out.
    Channels(redis::Client& client, const NodeReport& report);

    /// The names whose channels have a subscriber. Given a text, only those that contain it.
    [[nodiscard]] Task<Result<QSet<QByteArray>>> list(QByteArray part = {});
    /// Ends when no such listing is under way.
    [[nodiscard]] Task<> awaitListings();
    /// The waiters that had a channel of this fair lock when it was last listed.
    [[nodiscard]] QByteArrayList fairWaitersOf(const QByteArray& name) const { return m_fairWaiters.values(name); }
    /// A lock with a longer name that contains this one, for which any of these waited then.
    [[nodiscard]] std::optional<QByteArray> longerNameAwaitedBy(const QByteArray& name,
                                                                const QByteArrayList& waiters) const;
    /// How many channels each node had, by its label.
    [[nodiscard]] const QMap<QString, qint64>& countsByNode() const { return m_countsByNode; }
    [[nodiscard]] bool reachesEveryNode() const { return m_report.unseenReplicas == 0 && m_report.outages.empty(); }
    /// How many clients listen to each. Calls in one pass of the event loop share their commands.
    [[nodiscard]] Task<Result<std::vector<int>>> count(QByteArrayList channels);

private:
    struct CountBatch;

    Task<Result<QSet<QByteArray>>> listChannels(QByteArray part);
    Task<Result<std::vector<int>>> countBothWays(QByteArrayList channels);
    /// One reply from each node that answers, by its label.
    Task<Result<std::map<QString, redis::Reply>>> askEveryNode(redis::Command command);
    Task<Result<std::vector<int>>> countOneWay(const char* subcommand, QByteArrayList channels);

    redis::Client& m_client;
    const NodeReport& m_report;
    /// The one that has not been sent yet, if any.
    std::shared_ptr<CountBatch> m_openBatch;
    QMap<QString, qint64> m_countsByNode;
    QMultiHash<QByteArray, QByteArray> m_fairWaiters;
    int m_listings = 0;
    AsyncEvent m_listed;
};

} // namespace lockscope::inspect
