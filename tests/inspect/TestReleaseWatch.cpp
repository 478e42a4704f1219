#include "Surveying.h"
#include "lockscope/inspect/release/ReleaseWatch.h"

namespace lockscope::testing {

using namespace inspect;

class TestReleaseWatch : public QObject {
    Q_OBJECT

    std::unique_ptr<ReleaseWatch> watchOver(const QByteArray& name, const std::optional<redis::Server>& login = {})
    {
        auto watch = std::make_unique<ReleaseWatch>(login.value_or(m_server.server()),
                                                    *sampleLock(m_server.server(), name).lock);
        if (!QTest::qWaitFor([&] { return watch->isListening(); }, 30'000))
            qFatal("The watch did not subscribe");
        return watch;
    }

    /// Once it listens for releases.
    std::unique_ptr<ForcedRelease> offer(const QByteArray& name, const QByteArray& owner)
    {
        const auto shown = sampleLock(m_server.server(), name).lock;
        auto release = std::make_unique<ForcedRelease>(connections::Connection{.server = m_server.server()},
                                                       planRelease(shown, ReleaseTarget::Holder, owner));
        if (!QTest::qWaitFor([&] { return release->isReady(); }, 30'000))
            qFatal("The release did not get ready");
        return release;
    }

    TestServer m_server;

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void isNotCountedAsAWaiter()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job");
        QCOMPARE(sampleLock(m_server.server(), "job").lock->state().waitingClients, 0);
        QCOMPARE(watch->holdStatus(ada), HoldStatus::Unchanged);
        QCOMPARE(watch->remark(ada), "");
    }

    void releasesThroughRenewals()
    {
        storeLock(m_server, "job");
        const auto release = offer("job", ada);
        m_server.call("PEXPIRE", "job", storedLease * 2);
        QTRY_COMPARE(release->holdStatus(), HoldStatus::Extended);
        const auto attempts = AuditLog().latest().value().size();
        m_server.call("PEXPIRE", "job", storedLease * 3);
        QCOMPARE(outcomesOf(*release), "released");
        QCOMPARE(AuditLog().latest().value().size(), attempts + 1);
    }

    void sparesALaterHoldOfTheSameThread_data()
    {
        QTest::addColumn<QByteArray>("channel");
        QTest::newRow("reentrant") << QByteArray("redisson_lock__channel:{job[1]}");
        QTest::newRow("fair") << "redisson_lock__channel:{job[1]}:" + ben;
    }

    void sparesALaterHoldOfTheSameThread()
    {
        QFETCH(QByteArray, channel);
        storeLock(m_server, "job[1]");
        const auto release = offer("job[1]", ada);
        m_server.call("EVAL", "redis.call('PUBLISH', ARGV[1], 0) redis.call('PEXPIRE', 'job[1]', 900000)", 0, channel);
        QCOMPARE_NE(outcomesOf(*release), "released");
        QCOMPARE(release->holdStatus(), HoldStatus::Withdrawn);
        QCOMPARE(outcomesOf(*release), "holder-changed");
        QCOMPARE(m_server.call("EXISTS", "job[1]").integer, 1);
    }

    void listensAsAUserWhoIsGrantedOnlyTheWholePatterns()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job", addUser(m_server, "~* +@all &redisson_lock__channel:* &redisson_rwlock:*"));
        m_server.call("PUBLISH", "redisson_lock__channel:{job}", 0);
        QTRY_COMPARE(watch->holdStatus(ada), HoldStatus::Withdrawn);
    }

    void ignoresALockWithALongerName()
    {
        storeLock(m_server, "order:{1}");
        const auto watch = watchOver("order:{1}");
        m_server.call("PUBLISH", "redisson_lock__channel:order:{1}:lines", 0);
        letPass(300ms);
        QCOMPARE(watch->holdStatus(ada), HoldStatus::Unchanged);
    }

    void withdrawsOnlyTheReaderThatLeft()
    {
        storeReader(m_server, "rw", ada);
        storeReader(m_server, "rw", ben);
        const auto release = offer("rw", ada);
        m_server.call("HDEL", "rw", ada);
        QTRY_COMPARE(release->holdStatus(), HoldStatus::Withdrawn);
        release->choose(ben, {});
        QCOMPARE(outcomesOf(*release), "released");
    }

    void saysWhenItCannotSee()
    {
        storeLock(m_server, "job");
        const auto release = offer("job", ada);
        m_server.sandbox().stop();
        QTRY_COMPARE(release->holdStatus(), HoldStatus::Unreachable);
        QCOMPARE(outcomesOf(*release), "failed");
        m_server.restart();
        QTRY_COMPARE(release->holdStatus(), HoldStatus::Withdrawn);
    }
};

LOCKSCOPE_TEST(TestReleaseWatch)

} // namespace lockscope::testing

#include "TestReleaseWatch.moc"
