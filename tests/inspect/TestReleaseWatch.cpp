#include "Looking.h"
#include "lockscope/inspect/ReleaseWatch.h"

namespace lockscope::testing {

using namespace inspect;

class TestReleaseWatch : public QObject {
    Q_OBJECT

    using Standing = ReleaseWatch::Standing;

    std::unique_ptr<ReleaseWatch> watchOver(const QByteArray& name, const std::optional<redis::Server>& login = {})
    {
        auto watch =
            std::make_unique<ReleaseWatch>(login.value_or(m_server.server()), *lookAt(m_server.server(), name).lock);
        if (!QTest::qWaitFor([&] { return watch->isListening(); }, 30'000))
            qFatal("The watch did not subscribe");
        return watch;
    }

    static QString releaseThrough(ReleaseWatch& watch, const QByteArray& owner)
    {
        QString outcome;
        const QObject context;
        connect(&watch, &ReleaseWatch::finished, &context, [&](const Result<AuditEntry>& attempt) {
            outcome = attempt ? nameOf(attempt->outcome, releaseOutcomeNames) : attempt.error().message;
        });
        watch.release(owner, {}, "stuck");
        return QTest::qWaitFor([&] { return !outcome.isEmpty(); }, 30'000) ? outcome : "no answer";
    }

    TestServer m_server;

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void isNotCountedAsAWaiter()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job");
        QCOMPARE(lookAt(m_server.server(), "job").lock->state().waitingClients, 0);
        QCOMPARE(watch->standing(ada), Standing::Unchanged);
        QCOMPARE(watch->remark(ada), "");
    }

    void releasesThroughRenewals()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job");
        m_server.call("PEXPIRE", "job", storedLease * 2);
        QTRY_COMPARE(watch->standing(ada), Standing::Extended);
        const auto attempts = AuditLog().latest().value().size();
        m_server.call("PEXPIRE", "job", storedLease * 3);
        QCOMPARE(releaseThrough(*watch, ada), "released");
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
        const auto watch = watchOver("job[1]");
        m_server.call("EVAL", "redis.call('PUBLISH', ARGV[1], 0) redis.call('PEXPIRE', 'job[1]', 900000)", 0, channel);
        QCOMPARE_NE(releaseThrough(*watch, ada), "released");
        QCOMPARE(watch->standing(ada), Standing::Withdrawn);
        QCOMPARE(releaseThrough(*watch, ada), "holder-changed");
        QCOMPARE(m_server.call("EXISTS", "job[1]").integer, 1);
    }

    void listensAsAUserWhoIsGrantedOnlyTheWholePatterns()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job", addUser(m_server, "~* +@all &redisson_lock__channel:* &redisson_rwlock:*"));
        m_server.call("PUBLISH", "redisson_lock__channel:{job}", 0);
        QTRY_COMPARE(watch->standing(ada), Standing::Withdrawn);
    }

    void ignoresALockWithALongerName()
    {
        storeLock(m_server, "order:{1}");
        const auto watch = watchOver("order:{1}");
        m_server.call("PUBLISH", "redisson_lock__channel:order:{1}:lines", 0);
        letPass(300ms);
        QCOMPARE(watch->standing(ada), Standing::Unchanged);
    }

    void withdrawsOnlyTheReaderThatLeft()
    {
        storeReader(m_server, "rw", ada);
        storeReader(m_server, "rw", ben);
        const auto watch = watchOver("rw");
        m_server.call("HDEL", "rw", ada);
        QTRY_COMPARE(watch->standing(ada), Standing::Withdrawn);
        QCOMPARE(releaseThrough(*watch, ben), "released");
    }

    void saysWhenItCannotSee()
    {
        storeLock(m_server, "job");
        const auto watch = watchOver("job");
        m_server.sandbox().stop();
        QTRY_COMPARE(watch->standing(ada), Standing::Unseen);
        QCOMPARE(releaseThrough(*watch, ada), "failed");
        m_server.restart();
        QTRY_COMPARE(watch->standing(ada), Standing::Withdrawn);
    }
};

LOCKSCOPE_TEST(TestReleaseWatch)

} // namespace lockscope::testing

#include "TestReleaseWatch.moc"
