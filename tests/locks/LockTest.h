#pragma once

#include "lockscope/locks/Keys.h"
#include "lockscope/locks/LockClient.h"
#include "support/TestServer.h"

#include <QSignalSpy>

#include <deque>

namespace lockscope::testing {

/// The base of the lock tests: an empty server for each, and every test once for each profile.
///
/// The tests follow the behaviours that Redisson's own suites pin, scaled down in time. Where they wait for something
/// that a release should bring about, the lease in the way is far longer than their patience.
class LockTest : public QObject {
    Q_OBJECT

protected:
    static constexpr auto patience = 15s;
    static constexpr auto longLease = 10min;
    /// Long enough to survive a busy machine.
    static constexpr Milliseconds shortWatchdog = 900ms;

    [[nodiscard]] static Profile profile();
    [[nodiscard]] LockOptions options(Milliseconds watchdog = longLease);
    /// Lives until the test ends.
    LockClient& newClient(const LockOptions& options);
    LockClient& newClient(Milliseconds watchdog = longLease) { return newClient(options(watchdog)); }

    [[nodiscard]] TestServer& server() { return m_server; }
    [[nodiscard]] Scheduler& scheduler() { return m_scheduler; }
    [[nodiscard]] bool exists(const QByteArray& key) { return m_server.call("EXISTS", key).integer == 1; }
    [[nodiscard]] qint64 ttlOf(const QByteArray& key) { return m_server.call("PTTL", key).integer; }
    [[nodiscard]] qint64 listeners(const QByteArray& channel);
    /// Runs until the client's waiters have been refused, have subscribed, and have been refused again, as they try
    /// once more then. By default it is the newest client.
    static void awaitWaiting(const LockClient& client);
    void awaitWaiting() const { awaitWaiting(m_clients.back()); }

    /// Adds a `kind` column with a row for each.
    static void forKinds(std::initializer_list<LockKind> kinds);
    static void forEveryKind();
    static void forEveryExclusiveKind();
    /// A lock that a holder of `kind` keeps out.
    [[nodiscard]] static LockKind rivalOf(LockKind kind) { return kind == LockKind::Read ? LockKind::Write : kind; }

    /// `granted`, `busy` or the error.
    [[nodiscard]] static QString describe(const Attempt& attempt);
    [[nodiscard]] static QString tryOnce(const Lockable& lock, Owner owner);
    [[nodiscard]] static Lease take(const Lockable& lock, Owner owner, std::optional<Milliseconds> lease = {});

    /// Reads, dawdles and writes back under the lock, so that any overlap loses an update.
    Task<Result<>> countUnder(Lockable lock, int* counter, int rounds, Terms terms = {});
    /// Yields the count that `threads` contenders for each of the locks reach together.
    int countTogether(const std::vector<Lockable>& locks, int threads, int rounds, const Terms& terms = {});

private Q_SLOTS:
    void initTestCase_data();
    void cleanup();

private:
    TestServer m_server;
    Scheduler m_scheduler;
    std::deque<LockClient> m_clients;
};

} // namespace lockscope::testing

#define WAIT_UNTIL(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 15000)
