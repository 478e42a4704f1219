#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/tracking/ReadBudget.h"
#include "lockscope/redis/Client.h"
#include "lockscope/redis/NodeConnection.h"

#include <list>

namespace lockscope::inspect {

/// Has each primary report every change to a key with one of some prefixes, by client tracking in broadcast mode. That
/// is a setting of our own connection, and ends with it. A report names neither the change nor the database.
class PrefixTracking : public QObject {
    Q_OBJECT

public:
    /// The client must outlive it. Without a prefix every write would be reported, so there must be one, and none
    /// may start with another. Past its
    /// budget, in reports a second, it is dropped for a while.
    PrefixTracking(redis::Client& client, QByteArrayList prefixes, int budget);

    /// Follows the primaries as they come and go. Call it in each round.
    void maintain(const NodeReport& nodes);
    /// It is on while every primary reports.
    [[nodiscard]] FeedStatus::Tracking state() const;

Q_SIGNALS:
    /// No slot may destroy this.
    void changed(const QByteArray& key);

private:
    struct NodeTracking {
        redis::Endpoint node;
        std::unique_ptr<redis::NodeConnection> connection;
        bool isListening = false;
    };

    void open(const redis::Endpoint& node);
    /// Calls `next` with the reply, unless the command failed.
    void send(NodeTracking& tracked, const redis::Command& command, std::function<void(const redis::Reply&)> next);

    redis::Client& m_client;
    QByteArrayList m_prefixes;
    RateLimit m_budget;
    bool m_wasRefused = false;
    bool m_wasDropped = false;
    TimePoint m_maintenanceDue;
    std::list<NodeTracking> m_nodes;
};

} // namespace lockscope::inspect
