#pragma once

#include "lockscope/redis/Node.h"

namespace lockscope::redis {

/// Every server that one client has had to do with. A node stays at its address in memory until all are destroyed.
class Nodes : public QObject {
    Q_OBJECT

public:
    /// How to log in to it.
    enum class Login {
        Data,
        DataUnnamed, ///< Without CLIENT SETNAME.
        Sentinel,
        SentinelAsData,
    };

    Nodes(Scheduler& scheduler, Link& link, const ClientOptions& options);

    [[nodiscard]] Node& at(const Endpoint& endpoint, Login login = Login::Data);
    [[nodiscard]] Node* find(const Endpoint& endpoint, Login login = Login::Data) const;
    /// Null if that connection has closed.
    [[nodiscard]] Node* findByConnection(quint64 serial) const;

Q_SIGNALS:
    /// Only of data nodes.
    void troubled(const lockscope::redis::Endpoint& endpoint);

private:
    struct Entry {
        Endpoint endpoint;
        Login login;
        std::unique_ptr<Node> node;
    };

    [[nodiscard]] ClientOptions optionsFor(const Endpoint& endpoint, Login login) const;

    Scheduler& m_scheduler;
    Link& m_link;
    const ClientOptions& m_options;
    std::vector<Entry> m_entries;
};

} // namespace lockscope::redis
