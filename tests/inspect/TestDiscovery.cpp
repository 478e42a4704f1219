#include "Surveying.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::testing {

using namespace inspect;

class TestDiscovery : public QObject {
    Q_OBJECT

    Survey listAll() { return surveyOf({.options = {.server = m_server.server()}}); }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "RESETSTAT");
    }

    void listsEveryKindWithItsWaiter_data()
    {
        QTest::addColumn<LockKind>("held");
        QTest::addColumn<LockType>("kind");
        QTest::addColumn<Mode>("mode");
        QTest::newRow("reentrant") << LockKind::Reentrant << LockType::Reentrant << Mode::Exclusive;
        QTest::newRow("spin") << LockKind::Spin << LockType::Reentrant << Mode::Exclusive;
        QTest::newRow("fair") << LockKind::Fair << LockType::Fair << Mode::Exclusive;
        QTest::newRow("fenced") << LockKind::Fenced << LockType::Fenced << Mode::Exclusive;
        QTest::newRow("read") << LockKind::Read << LockType::ReadWrite << Mode::Read;
        QTest::newRow("write") << LockKind::Write << LockType::ReadWrite << Mode::Write;
    }

    void listsEveryKindWithItsWaiter()
    {
        QFETCH(LockKind, held);
        QFETCH(LockType, kind);
        QFETCH(Mode, mode);
        const LockClient holder({.server = m_server.server()});
        const LockClient waiter({.server = m_server.server()});
        const Owner owner;
        VERIFY_OK(await(holder.lock("job", held).lock(owner)));
        VERIFY_OK(await(holder.lock("job", held).lock(owner)));
        const auto waiting = waiter.lock("job", held == LockKind::Read ? LockKind::Write : held).lock(Owner());
        const int subscribers = held == LockKind::Spin ? 0 : 1;
        QTRY_VERIFY(sampleLock(m_server.server(), "job").lock->state().waitingClients == subscribers);

        const auto found = listAll().snapshot;
        QCOMPARE(namesIn(found), QByteArrayList{"job"});
        const auto& state = found.locks.front()->state();
        QCOMPARE(state.kind, kind);
        QCOMPARE(state.holders.size(), 1);
        QCOMPARE(state.holders.front().client(), holder.id());
        QCOMPARE(state.holders.front().count, 2);
        QCOMPARE(state.holders.front().mode, mode);
        QCOMPARE(state.waitingClients, subscribers);
        QCOMPARE(state.queue.size(), held == LockKind::Fair ? 1 : 0);
        QCOMPARE(state.fencingToken.has_value(), held == LockKind::Fenced);
        QVERIFY(state.ttl > 0ms && state.expiresAtMs);
    }

    void neverListsALookAlike_data() { addLookAlikes(); }

    void neverListsALookAlike()
    {
        QFETCH(QByteArrayList, fields);
        storeFields(m_server, "other", fields);
        storeLock(m_server, "lock");
        QCOMPARE(namesIn(listAll().snapshot), QByteArrayList{"lock"});
        QCOMPARE(sampleLock(m_server.server(), "other").problem.value().code, ErrorCode::WrongType);
    }

    void leavesHugeHashesOnTheServer()
    {
        storeFields(m_server, "fat", {"blob", QByteArray(2'000'000, 'x')});
        m_server.call("EVAL", "for i = 1, 50000 do redis.call('HSET', 'wide', ARGV[1] .. i, 'some text') end", 0, ada);
        m_server.call("EVAL", "for i = 1, 50000 do redis.call('HSET', 'counters', ARGV[1] .. i, 1) end", 0, ada);
        QCOMPARE(namesIn(listAll().snapshot), QByteArrayList());
        QVERIFY(sampleLock(m_server.server(), "counters").problem);
        QVERIFY(sampleLock(m_server.server(), "fat").problem);
        QVERIFY(sampleLock(m_server.server(), "wide").problem);
        // Each hash has over 2 MB, and the answers to INFO count too.
        QCOMPARE_LT(infoFigure(m_server, "total_net_output_bytes:"), 100'000);
    }

    void readsEveryReaderOfALargeLock()
    {
        m_server.call("EVAL", "for i = 1, 15000 do redis.call('HSET', 'rw', 'mode', 'read', ARGV[1] .. i, 1) end", 0,
                      ada);
        QCOMPARE(listAll().snapshot.locks.at(0)->state().holders.size(), 15'000);
    }

    void findsEveryLockAmongManyKeys_data()
    {
        QTest::addColumn<bool>("paced");
        QTest::newRow("paced") << true;
        QTest::newRow("unpaced") << false;
    }

    void findsEveryLockAmongManyKeys()
    {
        QFETCH(bool, paced);
        storeHashes(m_server, "user:", 10'000, "visits");
        storeHashes(m_server, "lock:", 2'000, ada);
        const auto found = surveyOf({.options = {.server = m_server.server(), .paced = paced}});
        QVERIFY(!found.error);
        QCOMPARE(std::ssize(found.snapshot.locks), 2'000);
        QCOMPARE(found.snapshot.status.scan.progress, 1.0);
        QVERIFY(found.snapshot.find("lock:1234") && !found.snapshot.find("user:1"));
    }

    void findsContendedLocksWithoutAScan()
    {
        const QByteArray binary("a\0\xff*", 4);
        for (const auto& name : QByteArrayList{"quiet", "{braced}", "order:{1}", binary})
            storeLock(m_server, name);
        const Listener first(m_server, "redisson_lock__channel:{braced}");
        const Listener second(m_server, "redisson_lock__channel:order:{1}");
        const Listener third(m_server, "redisson_lock__channel:{" + binary + '}');
        const Listener elsewhere(m_server, "redisson_lock__channel:{of another database}");

        WatchOptions options{.server = m_server.server(), .discovery = DiscoveryScope::Contended};
        QCOMPARE(namesIn(surveyOf({options}).snapshot), QByteArrayList({binary, "order:{1}", "{braced}"}));
        options.match = "order:*";
        QCOMPARE(namesIn(surveyOf({options}).snapshot), QByteArrayList{"order:{1}"});
        QCOMPARE(infoFigure(m_server, "cmdstat_scan:calls="), 0);
    }

    void showsAQueueThatBlocksWithoutAHolder()
    {
        storeWaiter(m_server, "fair", cem, -1min);
        QCOMPARE(sampleLock(m_server.server(), "fair").lock->verdict, Verdict::Free);

        storeWaiter(m_server, "fair", ada);
        storeWaiter(m_server, "fair", ben);
        const Listener live(m_server, "redisson_lock__channel:{fair}:" + ben);
        const auto found = listAll().snapshot;
        QCOMPARE(namesIn(found), QByteArrayList{"fair"});
        QCOMPARE(found.locks.front()->verdict, Verdict::QueueBlocked);
        QCOMPARE(found.locks.front()->state().queue, QByteArrayList({ada, ben}));
        QCOMPARE(found.locks.front()->state().waitingClients, 1);

        storeLock(m_server, "{fair}");
        QCOMPARE(namesIn(listAll().snapshot), QByteArrayList{"{fair}"});
    }

    void needsOnlyTheDocumentedRights()
    {
        storeLock(m_server, "plain");
        storeWaiter(m_server, "fair", ada);
        const Listener waiter(m_server, "redisson_lock__channel:{fair}:" + ada);
        const bool hasNoTouch = !m_server.call("COMMAND", "INFO", "client|no-touch")[0].elements.empty();
        const auto login = addUser(m_server, lookingRules + QByteArray(hasNoTouch ? " +client|no-touch" : ""));
        const auto found = surveyOf({.options = {.server = login}});
        QCOMPARE(namesIn(found.snapshot), QByteArrayList({"fair", "plain"}));
        QCOMPARE(infoFigure(m_server, "total_error_replies:"), 0);
    }

    void saysWhatAUserMayNotSee()
    {
        storeLock(m_server, "mine");
        storeLock(m_server, "theirs");
        const auto found = surveyOf({.options = {.server = addUser(m_server, "%R~mine +scan +hscan +pttl")}});
        QVERIFY(!found.error);
        QCOMPARE(namesIn(found.snapshot), QByteArrayList{"mine"});
        QCOMPARE(found.snapshot.status.scan.unreadableKeys, 1);
        const auto limitations = limitationsOf(found.snapshot.status).join('\n');
        QVERIFY2(limitations.contains("Waiters cannot be found") && limitations.contains("Without INFO"),
                 qPrintable(limitations));
        const auto& state = found.snapshot.locks.front()->state();
        QVERIFY(state.ttl && !state.expiresAtMs && !state.waitingClients && state.queueIsHidden);

        const auto blind = surveyOf({.options = {.server = addUser(m_server, "~* +@all -hscan")}});
        QCOMPARE(blind.error.value().code, ErrorCode::Denied);
    }
};

LOCKSCOPE_TEST(TestDiscovery)

} // namespace lockscope::testing

#include "TestDiscovery.moc"
