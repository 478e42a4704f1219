#include "Cli.h"
#include "support/StoredLocks.h"

#include <csignal>

namespace lockscope::testing {

class TestListing : public QObject {
    Q_OBJECT

    [[nodiscard]] QStringList atServer(const QStringList& arguments) const
    {
        return arguments + QStringList{"--url", m_server.server().urlWithPassword()};
    }

    [[nodiscard]] QStringList listed(const QStringList& options) const
    {
        QStringList names;
        for (const auto& lock : runCli(atServer(QStringList{"list", "--json"} + options)).json()["locks"].toArray())
            names << lock.toObject()["name"].toString();
        return names;
    }

    /// Once it has asked for the lock's queue, it has read the lock.
    [[nodiscard]] bool isBeingWatched()
    {
        // By a later reading, the program has taken in the first.
        static const QRegularExpression readAgain("cmdstat_pttl:calls=(?![12],)");
        const auto hasReadAgain = [this] {
            const auto calls = QString::fromUtf8(m_server.call("INFO", "commandstats").bytes);
            return calls.contains("cmdstat_lrange") && calls.contains(readAgain);
        };
        return QTest::qWaitFor(hasReadAgain, 30'000);
    }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "RESETSTAT");
    }

    void isIncompleteForAUserWhoMayReadOnlySomeKeys()
    {
        storeLock(m_server, "mine");
        storeLock(m_server, "theirs");
        m_server.call("SET", "lock:theirs", "t9Xk2");
        const auto result = runCli({"list", "--json", "--url", addUser(m_server, "~mine +@all").urlWithPassword()});
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.json()["locks"].toArray().size(), 1);
        QCOMPARE(result.json()["complete"], false);
        QCOMPARE(result.json()["unreadable_keys"], 2);

        const Listener mine(m_server, "redisson_lock__channel:{mine}");
        const Listener theirs(m_server, "redisson_lock__channel:{theirs}");
        const auto login = addUser(m_server, "~mine +@all").urlWithPassword();
        const auto waiting = runCli({"list", "--waiting", "--json", "--url", login}).json();
        QCOMPARE(waiting["locks"].toArray().size(), 1);
        QCOMPARE(waiting["complete"], false);
        QCOMPARE(waiting["unreadable_keys"], 1);
    }

    void printsTheDocumentedJson()
    {
        storeLock(m_server, "orders:42", ada, 2);
        storeWaiter(m_server, "orders:42", ben);
        const Listener waiter(m_server, "redisson_lock__channel:{orders:42}:" + ben);
        const auto result = runCli(atServer({"list", "--json"}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["complete"].toBool(), true);

        const auto lock = result.json()["locks"].toArray().first().toObject();
        const QJsonObject holder{{"owner", QString::fromLatin1(ada)}, {"count", 2}, {"mode", "exclusive"}};
        QCOMPARE(lock["name"], "orders:42");
        QCOMPARE(lock["kind"], "fair");
        QCOMPARE(lock["holders"].toArray(), QJsonArray{holder});
        QCOMPARE(lock["queue"].toArray(), QJsonArray{QString::fromLatin1(ben)});
        QCOMPARE(lock["waiting_clients"], 1);
        QCOMPARE(lock["expires_at_ms"].toInteger(), m_server.call("PEXPIRETIME", "orders:42").integer);
        QVERIFY(lock["ttl_ms"].toInteger() > 0 && lock["held_for_ms"].isDouble() && lock["blocked_for_ms"].isDouble());
        QCOMPARE(lock["verdict"], "observing");
        QCOMPARE(runCli(atServer({"show", "orders:42", "--json"})).json().keys(), lock.keys());
    }

    void printsATableWithTroubleFirst()
    {
        VERIFY_CONTAINS(runCli(atServer({"list"})).out, "No locks on " + m_server.server().label());
        storeLock(m_server, "healthy");
        m_server.call("HSET", "stuck", ben, 1);
        const auto lines = runCli(atServer({"list"})).out.split('\n');
        VERIFY_CONTAINS(lines.at(0), m_server.server().label());
        QCOMPARE(lines.at(1), "1 no expiry, 1 observing");
        QCOMPARE(lines.at(4).simplified(), "stuck reentrant " + QString::fromLatin1(ben) + " 1 none 0 no-expiry");
        QCOMPARE(lines.at(5).indexOf("observing"), lines.at(3).indexOf("VERDICT"));
        QVERIFY(runCli(atServer({"show", "stuck", "--json"})).json()["ttl_ms"].isNull());
    }

    void pointsToOtherDatabases()
    {
        storeLock(m_server, "job");
        m_server.call("MOVE", "job", 3);
        VERIFY_CONTAINS(runCli(atServer({"list"})).err, "1 in database 3");
        VERIFY_CONTAINS(runCli(atServer({"show", "job"})).err, "1 in database 3");
        const auto there = runCli({"list", "--url", m_server.server().urlWithPassword() + "/3"});
        VERIFY_CONTAINS(there.out, "job");
        QVERIFY(!there.err.contains("database"));
    }

    void filters()
    {
        storeLock(m_server, "orders:1", ada);
        storeLock(m_server, "orders:2", ben);
        storeLock(m_server, "stock", ben);
        const Listener waiter(m_server, "redisson_lock__channel:{stock}");
        QCOMPARE(listed({"--unpaced"}), QStringList({"orders:1", "orders:2", "stock"}));
        QCOMPARE(listed({"--match", "orders:*"}), QStringList({"orders:1", "orders:2"}));
        QCOMPARE(listed({"--owner", "65f2be5c"}), QStringList({"orders:2", "stock"}));
        QCOMPARE(listed({"--waiting"}), QStringList{"stock"});
    }

    void takesNamesAsItPrintsThem()
    {
        const QString shown = R"(锁\\\x1b[2J\x00\xff)";
        storeLock(m_server, QByteArray("锁\\\x1b[2J\0\xff", 10));
        QCOMPARE(listed({"--match", R"(*\xff)"}), QStringList{shown});
        const auto result = runCli(atServer({"show", shown}));
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.out, shown);
    }

    void saysNoToWhatIsNotALock()
    {
        m_server.call("SET", "cache", "x");
        const auto missing = runCli(atServer({"show", "nothing", "--json"}));
        VERIFY_STATUS(missing, 1);
        VERIFY_CONTAINS(missing.err, "no lock “nothing”");
        const auto other = runCli(atServer({"show", "cache"}));
        VERIFY_STATUS(other, 1);
        VERIFY_CONTAINS(other.err, "not a lock");
    }

    void observesRenewals()
    {
        storeLock(m_server, "job");
        CliProcess list(atServer({"list", "--json", "--observe", "4s", "--long-held", "1s"}));
        QVERIFY(isBeingWatched());
        m_server.call("PEXPIRE", "job", storedLease);
        QCOMPARE(list.finish().json()["locks"].toArray().first().toObject()["verdict"], "long-held");
    }

    void watchesALockThatComesAndGoes()
    {
        CliProcess show(atServer({"show", "job", "--json", "--observe", "3s"}));
        for (int turn = 0; turn < 200 && show.soFar().out.isEmpty(); ++turn) {
            storeLock(m_server, "job", turn % 2 == 0 ? ada : ben);
            letPass(130ms);
            m_server.call("DEL", "job");
            letPass(130ms);
        }
        const auto result = show.finish();
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.json()["verdict"], "busy");
    }

    void showsProgressOnATerminal()
    {
        const auto result = CliProcess::onTerminal(atServer({"list", "--observe", "1s"}))->finish();
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.out, "Observing " + m_server.server().label());
    }

    void printsWhatItHasWhenInterrupted()
    {
        storeLock(m_server, "job");
        CliProcess list(atServer({"list", "--json", "--observe", "1h"}));
        QVERIFY(isBeingWatched());
        list.sendSignal(SIGINT);
        const auto result = list.finish();
        VERIFY_STATUS(result, 130);
        QCOMPARE(result.json()["complete"], false);
        QCOMPARE(result.json()["locks"].toArray().size(), 1);
    }

    void takesThePasswordFromTheEnvironment()
    {
        const QStringList list{"list", "--url", "redis://" + m_server.server().label()};
        const auto right = runCli(list, {"REDISCLI_AUTH=" + QString::fromLatin1(m_server.server().password)});
        VERIFY_STATUS(right, 0);
        const auto wrong = runCli(list, {"REDISCLI_AUTH=hunter2"});
        VERIFY_STATUS(wrong, 3);
        VERIFY_CONTAINS(wrong.err, "password");
        QVERIFY(!wrong.err.contains("hunter2"));
    }

    void neverTakesADeadServerForAnEmptyOne()
    {
        storeLock(m_server, "job");
        CliProcess list(atServer({"list", "--json", "--observe", "3s"}));
        QVERIFY(isBeingWatched());
        m_server.sandbox().stop();
        const auto brokenOff = list.finish();
        const auto unreachable = runCli(atServer({"list"}));
        m_server.restart();

        VERIFY_STATUS(brokenOff, 3);
        QCOMPARE(brokenOff.json()["complete"], false);
        VERIFY_STATUS(unreachable, 3);
        QCOMPARE(unreachable.out, "");
        VERIFY_CONTAINS(unreachable.err, "Cannot reach " + m_server.server().label());
    }
};

LOCKSCOPE_TEST(TestListing)

} // namespace lockscope::testing

#include "TestListing.moc"
