#include "Surveying.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/release/ReleasePlan.h"
#include "support/Scratch.h"

namespace lockscope::testing {

using namespace inspect;

/// The releases of all but a plain hold on a Redisson lock, as a user with the documented rights.
class TestReleaseFormats : public QObject {
    Q_OBJECT

    /// The name of the outcome, or the error.
    QString release(ReleaseRequest request, const AuditLog& log = AuditLog())
    {
        request.reason = "stuck";
        const auto attempt = await(forceRelease(m_scheduler, {.server = m_login}, request, log));
        return attempt ? nameOf(attempt->outcome, releaseOutcomeNames) : attempt.error().message;
    }

    LockState stateOf(const QByteArray& name) { return sampleLock(m_server.server(), name).lock->state(); }
    qint64 keyCount() { return m_server.call("DBSIZE").integer; }
    qint64 publications() { return infoFigure(m_server, "cmdstat_publish:calls="); }
    std::vector<LockPointer> allLocks() { return surveyOf({.options = {.server = m_login}}).snapshot.locks; }

    TestServer m_server;
    redis::Server m_login;
    Scheduler m_scheduler;
    QTemporaryDir m_folder;

    ReleasePlan planFor(const QByteArray& client)
    {
        return planClientRelease(surveyOf({.options = {.server = m_login}}).snapshot, client);
    }

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "RESETSTAT");
        m_login = addUser(m_server, QByteArray(lookingRules) + releasingRules);
    }

    void releasesAGuessOnlyIfConfirmedAndUnchanged()
    {
        m_server.call("SET", "lock:mailer", "t9Xk2");
        QCOMPARE(release({.name = "lock:mailer", .owner = "t9Xk2"}), "unconfirmed");
        ReleaseRequest request{.name = "lock:mailer", .owner = "t9Xk", .confirmsGuess = true};
        QCOMPARE(release(request), "holder-changed");
        request.owner = "t9Xk2";
        request.ifExpiresAtMs = 5;
        QCOMPARE(release(request), "deadline-moved");
        request.ifExpiresAtMs.reset();

        request.beforeSending = [&](const LockState&) { m_server.call("SET", "lock:mailer", "other"); };
        QCOMPARE(release(request), "holder-changed");
        request.owner = "other";
        QCOMPARE(release(request), "released");
        QCOMPARE(keyCount(), 0);
    }

    void leavesWhatIsNoLockOrBetterLeftAlone()
    {
        m_server.call("SET", "session:7", "token");
        m_server.call("SET", "bull:mail:7:lock", ada);
        m_server.call("SET", "redisson_lock_token:{doc}", 1);
        QCOMPARE(release({.name = "session:7", .owner = "token", .confirmsGuess = true}), "not-a-lock");
        QCOMPARE(release({.name = "redisson_lock_token:{doc}", .owner = "1", .confirmsGuess = true}), "not-a-lock");
        QCOMPARE(release({.name = "bull:mail:7:lock", .owner = ada}), "not-offered");
        QCOMPARE(keyCount(), 3);
    }

    void wakesAWaiterOfPythonRedisLock()
    {
        const QByteArray token = "q83vEjRWeJq83vEjRWeJq83v";
        m_server.call("SET", "lock:a:b", token);
        const auto waiter = redis::Client::create(
            m_scheduler,
            {.server = m_server.server(), .access = redis::Access::ReadWrite, .timeouts = {.reply = 1min}});
        auto blocked = waiter->send(redis::Command("BLPOP", "lock-signal:a:b", 30));
        QTRY_COMPARE(infoFigure(m_server, "blocked_clients:"), 1);
        QCOMPARE(release({.name = "lock:a:b", .owner = token, .confirmsGuess = true}), "released");
        QCOMPARE(await(std::move(blocked)).value()[0].bytes, "lock-signal:a:b");
        QCOMPARE(keyCount(), 0);
    }

    void wakesTheWaitersOfSpringIntegration()
    {
        const auto file =
            putFile(m_folder.filePath("rules"), "[[rule]]\nnames = 'app:jobs:*'\nlibrary = 'Spring Integration'");
        const ReleaseRequest request{
            .name = "app:jobs:7", .owner = ada.left(36), .formats = RuleTable::load(file).value()};
        m_server.call("SET", request.name, request.owner);
        const Listener older(m_server, "app:jobs-channel");
        const Listener newer(m_server, "app:jobs-channel:app:jobs:7");
        QCOMPARE(release(request), "released");
        QTRY_COMPARE(older.heard() + newer.heard(), QByteArrayList(2, "app:jobs:7"));

        // A user who may not wake them changes nothing, unless it is only a precaution.
        m_login = addUser(m_server, "~* +@all");
        m_server.call("MSET", request.name, request.owner, "lock:7", request.owner);
        QCOMPARE(release(request), "failed");
        QCOMPARE(release({.name = "lock:7", .owner = request.owner, .confirmsGuess = true}), "released");
        QCOMPARE(keyCount(), 1);
    }

    void removesOneMemberOfASet()
    {
        const QByteArray first = "WEB-1_42_" + QByteArray(32, 'a');
        const QByteArray second = "WEB-2_43_" + QByteArray(32, 'b');
        const QByteArray token = QByteArray(43, 'Q') + '=';
        m_server.call("SADD", "my-lock.readers", first, second);
        m_server.call("ZADD", "invoice-lock", "4102444800000", token, "4102444800000", "__write__");
        for (const auto* name : {"my-lock.readers", "invoice-lock"})
            m_server.call("PEXPIRE", name, storedLease);
        QCOMPARE(allLocks().size(), 2);
        QCOMPARE(stateOf("invoice-lock").holders, QList<Holder>({{token, token, 1, Mode::Exclusive}}));

        QCOMPARE(release({.name = "my-lock.readers", .owner = first}), "released");
        QCOMPARE(stateOf("my-lock.readers").holders, QList<Holder>({{second, second, 1, Mode::Read}}));
        QCOMPARE(release({.name = "invoice-lock", .owner = token, .confirmsGuess = true}), "released");
        QCOMPARE(keyCount(), 1);
    }

    void keepsNamesApartByTheirBytes()
    {
        const QByteArray one("k\xff\0", 3);
        const QByteArray other("k\xfe\0", 3);
        storeLock(m_server, one);
        storeLock(m_server, other);
        m_server.call("MSET", "lock:7", "a", withJavaFraming("lock:7"), withJavaFraming("a"));
        const auto names = [&] { return namesIn({.locks = allLocks()}); };

        QCOMPARE(release({.name = one, .owner = ada}), "released");
        QCOMPARE(release({.name = "lock:7", .owner = "a", .confirmsGuess = true}), "released");
        QVERIFY(std::ranges::is_permutation(names(), QByteArrayList{other, withJavaFraming("lock:7")}));
        QCOMPARE(release({.name = "lock:7", .owner = "a", .confirmsGuess = true}), "released");
        QCOMPARE(names(), QByteArrayList{other});
    }

    void removesADeadWaiterAndWakesTheNext()
    {
        storeLock(m_server, "seat", cem);
        for (const auto& waiter : {ada, ben, cem})
            storeWaiter(m_server, "seat", waiter);
        const Listener live(m_server, "redisson_lock__channel:{seat}:" + ben);
        QVERIFY(waiterWarning(stateOf("seat"), ben).contains("so it is alive"));
        QVERIFY(waiterWarning(stateOf("seat"), ada).contains("dead"));
        QCOMPARE(release({.name = "seat", .target = ReleaseTarget::Waiter, .owner = cem}), "released");
        QCOMPARE(release({.name = "seat", .target = ReleaseTarget::Waiter, .owner = cem}), "not-queued");
        QVERIFY(stateOf("seat").isHeld() && publications() == 0);

        m_server.call("DEL", "seat");
        QCOMPARE(release({.name = "seat", .target = ReleaseTarget::Waiter, .owner = ada}), "released");
        QTRY_COMPARE(live.heard(), QByteArrayList{"0"});
        QCOMPARE(stateOf("seat").queue, QByteArrayList{ben});
        QCOMPARE(m_server.call("ZCARD", "redisson_lock_timeout:{seat}").integer, 1);
    }

    void clearsLeftoversAndKeepsTheFencingCounter()
    {
        storeWaiter(m_server, "old", ada, -1min);
        m_server.call("SET", "redisson_lock_token:{old}", 17);
        QCOMPARE(release({.name = "old", .target = ReleaseTarget::Waiter, .owner = ada}), "released");
        QCOMPARE(keyCount(), 1);
        QCOMPARE(stateOf("old").fencingToken, 17);
    }

    void wakesWaitersAfterAPlainDel()
    {
        storeLock(m_server, "stock:7");
        const Listener waiter(m_server, "redisson_lock__channel:{stock:7}");
        const Listener writer(m_server, "redisson_rwlock:{stock:7}");
        QCOMPARE(release({.name = "stock:7", .target = ReleaseTarget::WakeUp}), "holder-changed");
        m_server.call("DEL", "stock:7");
        QCOMPARE(release({.name = "stock:7", .target = ReleaseTarget::WakeUp}), "released");
        QTRY_COMPARE(waiter.heard() + writer.heard(), QByteArrayList({"0", "1"}));
    }

    void wakesWritersOnlyAfterTheLastReader()
    {
        storeReader(m_server, "catalog", ben);
        storeLock(m_server, "catalog", ada);
        storeLock(m_server, "catalog", cem);
        const Listener writer(m_server, "redisson_rwlock:{catalog}");
        QCOMPARE(release({.name = "catalog", .owner = ada}), "released");
        QCOMPARE(release({.name = "catalog", .owner = ben}), "released");
        QVERIFY(stateOf("catalog").holders.at(0).owner == cem && publications() == 0);
        QCOMPARE(release({.name = "catalog", .owner = cem}), "released");
        QTRY_COMPARE(writer.heard(), QByteArrayList{"1"});
        QCOMPARE(keyCount(), 0);
    }

    void releasesAGroupsValueAndAPermit()
    {
        storeGroupValue(m_server, "group", "qwvAS12pR0CgRitaypEjUw", ada);
        storeGroupValue(m_server, "group", "Q5CdP+xmkHdTGWYr64Lw6A", ben);
        storePermit(m_server, "pool", QByteArray(16, '\xab'));
        const Listener ofGroup(m_server, "redisson_lock__channel:{group}");
        const Listener ofPool(m_server, "redisson_sc:{pool}");
        QCOMPARE(release({.name = "group", .owner = ada}), "released");
        QCOMPARE(m_server.call("HLEN", "group").integer, 3);
        const auto pool = stateOf("pool");
        QCOMPARE(release({.name = "pool", .owner = pool.holders.at(0).owner, .ifExpiresAtMs = pool.expiresAtMs}),
                 "released");
        QCOMPARE(m_server.call("GET", "pool").bytes, "1");
        QTRY_COMPARE(ofGroup.heard() + ofPool.heard(), QByteArrayList({"1", "1"}));
    }

    void releasesAClientsLocksEachOnItsOwn()
    {
        const auto client = ada.left(36);
        storeLock(m_server, "batch:1");
        storeLock(m_server, "batch:2");
        storeLock(m_server, "batch:3", client + ":58");
        storeLock(m_server, "other", ben);
        storeReader(m_server, "rw", ada);
        storeReader(m_server, "rw", ben);
        m_server.call("SET", "lock:guess", ada);
        const auto plan = planFor(client.toUpper());
        QVERIFY(plan.steps.size() == 4 && plan.leftOut.size() == 1);
        QVERIFY(planFor(client.left(8)).steps.isEmpty());

        m_server.call("DEL", "batch:2");
        storeLock(m_server, "batch:2", ben);
        ForcedRelease all({.server = m_login}, plan);
        QCOMPARE(outcomesOf(all), "released holder-changed released released");
        QCOMPARE(namesIn({.locks = allLocks()}), QByteArrayList({"batch:2", "lock:guess", "other", "rw"}));
        QCOMPARE(AuditLog().latest(4).value().at(2).name, "batch:2");
    }

    void sparesAClientsLaterHolds()
    {
        for (const auto* name : {"job:expired", "job:released", "job:renewed"})
            storeLock(m_server, name);
        m_server.call("PEXPIRE", "job:expired", 1500);
        ForcedRelease all({.server = m_login}, planFor(ada.left(36)));
        QTRY_VERIFY(all.isReady());
        m_server.call("PUBLISH", "redisson_lock__channel:{job:released}", 0);
        QTRY_COMPARE(keyCount(), 2);
        for (const auto* name : {"job:expired", "job:released", "job:renewed"})
            storeLock(m_server, name);

        QVERIFY(outcomesOf(all).endsWith(" released"));
        QCOMPARE(namesIn({.locks = allLocks()}), QByteArrayList({"job:expired", "job:released"}));
    }

    void releasesHundredsOfAClientsLocksAndLogsEachUnderItsOwnId()
    {
        constexpr int count = 230;
        for (int number = 0; number < count; ++number)
            storeLock(m_server, "job:" + QByteArray::number(number));
        storeReader(m_server, "job:1-shared", ada);
        storeReader(m_server, "job:1-shared", ada.left(36) + ":58");
        ForcedRelease all({.server = m_login}, planFor(ada.left(36)));
        m_server.call("DEL", "job:77");
        auto attempts = attemptsOf(all).value();
        std::ranges::reverse(attempts);

        QCOMPARE(keyCount(), 0);
        QCOMPARE(std::ranges::count(attempts, ReleaseOutcome::Released, &AuditEntry::outcome), count + 1);
        const auto logged = AuditLog().latest(count + 2).value();
        const auto oneLine = [](const AuditEntry& entry) { return std::tuple(entry.id, entry.name, entry.outcome); };
        QVERIFY(std::ranges::equal(logged, attempts, {}, oneLine, oneLine));
    }

    void logsOnlyTheOwnersPartOfACrowdedLock()
    {
        storeReader(m_server, "prices", ada);
        m_server.call("EVAL", "for i = 1, 6000 do redis.call('HSET', 'prices', ARGV[1] .. i, 1) end", 0, ben.left(37));
        QCOMPARE(release({.name = "prices", .owner = ada}), "released");
        QCOMPARE(AuditLog().latest(1).value().first().held, HashFields({{ada, "1"}, {"mode", "read"}}));
        QCOMPARE(m_server.call("HLEN", "prices").integer, 6001);
    }

    void doesNothingThatItCannotLog()
    {
        storeLock(m_server, "job");
        storeWaiter(m_server, "seat", ada);
        storePermit(m_server, "pool", QByteArray(32, 'c'));
        m_server.call("SET", "lock:mailer", "t9Xk2");
        const auto keysBefore = keyCount();
        m_server.call("CONFIG", "RESETSTAT");
        const AuditLog folder(m_folder.path());
        const QList<ReleaseRequest> requests{{.name = "seat", .target = ReleaseTarget::Waiter, .owner = ada},
                                             {.name = "seat", .target = ReleaseTarget::WakeUp},
                                             {.name = "pool", .owner = QByteArray(32, 'c')},
                                             {.name = "lock:mailer", .owner = "t9Xk2", .confirmsGuess = true}};
        for (const auto& request : requests)
            QVERIFY(release(request, folder).contains("was left as it is."));
        ForcedRelease all({.server = m_login}, planFor(ada.left(36)), HistoryStore(), folder);
        QCOMPARE(codeOf(attemptsOf(all)), ErrorCode::Storage);
        QVERIFY(keyCount() == keysBefore && infoFigure(m_server, "cmdstat_eval:calls=") == 0);
    }

    void staysInItsDatabaseAfterAReconnect()
    {
        storeLock(m_server, "job:9");
        m_server.call("COPY", "job:9", "job:9", "DB", 9);
        m_login.database = 9;
        const auto client = redis::Client::create(m_scheduler, {.server = m_login, .access = redis::Access::ReadWrite});
        VERIFY_OK(await(client->send(redis::Command("PING"))));
        m_server.call("CLIENT", "KILL", "USER", m_login.user);
        QTRY_VERIFY(await(client->send(redis::Command("PING"))));
        const auto attempt =
            await(forceReleaseEach(*client, {{.name = "job:9", .owner = ada, .reason = "stuck"}}, AuditLog()))
                .value()
                .first();
        QVERIFY(attempt.outcome == ReleaseOutcome::Released && attempt.server.endsWith("/9"));
        QCOMPARE(keyCount(), 1);
    }

    void warnsThatARenewingProcessIsAlive()
    {
        storeLock(m_server, "job");
        auto lock = *sampleLock(m_server.server(), "job").lock;
        QVERIFY(releaseWarnings(lock).join(' ').startsWith("If the holder"));
        m_server.call("PEXPIRE", "job", storedLease + 1s);
        lock.history.record(stateOf("job"), {});
        QVERIFY(releaseWarnings(lock).join(' ').contains("so its process is alive. That process will not be told"));
        const auto plan = planClientRelease({.locks = {std::make_shared<const TrackedLock>(lock)}}, ada.left(36));
        QVERIFY(clientReleaseWarnings(plan).join(' ').contains("so its process is alive"));
    }
};

LOCKSCOPE_TEST(TestReleaseFormats)

} // namespace lockscope::testing

#include "TestReleaseFormats.moc"
