#pragma once

#include "interop/driver/Child.h"
#include "lockscope/locks/LockClient.h"
#include "support/TestServer.h"
#include "support/TopologyChanges.h"

namespace lockscope::testing {

/// A Java service and a C++ service on the same cluster, or the same three servers, of which only a RedLock uses
/// more than the first.
/// Both name a lock by its kind and its names, such as `fair a` or `multi a b`.
class MixedCompany : public QObject {
    Q_OBJECT

protected:
    /// Far less than the 20 s that a renewed lock has left, so whoever gets in within this was woken.
    static constexpr auto wakeLimit = 10s;

    enum class Cluster { Too, Never };

    /// A row for each version of Redisson, kind that it has, profile and topology. They fill `kind` and `isCluster`.
    /// On a cluster the oldest version uses plain channels, and the newest sharded ones.
    static void addRows(const QByteArrayList& kinds, const QList<Profile>& profiles = bothProfiles(),
                        Cluster cluster = Cluster::Too);
    static QList<Profile> bothProfiles() { return {Profile::Native, Profile::Redisson}; }
    static QByteArrayList exclusiveKinds()
    {
        return {"reentrant", "spin", "fair", "fenced", "write", "multi", "redlock"};
    }

    [[nodiscard]] Child& java() { return *m_java; }
    /// One more JVM, of the row's version.
    [[nodiscard]] std::unique_ptr<Child> startDriver() const;
    [[nodiscard]] LockClient& client() { return *m_clients.front(); }
    /// On the first server, or on the cluster's node for the key.
    template <typename... Values>
    redis::Reply call(const char* name, const QByteArray& key, const Values&... values)
    {
        return m_isCluster ? callFor(m_cluster, name, key, values...) : m_servers.front().call(name, key, values...);
    }
    [[nodiscard]] std::vector<redis::Server> servers() const;
    [[nodiscard]] Lockable ours(const QByteArray& description) const;

    /// The row's kind, on the given name. A MultiLock has a second member, so two of them overlap in part.
    [[nodiscard]] QByteArray lockOfRow(const QByteArray& name = "a", const QByteArray& second = "b") const;
    /// Waits for a sign on the server that someone is asleep in lock(). A spin lock's waiter gives none.
    [[nodiscard]] bool someoneWaits();

private Q_SLOTS:
    void init();
    void cleanup();

private:
    [[nodiscard]] bool hasSubscribers();

    std::array<TestServer, 3> m_servers;
    TestDeployment m_cluster{{.kind = Deployment::Kind::Cluster}};
    bool m_isCluster = false;
    /// A JVM is slow to start, so each serves every row of its version and topology.
    std::map<std::pair<QString, bool>, std::unique_ptr<Child>> m_drivers;
    Child* m_java = nullptr;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    QByteArray m_kind;
};

} // namespace lockscope::testing
