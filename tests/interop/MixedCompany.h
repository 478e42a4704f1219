#pragma once

#include "interop/driver/Child.h"
#include "lockscope/locks/LockClient.h"
#include "support/TestServer.h"

namespace lockscope::testing {

/// A Java service and a C++ service on the same three servers. Only a RedLock uses more than the first.
/// Both name a lock by its kind and its names, such as `fair a` or `multi a b`.
class MixedCompany : public QObject {
    Q_OBJECT

protected:
    /// Far less than the 20 s that a renewed lock has left, so whoever gets in within this was woken.
    static constexpr auto wakeLimit = 10s;

    /// A row for each version of Redisson, profile and kind that the version has. They fill `kind`.
    static void addRows(const QByteArrayList& kinds, const QList<Profile>& profiles = bothProfiles());
    static QList<Profile> bothProfiles() { return {Profile::Native, Profile::Redisson}; }
    static QByteArrayList exclusiveKinds()
    {
        return {"reentrant", "spin", "fair", "fenced", "write", "multi", "redlock"};
    }

    [[nodiscard]] Child& java() { return *m_java; }
    /// One more JVM, of the row's version.
    [[nodiscard]] std::unique_ptr<Child> startDriver() const;
    [[nodiscard]] LockClient& client() { return *m_clients.front(); }
    [[nodiscard]] TestServer& redis() { return m_servers.front(); }
    [[nodiscard]] Lockable ours(const QByteArray& description) const;

    /// The row's kind, on the given name. A MultiLock has a second member, so two of them overlap in part.
    [[nodiscard]] QByteArray lockOfRow(const QByteArray& name = "a", const QByteArray& second = "b") const;
    /// Waits for a sign on the server that someone is asleep in lock(). A spin lock's waiter gives none.
    [[nodiscard]] bool someoneWaits();

private Q_SLOTS:
    void init();
    void cleanup();

private:
    std::array<TestServer, 3> m_servers;
    /// A JVM is slow to start, so each version's serves every row.
    std::map<QString, std::unique_ptr<Child>> m_drivers;
    Child* m_java = nullptr;
    std::vector<std::unique_ptr<LockClient>> m_clients;
    QByteArray m_kind;
};

} // namespace lockscope::testing
