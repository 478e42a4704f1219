#include "Cli.h"
#include "support/StoredLocks.h"

namespace lockscope::testing {

/// Waiters that no lock's hash or queue tells of: how they are shown, and how they are woken.
class TestWaiters : public QObject {
    Q_OBJECT

    TestServer m_server;

    [[nodiscard]] QStringList on(const QStringList& arguments) const
    {
        return arguments + QStringList{"--url", m_server.server().urlWithPassword()};
    }

    CliResult release(const QStringList& arguments)
    {
        return runCli(on(QStringList{"release", "--reason", "drill", "--yes"} + arguments));
    }

    /// Each listed lock with its kind and verdict.
    QString listed(const QStringList& options = {})
    {
        QStringList rows;
        for (const auto& entry : runCli(on(QStringList{"list", "--json"} + options)).json()["locks"].toArray()) {
            const auto lock = entry.toObject();
            rows << lock["name"].toString() + ' ' + lock["kind"].toString() + ' ' + lock["verdict"].toString();
        }
        return rows.join(", ");
    }

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void findsTheQueueThatANameMapperLeftOut_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::newRow("a prefix") << QByteArray("app:seats");
        QTest::newRow("a suffix") << QByteArray("seats-prod");
    }
    void findsTheQueueThatANameMapperLeftOut()
    {
        QFETCH(const QByteArray, name);
        storeLock(m_server, name);
        storeWaiter(m_server, "seats", ben);
        storeWaiter(m_server, "seats", cem);
        const Listener first(m_server, "redisson_lock__channel:{" + name + "}:" + ben);
        const Listener second(m_server, "redisson_lock__channel:{" + name + "}:" + cem);
        QCOMPARE(listed(), name + " fair observing");
        VERIFY_STATUS(runCli(on({"check", "--observe", "1500ms"})), 0);
        QCOMPARE(runCli(on({"show", name, "--json"})).json()["queue"].toArray().size(), 2);

        VERIFY_STATUS(release({name, "--owner", ada}), 0);
        QTRY_COMPARE(first.heard().size(), 1);
        QCOMPARE(second.heard().size(), 0);
    }

    void showsAndWakesAListenerThatIsNotInTheQueue()
    {
        const Listener waiter(m_server, "redisson_lock__channel:{seats}:" + ben);
        const auto stranded = runCli(on({"list", "--json"})).json()["stranded"].toArray();
        QCOMPARE(stranded.at(0).toObject()["unqueued"].toArray(), QJsonArray{QString(ben)});
        VERIFY_CONTAINS(release({"seats", "--wake"}).out, "Sent a wake-up");
        QTRY_COMPARE(waiter.heard().size(), 1);

        storeLock(m_server, "seats");
        VERIFY_CONTAINS(runCli(on({"show", "seats"})).out, ben + ", listening");
        VERIFY_STATUS(release({"seats", "--owner", ada}), 0);
        QTRY_COMPARE(waiter.heard().size(), 2);
        VERIFY_CONTAINS(release({"nobody", "--wake"}).out, "no waiter was seen");
    }

    void listsSemaphoresAndLatchesOnlyByTheirWaiters()
    {
        m_server.call("MSET", "pool", 0, "startup", 2, "visits", 0, "{tagged}", 0);
        const Listener first(m_server, "redisson_sc:{pool}");
        const Listener second(m_server, "redisson_countdownlatch__channel__{startup}");
        const Listener third(m_server, "redisson_sc:{tagged}");
        QCOMPARE(listed({"--waiting"}), "pool semaphore awaited, startup latch awaited, {tagged} semaphore awaited");
        QCOMPARE(runCli(on({"show", "startup", "--json"})).json()["latch_count"], 2);
        VERIFY_STATUS(runCli(on({"check", "--observe", "1s"})), 0);
        VERIFY_STATUS(runCli(on({"check", "--observe", "2s", "--blocked", "1s"})), 1);

        m_server.call("DEL", "startup");
        VERIFY_STATUS(release({"startup", "--wake"}), 0);
        QTRY_COMPARE(second.heard(), QByteArrayList{"0"});
    }

    void givesAPermitBackOnlyToASemaphore()
    {
        m_server.call("MSET", "pool", 0, "visits", 0);
        const Listener waiter(m_server, "redisson_sc:{pool}");
        VERIFY_STATUS(release({"visits", "--permit"}), 1);
        VERIFY_STATUS(release({"pool", "--permit"}), 0);
        QTRY_COMPARE(waiter.heard(), QByteArrayList{"1"});
        QCOMPARE(m_server.call("GET", "pool").bytes + m_server.call("GET", "visits").bytes, "10");
        VERIFY_CONTAINS(runCli({"audit", "--json"}).out, "Gave one permit back");
        VERIFY_STATUS(release({"pool", "--wake"}), 0);
        QTRY_COMPARE(waiter.heard(), QByteArrayList({"1", "1"}));
    }

    void aPermitThatComesBackWithdrawsTheOffer()
    {
        m_server.call("SET", "pool", 0);
        const Listener waiter(m_server, "redisson_sc:{pool}");
        const auto asking = CliProcess::onTerminal(on({"release", "pool", "--permit", "--reason", "drill"}));
        QVERIFY(asking->waitFor("Give one permit back?"));
        QTRY_COMPARE(m_server.call("PUBSUB", "NUMPAT").integer, 3);
        m_server.call("PUBLISH", "redisson_sc:{pool}", 1);
        QVERIFY(asking->waitFor("none is offered"));
        asking->type("y\n");
        VERIFY_STATUS(asking->finish(), 1);
        QCOMPARE(m_server.call("GET", "pool").bytes, "0");
    }

    void wakesPythonRedisLockWhateverItsValue()
    {
        Scheduler scheduler;
        const auto client = redis::Client::create(
            scheduler, {.server = m_server.server(), .access = redis::Access::ReadWrite, .timeouts = {.reply = 1min}});
        for (const bool isHeld : {true, false}) {
            if (isHeld)
                m_server.call("SET", "lock:deploy", "worker-on-web1");
            const auto woken = client->send(redis::Command("BLPOP", "lock-signal:deploy", 0));
            QTRY_COMPARE(m_server.call("INFO", "clients").infoField("blocked_clients"), "1");
            VERIFY_STATUS(release(isHeld ? QStringList{"lock:deploy", "--owner", "worker-on-web1"}
                                         : QStringList{"lock:deploy", "--wake"}),
                          0);
            QTRY_VERIFY(woken.await_ready());
        }
        m_server.call("SET", "lock:deploy", "worker-on-web1");
        VERIFY_STATUS(release({"lock:deploy", "--owner", "worker-on-web1"}), 0);
        QCOMPARE(m_server.call("DBSIZE").integer, 0);
    }

    void releasesAnEmptyValueAndNothingElseForAnEmptyOwner()
    {
        m_server.call("SET", "users~lock", "");
        storeLock(m_server, "job");
        QCOMPARE(listed({"--match", "users*"}), "users~lock string no-expiry");
        VERIFY_STATUS(release({"job", "--owner", ""}), 2);
        VERIFY_STATUS(release({"users~lock", "--owner", ""}), 0);
        QCOMPARE(m_server.call("DBSIZE").integer, 1);
    }

    void showSaysHowToAddARule()
    {
        m_server.call("SET", "sync_task", "0123456789abcdef0123456789abcdef");
        VERIFY_CONTAINS(runCli(on({"show", "sync_task"})).err, "rules add 'sync_task'");
    }
};

LOCKSCOPE_TEST(TestWaiters)

} // namespace lockscope::testing

#include "TestWaiters.moc"
