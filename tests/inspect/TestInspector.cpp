#include "Surveying.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "lockscope/locks/LockClient.h"

#include <QThreadPool>

namespace lockscope::testing {

using namespace inspect;

namespace {

QString verdictOf(const Inspector& inspector, const QByteArray& name)
{
    const auto lock = inspector.snapshot()->find(name);
    return lock ? nameOf(lock->verdict, verdictNames) : "unlisted";
}

} // namespace

class TestInspector : public QObject {
    Q_OBJECT

    TestServer m_server;

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }
    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }

    void followsALockFromRenewalToExpiry()
    {
        const Inspector inspector({.server = m_server.server()});
        QStringList verdicts;
        connect(&inspector, &Inspector::snapshotTaken, &inspector, [&] { verdicts << verdictOf(inspector, "job"); });
        LockClient holder({.server = m_server.server(), .watchdog = 4500ms});
        VERIFY_OK(await(holder.lock("job").lock(Owner())));
        QTRY_COMPARE_WITH_TIMEOUT(verdictOf(inspector, "job"), "renewing", 20'000);
        QVERIFY(inspector.snapshot()->status.commandsPerSecond > 0);
        QVERIFY(!verdicts.contains("abandoned"));

        await(holder.close());
        QTRY_COMPARE_WITH_TIMEOUT(verdictOf(inspector, "job"), "unlisted", 20'000);
        QVERIFY2(verdicts.contains("abandoned"), qPrintable(verdicts.join(' ')));
    }

    void noticesWaitersAndChangesOfType()
    {
        storeLock(m_server, "job");
        const Inspector inspector({.server = m_server.server()});
        QTRY_VERIFY(inspector.snapshot()->find("job"));
        {
            const Listener waiter(m_server, "redisson_lock__channel:{job}");
            QTRY_COMPARE(inspector.snapshot()->find("job")->state().waitingClients, 1);
        }
        QTRY_COMPARE(inspector.snapshot()->find("job")->state().waitingClients, 0);
        m_server.call("SET", "job", "text");
        QTRY_VERIFY(!inspector.snapshot()->find("job"));
        QCOMPARE(inspector.snapshot()->status.contact, ConnectionState::Live);
    }

    void looksUpANameWhileTheScanIsStopped()
    {
        Inspector inspector({.server = m_server.server()});
        QTRY_VERIFY(inspector.snapshot()->status.scan.completedPasses > 0);
        inspector.stopScan();
        inspector.setFocus("wanted");
        QTRY_VERIFY(inspector.snapshot()->focus && inspector.snapshot()->focus->lock);
        QCOMPARE(inspector.snapshot()->focus->lock->verdict, Verdict::Free);
        QCOMPARE(inspector.snapshot()->status.scan.phase, ScanPhase::Stopped);

        storeLock(m_server, "other");
        storeLock(m_server, "wanted");
        letPass(1s);
        QTRY_COMPARE(namesIn(*inspector.snapshot()), QByteArrayList{"wanted"});
        inspector.startScan();
        QTRY_COMPARE(namesIn(*inspector.snapshot()), QByteArrayList({"other", "wanted"}));
    }

    void readsManyLocksInTurn()
    {
        storeHashes(m_server, "lock:", 4'000, ada);
        const Inspector inspector({.server = m_server.server()});
        QTRY_COMPARE_WITH_TIMEOUT(std::ssize(inspector.snapshot()->locks), 4'000, 60'000);
        m_server.call("FLUSHALL");
        QTRY_COMPARE_WITH_TIMEOUT(std::ssize(inspector.snapshot()->locks), 0, 60'000);
    }

    void marksItsDataStaleAndReconnects()
    {
        storeLock(m_server, "before");
        const Inspector inspector({.server = m_server.server()});
        QTRY_VERIFY(inspector.snapshot()->find("before") && !inspector.snapshot()->status.isStaleAt(now()));

        m_server.sandbox().stop();
        QTRY_COMPARE(inspector.snapshot()->status.contact, ConnectionState::Lost);
        QVERIFY(inspector.snapshot()->status.isStaleAt(now()));
        QVERIFY(inspector.snapshot()->status.error->message.contains(m_server.server().label()));
        QVERIFY(inspector.snapshot()->find("before"));

        m_server.restart();
        storeLock(m_server, "after");
        QTRY_COMPARE_WITH_TIMEOUT(namesIn(*inspector.snapshot()), QByteArrayList{"after"}, 20'000);
        QTRY_COMPARE(inspector.snapshot()->status.contact, ConnectionState::Live);
    }

    void doesNotBlameTheHolderForAPausedServer()
    {
        storeLock(m_server, "job");
        const Inspector inspector({.server = m_server.server()});
        QTRY_VERIFY(inspector.snapshot()->find("job"));
        for (int renewal = 0; renewal < 4; ++renewal) {
            letPass(1s);
            m_server.call("PEXPIRE", "job", storedLease);
        }
        QStringList verdicts;
        connect(&inspector, &Inspector::snapshotTaken, &inspector, [&] { verdicts << verdictOf(inspector, "job"); });
        m_server.call("CLIENT", "PAUSE", 2500);
        m_server.call("PING");
        letPass(400ms);
        QVERIFY2(!verdicts.contains("abandoned"), qPrintable(verdicts.join(' ')));
    }

    void givesUpOnAWrongPassword()
    {
        auto server = m_server.server();
        server.password = "wrong";
        const Inspector inspector({.server = server});
        QTRY_COMPARE(inspector.snapshot()->status.contact, ConnectionState::Rejected);
        QTRY_COMPARE(infoFigure(m_server, "connected_clients:"), 1);
        const auto connections = infoFigure(m_server, "total_connections_received:");
        letPass(1s);
        QCOMPARE(infoFigure(m_server, "total_connections_received:"), connections);
    }

    void endsAtAnyMoment()
    {
        storeHashes(m_server, "lock:", 500, ada);
        for (auto life = 0ms; life < 60ms; life += 3ms) {
            const Inspector inspector({.server = m_server.server()});
            letPass(life);
        }
        QTRY_COMPARE(infoFigure(m_server, "connected_clients:"), 1);
    }
};

LOCKSCOPE_TEST(TestInspector)

} // namespace lockscope::testing

#include "TestInspector.moc"
