#include "Surveying.h"
#include "lockscope/inspect/discovery/KeyScan.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

/// What is listed as a lock, and with what folded into it.
class TestFormats : public QObject {
    Q_OBJECT

    Snapshot listAll(const QByteArray& match = "*")
    {
        return surveyOf({.options = {.server = m_server.server(), .match = match}}).snapshot;
    }

    LockState stateOf(const QByteArray& name) { return sampleLock(m_server.server(), name).lock->state(); }

    void storeString(const QByteArray& name, const QByteArray& value, bool expires = true)
    {
        m_server.call("SET", name, value);
        if (expires)
            m_server.call("PEXPIRE", name, storedLease);
    }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "RESETSTAT");
    }

    void tellsStringLocksFromLookAlikes()
    {
        struct Case {
            QByteArray name;
            QByteArray value;
            /// With a `?` for a guess. Empty for what is no lock.
            QString library;
            bool expires = true;
        };
        const auto uuid = ada.left(36);
        const QByteArray hex = "9b74c9897bac470ffc029102a200c5de";
        const QByteArray timeUuid = "5c1d6f2eb09311f1a3d20242ac110002";
        const QByteArray schedule = "app-cache-framework/schedule-" + QByteArray(40, 'a');
        const QList<Case> cases{
            {"job-lock:default:mail", "ADDED:2027-01-02T03:04:05.678Z@web-1:" + uuid, "ShedLock"},
            {"job-lock:default:Mail::send", "ADDED:2027-01-02T03:04:05.678Z@web-1", "ShedLock"},
            {"ReportLock", "WEB-1_4242_" + hex, "DistributedLock"},
            {"bull:mail:7:lock", uuid + ":3", "BullMQ"},
            {"app-cache-laravel_unique_job:Mail:7", "Zx81kQpLm20aBcDe", "Laravel", false},
            {schedule, "s:16:\"Zx81kQpLm20aBcDe\";", "Laravel"},
            {"redlock:stock", uuid, "Redlock"},
            {"{hangfire}:recurring-jobs:lock", uuid, "Hangfire"},
            {"lock4j:Orders.pay#7", hex, "lock4j"},
            {"qo_tasks.mail_7", timeUuid, "celery-once"},
            {"redbeat::lock", timeUuid, "RedBeat"},
            {"mail_lock", timeUuid, "redis-py", false},
            {"mutex:mail", uuid, "redis-semaphore or similar?"},
            {"lock:report", "q83vEjRWeJq83vEjRWeJq83v", "python-redis-lock or similar?", false},
            {"locks:order:7", '"' + uuid + '"', "UUID token?"},
            {"DBLock", "q83vEjRWeJq83vEjRWeJqw==", "Random token?"},
            {"lock:mailer", "t9Xk2", "Plain value?", false},
            {"orderLock:7", "1", "Plain value?", false},
            {"cron.lock", "1798791621222", "Plain value?", false},
            {"LOCK_7", "57", "Plain value?"},
            {withJavaFraming("lock:order:7"), withJavaFraming("web-1:42"), "Plain value?"},
            {"users~lock", "", "Spring cache", false},
            {"_lockuser:42", timeUuid, "dogpile.cache", false},
            {"PHPREDIS_SESSION:k3x_LOCK", "web-1|42", "phpredis", false},

            {"job:7", uuid},
            {"reset:token:7", hex},
            {"blocklist:7", "1"},
            {"clock:7", "1"},
            {"unlock:code", "1234"},
            {"locker:7", uuid},
            {"account_locked:ada", "1"},
            {"login:lock:ada", "1"},
            {"lockout:ada", "5"},
            {"password:reset:lock:7", uuid},
            {"rate_limit:lock:7", "3"},
            {"api:rateLimit:lock", "3"},
            {"session:lock:7", uuid},
            {withJavaFraming("spring:session:lock"), uuid},
            {"locks::7", uuid},
            {"cache:lock:7", R"({"brand":"Yale"})"},
            {"page:lock", "<p>Locks</p>"},
            {"about:lock", "a lock for the door"},
            {"stats:lock:count", "17", {}, false},
            {"lock:empty", ""},
            {"PHPREDIS_SESSION:k3x", R"(user|s:3:"ada";)"},
            {"PHPREDIS_SESSION:visitor", ""},
            {"bull:mail:stalled-check", "1798791621222"},
            {schedule + "0930", "Zx81kQpLm20aBcDe"},
            {"my-lock.writer", "WEB-1_4242_" + hex + "_WRITERWAITING"},
            {"redisson_lock_token:{doc}", "1", {}, false},
            {"redisson_unlock_latch:{my-lock}:" + hex, "1"},
            {"{my-lock}:" + ada + ":rwlock_timeout:1", "1"},
        };
        for (const auto& one : cases)
            storeString(one.name, one.value, one.expires);

        const auto found = listAll();
        for (const auto& one : cases) {
            const auto lock = found.find(one.name);
            const auto told = lock ? formatLabelOf(lock->state()) + (lock->state().isGuess ? "?" : "") : QString();
            QCOMPARE(readable(one.name) + " is " + told, readable(one.name) + " is " + one.library);
            QVERIFY(!lock || (lock->state().holders.at(0).owner == one.value && !lock->state().waitingClients));
        }
        QCOMPARE(found.find("lock:mailer")->verdict, Verdict::NoExpiry);
        QCOMPARE(found.find("ReportLock")->state().holders.at(0).client(), "WEB-1_4242");
        QCOMPARE(found.find("PHPREDIS_SESSION:k3x_LOCK")->state().holders.at(0).client(), "web-1|42");
        QCOMPARE(infoFigure(m_server, "total_error_replies:"), 0);
        QCOMPARE(namesIn(listAll("lock:order:*")), QByteArrayList{withJavaFraming("lock:order:7")});
    }

    void readsNoStringThatNoRuleNames()
    {
        m_server.call(
            "EVAL",
            "for i = 1, 3000 do redis.call('MSET', 'user:' .. i, 1, 'redisson_lock_token:{' .. i .. '}', 1) end", 0);
        const auto found = listAll();
        QCOMPARE(namesIn(found), QByteArrayList());
        QCOMPARE(found.status.scan.fencingCounters, 3000);
        QCOMPARE(infoFigure(m_server, "cmdstat_type:calls="), 0);
        QCOMPARE(infoFigure(m_server, "cmdstat_getrange:calls="), 0);
    }

    void readsJavasSerialisation()
    {
        // As ObjectOutputStream writes them.
        const auto text = QByteArray::fromHex("aced000574000f6c6f636b3ac3a9c080eda0bdedb880");
        const QByteArray number =
            "0200014a000576616c7565787200106a6176612e6c616e672e4e756d62657286ac951d0b94e08b0200007870";
        QCOMPARE(readable(text), QString(R"(lock:é\x00😀)"));
        QCOMPARE(withJavaFraming(withoutJavaFraming(text)), text);
        QCOMPARE(readable(QByteArray::fromHex("aced00057372000e6a6176612e6c616e672e4c6f6e673b8be490cc8f23df" + number
                                              + "fffffffffffffffb")),
                 "-5");
        QCOMPARE(readable(QByteArray::fromHex(
                     "aced0005737200116a6176612e6c616e672e426f6f6c65616ecd207280d59cfaee0200015a000576616c7565787001")),
                 "true");
        QCOMPARE(withoutJavaFraming(QByteArray::fromHex(
                     "aced00057372000e6a6176612e7574696c2e55554944bc9903f7986d852f0200024a000c6c6561737453696742697473"
                     "4a000b6d6f7374536967426974737870a0e60c8b2f3d9a118f14e45fceea467f")),
                 ada.left(36));
        QVERIFY(!hasJavaFraming(text + 'x') && !hasJavaFraming(text.chopped(1)));

        QVERIFY(rc::check([](const std::string& any) {
            const auto bytes = QByteArray::fromStdString(any);
            const auto valid = QString::fromLatin1(bytes).toUtf8();
            RC_ASSERT(withoutJavaFraming(withJavaFraming(valid)) == valid);
            const auto torn = withJavaFraming(QByteArray(bytes.size(), 'x')).left(7) + bytes;
            RC_ASSERT(withoutFraming(torn) == torn || withoutFraming(torn).isValidUtf8());
        }));
    }

    void findsAQueueThatBlocksWithNobodyListening()
    {
        storeWaiter(m_server, "seat", ada);
        storeWaiter(m_server, "seat", ben, 2 * storedLease);
        storeWaiter(m_server, "old", cem, -1min);
        const auto found = listAll();
        QCOMPARE(namesIn(found), QByteArrayList{"seat"});
        QCOMPARE(found.locks.front()->verdict, Verdict::QueueBlocked);
        QCOMPARE(found.status.scan.leftoverQueues, 1);
        QCOMPARE(namesIn(listAll("se?t")), QByteArrayList{"seat"});
        QCOMPARE(namesIn(listAll("redisson*")), QByteArrayList());
        QCOMPARE(stateOf("old").leftovers, QByteArrayList{cem});

        const Listener live(m_server, "redisson_lock__channel:{seat}:" + ben);
        const auto places = stateOf("seat").places;
        QCOMPARE(places.size(), 2);
        QVERIFY(places[0].listens == false && places[1].listens == true);
        QVERIFY(places[0].timeLeft > 0ms && places[0].timeLeft <= storedLease && places[1].timeLeft > storedLease);
        QCOMPARE(places[1].deadlineMs, m_server.call("ZSCORE", "redisson_lock_timeout:{seat}", ben).bytes.toLongLong());
    }

    void tellsEachReadersOwnLease()
    {
        storeReader(m_server, "catalog", ben, 5min);
        storeLock(m_server, "catalog", ada);
        const auto found = listAll();
        QCOMPARE(namesIn(found), QByteArrayList{"catalog"});
        const auto& state = found.locks.front()->state();
        QVERIFY(state.holdsOf(ada).at(0).hasLapsed());
        QVERIFY(state.holdsOf(ben).at(0).lease > 0ms && state.holdsOf(ben).at(0).lease <= 5min);
    }

    void listsTransactionsGroupsAndPermits()
    {
        storeLock(m_server, "map:transaction_lock", ada + ":0123456789abcdef0123456789abcdef");
        storeGroupValue(m_server, "group", "qwvAS12pR0CgRitaypEjUw", ada);
        storeGroupValue(m_server, "group", "Q5CdP+xmkHdTGWYr64Lw6A", ben);
        storePermit(m_server, "pool", QByteArray(16, '\xab'));
        storePermit(m_server, "pool", QByteArray(32, 'c'), -1min);
        m_server.call("SET", "counter", 3);
        m_server.call("ZADD", "{counter}:timeout", 1, "no permit");
        const Listener waiter(m_server, "redisson_sc:{pool}");

        const auto found = listAll();
        QCOMPARE(namesIn(found), QByteArrayList({"group", "map:transaction_lock", "pool"}));
        QCOMPARE(found.find("map:transaction_lock")->state().kind, LockType::Transaction);
        const auto& group = found.find("group")->state();
        QVERIFY(group.kind == LockType::Group && group.holders.size() == 2 && group.holdsOf(ben).at(0).lease > 0ms);
        const auto& pool = found.find("pool")->state();
        QVERIFY(pool.kind == LockType::Permits && pool.ttl > 0ms && pool.waitingClients == 1
                && pool.freePermits() == 1);
        QCOMPARE(pool.holders, QList<Holder>({{QByteArray(16, '\xab'), QByteArray("ab").repeated(16), 1}}));
    }

    void saysWhatAStrangerIsAndLeavesItOnTheServer()
    {
        constexpr int huge = 5'000'000;
        m_server.call("SETRANGE", "lock:blob", huge - 1, "x");
        m_server.call(
            "EVAL",
            "redis.call('HSET', 'fat', ARGV[1], string.rep('1', ARGV[2]))"
            "redis.call('HSET', 'mixed', ARGV[1], 1, 'blob', string.rep('x', ARGV[2]))"
            "for i = 1, 20000 do redis.call('ZADD', 'lock:scores', i, i) redis.call('SADD', 'lock:tags', 't' .. i) end",
            0, ada, huge);
        m_server.call("SET", "user:42", "secret");
        m_server.call("HSET", "lock:settings", "retries", 3);
        m_server.call("RPUSH", "lock:log", "a", "b");
        QCOMPARE(namesIn(listAll()), QByteArrayList());

        const QList<std::pair<QByteArray, QString>> strangers{{"lock:blob", "string (bytes: 5,000,000)"},
                                                              {"fat", "hash (fields: 1)"},
                                                              {"mixed", "hash (fields: 2)"},
                                                              {"lock:scores", "sorted set (members: 20,000)"},
                                                              {"lock:tags", "set (members: 20,000)"},
                                                              {"user:42", "string (bytes: 6)"},
                                                              {"lock:settings", "hash (fields: 1)"},
                                                              {"lock:log", "list (elements: 2)"}};
        for (const auto& [name, description] : strangers) {
            const auto problem = sampleLock(m_server.server(), name).problem.value();
            QVERIFY2(problem.code == ErrorCode::WrongType && problem.message.contains(description),
                     qPrintable(problem.message));
        }
        QVERIFY(infoFigure(m_server, "total_net_output_bytes:") < 200'000);
    }

    void findsEveryFormatWithFewRights()
    {
        storeLock(m_server, "plain");
        storeGroupValue(m_server, "group", "qwvAS12pR0CgRitaypEjUw", ada);
        storeString("lock:mailer", "t9Xk2");
        m_server.call("HSET", "cart", "items", 2);
        for (const auto* rules : {"~* &* +@read +@connection -@dangerous", "%R~* +scan +hscan +pttl +getrange"}) {
            const auto found = surveyOf({.options = {.server = addUser(m_server, rules)}});
            QVERIFY(!found.error && found.snapshot.status.scan.unreadableKeys == 0);
            QCOMPARE(namesIn(found.snapshot), QByteArrayList({"group", "lock:mailer", "plain"}));
            QVERIFY(!found.snapshot.find("plain")->state().waitingClients);
        }
    }

    void pacesByTheServersLatencyAndNotTheNetworks()
    {
        ScanThrottle near(0.25, 0ms);
        QCOMPARE(near.restAfter({.scanning = 1ms, .reading = 1ms}), Duration(6ms));
        QCOMPARE(near.restAfter({.scanning = 20ms, .reading = 0ms}), Duration(60ms));
        QCOMPARE(near.pageSize(), ScanThrottle::largestPage / 2);
        QCOMPARE(near.restAfter({.scanning = 1ms, .reading = 0ms}), Duration(3ms));
        QCOMPARE(near.pageSize(), ScanThrottle::largestPage);
        QCOMPARE(near.restAfter({.scanning = 1ms, .reading = 80ms, .computing = 80ms}), Duration(3ms));
        QCOMPARE(near.restAfter({.scanning = 1ms, .reading = 90ms, .computing = 80ms}), Duration(33ms));
        QCOMPARE(near.restAfter({.scanning = 42ms, .distracted = 40ms}), Duration(6ms));
        QCOMPARE(near.pageSize(), ScanThrottle::largestPage);

        ScanThrottle far(0.25, 80ms);
        QCOMPARE(far.restAfter({.scanning = 82ms, .reading = 81ms}), Duration(6ms));
        QCOMPARE(far.pageSize(), ScanThrottle::largestPage);
    }

    void tellsTheTimeLeftOfAScan()
    {
        m_server.call("EVAL", "for i = 1, 100000 do redis.call('SET', i, 1) end", 0);
        bool wasTold = false;
        const auto note = [&](const Status& status, auto) { wasTold = wasTold || status.scan.timeLeft > 0s; };
        const auto found = surveyOf({.options = {.server = m_server.server()}, .onProgress = note});
        QVERIFY(wasTold && !found.snapshot.status.scan.timeLeft);
    }
};

LOCKSCOPE_TEST(TestFormats)

} // namespace lockscope::testing

#include "TestFormats.moc"
