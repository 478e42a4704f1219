#include "Surveying.h"
#include "lockscope/inspect/release/Release.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/locks/LockClient.h"

#include <QTemporaryDir>

namespace lockscope::testing {

using namespace inspect;

class TestRelease : public QObject {
    Q_OBJECT

    /// The name of the outcome, or the error.
    QString release(ReleaseRequest request, const std::optional<redis::Server>& login = {})
    {
        request.reason = "stuck";
        const auto attempt = await(forceRelease(m_scheduler, {.server = login.value_or(m_server.server())}, request));
        return attempt ? nameOf(attempt->outcome, releaseOutcomeNames) : attempt.error().message;
    }

    HashFields hashOf(const QByteArray& name) { return sampleLock(m_server.server(), name).lock->state().rawHash(); }
    static AuditEntry lastLogged() { return AuditLog().latest(1).value().at(0); }

    TestServer m_server;
    Scheduler m_scheduler;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "RESETSTAT");
    }

    void wakesTheWaiterOfEveryKind_data()
    {
        QTest::addColumn<LockKind>("kind");
        for (const auto& [kind, name] : lockKindNames)
            QTest::newRow(name) << kind;
    }

    void wakesTheWaiterOfEveryKind()
    {
        QFETCH(LockKind, kind);
        const LockClient holder({.server = m_server.server()});
        const LockClient waiter({.server = m_server.server()});
        const auto held = await(holder.lock("job", kind).lock(Owner(), storedLease));
        VERIFY_OK(held);
        auto waiting = waiter.lock("job", kind == LockKind::Read ? LockKind::Write : kind).lock(Owner());
        QTRY_VERIFY(kind == LockKind::Spin || sampleLock(m_server.server(), "job").lock->state().waitingClients == 1);

        const auto shown = sampleLock(m_server.server(), "job").lock->state();
        const auto login = addUser(m_server, QByteArray(lookingRules) + releasingRules);
        QCOMPARE(release({.name = "job",
                          .owner = shown.holders.front().owner,
                          .ifHolds = shown.holders,
                          .ifExpiresAtMs = shown.expiresAtMs},
                         login),
                 "released");
        QTRY_VERIFY(waiting.isReady());
        const auto taken = await(std::move(waiting));
        VERIFY_OK(taken);
        QVERIFY(kind != LockKind::Fenced || taken->token() > held->token());
        QVERIFY(std::ranges::is_permutation(lastLogged().held, shown.rawHash()));
    }

    void keepsAFairQueueAndWakesItsFirstLiveWaiter()
    {
        storeLock(m_server, "fair", ada);
        storeWaiter(m_server, "fair", "expired", -1min);
        storeWaiter(m_server, "fair", ben);
        storeWaiter(m_server, "fair", cem);
        const Listener first(m_server, "redisson_lock__channel:{fair}:" + ben);
        const auto login = addUser(m_server, QByteArray(lookingRules) + releasingRules);
        QCOMPARE(release({.name = "fair", .owner = ada}, login), "released");
        QTRY_COMPARE(first.heard(), QByteArrayList{"0"});
        QCOMPARE(sampleLock(m_server.server(), "fair").lock->state().queue, QByteArrayList({ben, cem}));
    }

    void endsOneReaderOnly()
    {
        storeReader(m_server, "rw", ada);
        storeReader(m_server, "rw", ben, 1min);
        const auto login = addUser(m_server, QByteArray(lookingRules) + releasingRules);
        QCOMPARE(release({.name = "rw", .owner = ada}, login), "released");
        QCOMPARE(hashOf("rw"), HashFields({{"mode", "read"}, {ben, "1"}}));
        QVERIFY(m_server.call("PTTL", "rw").integer <= 60'000);
        QVERIFY(messageOf(lastLogged()).contains("Other holds remain"));

        QCOMPARE(release({.name = "rw", .owner = ben}), "released");
        QCOMPARE(m_server.call("DBSIZE").integer, 0);
    }

    void endsEitherSideOfAWriterThatReads_data()
    {
        QTest::addColumn<std::optional<Mode>>("mode");
        QTest::addColumn<HashFields>("left");
        QTest::newRow("write") << std::optional(Mode::Write) << HashFields{{"mode", "read"}, {ada, "1"}};
        QTest::newRow("read") << std::optional(Mode::Read) << HashFields{{"mode", "write"}, {ada + ":write", "1"}};
        QTest::newRow("both") << std::optional<Mode>() << HashFields();
    }

    void endsEitherSideOfAWriterThatReads()
    {
        QFETCH(std::optional<Mode>, mode);
        QFETCH(HashFields, left);
        storeWriter(m_server, "rw", ada);
        storeReader(m_server, "rw", ada);
        const Listener waiter(m_server, "redisson_rwlock:{rw}");
        const auto login = addUser(m_server, QByteArray(lookingRules) + releasingRules);
        QCOMPARE(release({.name = "rw", .owner = ada, .mode = mode}, login), "released");
        QCOMPARE(hashOf("rw"), left);
        QTRY_COMPARE(waiter.heard(), QByteArrayList(mode == Mode::Read ? 0 : 1, "1"));
    }

    void refusesALockThatHasChanged()
    {
        QCOMPARE(release({.name = "job", .owner = ada}), "not-held");
        storeLock(m_server, "job", ada);
        const auto shown = sampleLock(m_server.server(), "job").lock->state();
        QCOMPARE(release({.name = "job", .owner = ben}), "holder-changed");
        QCOMPARE(lastLogged().held, shown.rawHash());
        m_server.call("PEXPIRE", "job", storedLease * 2);
        QCOMPARE(release({.name = "job", .owner = ada, .ifExpiresAtMs = shown.expiresAtMs}), "deadline-moved");
        storeLock(m_server, "job", ada, 2);
        QCOMPARE(release({.name = "job", .owner = ada, .ifHolds = shown.holders}), "holder-changed");
        QCOMPARE(hashOf("job"), HashFields({{ada, "2"}}));
        QCOMPARE(infoFigure(m_server, "cmdstat_publish:calls="), 0);
    }

    void comparesInsideTheScript_data()
    {
        QTest::addColumn<QByteArray>("change");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* name, const QByteArray& change, const QString& outcome) {
            QTest::newRow(name) << change << outcome;
        };
        row("freed", "redis.call('DEL', 'job')", "not-held");
        row("new holder", "redis.call('DEL', 'job') redis.call('HSET', 'job', ARGV[2], 1)", "holder-changed");
        row("re-entered", "redis.call('HINCRBY', 'job', ARGV[1], 1)", "holder-changed");
        row("now read/write", "redis.call('HSET', 'job', 'mode', 'read')", "holder-changed");
        row("now data", "redis.call('HSET', 'job', 'title', 'x')", "not-a-lock");
        row("now a string", "redis.call('SET', 'job', 'x')", "not-a-lock");
    }

    void comparesInsideTheScript()
    {
        QFETCH(QByteArray, change);
        QFETCH(QString, outcome);
        storeLock(m_server, "job");
        // A wrong deadline makes the release call back between two scripts, after every other check has passed.
        const auto meddle = [&] {
            m_server.call("EVAL", change, 0, ada, ben);
            return true;
        };
        const auto holds = sampleLock(m_server.server(), "job").lock->state().holders;
        QCOMPARE(release({.name = "job", .owner = ada, .ifHolds = holds, .ifExpiresAtMs = 1, .wasOnlyRenewed = meddle}),
                 outcome);
        QCOMPARE(m_server.call("EXISTS", "job").integer, outcome == "not-held" ? 0 : 1);
    }

    void neverReleasesALookAlike_data() { addLookAlikes(); }

    void neverReleasesALookAlike()
    {
        QFETCH(QByteArrayList, fields);
        storeFields(m_server, "other", fields);
        QCOMPARE(release({.name = "other", .owner = ada}), "not-a-lock");
        QCOMPARE(m_server.call("HLEN", "other").integer, fields.size() / 2);
        QCOMPARE(lastLogged().held, HashFields());
    }

    void changesNothingIfItMayNotPublish()
    {
        storeLock(m_server, "job");
        QCOMPARE(release({.name = "job", .owner = ada}, addUser(m_server, "~* +@all")), "failed");
        QCOMPARE(release({.name = "job", .owner = ada}, addUser(m_server, lookingRules)), "failed");
        QCOMPARE(hashOf("job"), HashFields({{ada, "1"}}));
    }

    void logsAnUnansweredReleaseAsUnknown()
    {
        storeLock(m_server, "job");
        m_server.call("CLIENT", "PAUSE", 60'000, "WRITE");
        const auto attempt = await(forceRelease(m_scheduler, {.server = m_server.server(), .timeouts = {.reply = 1s}},
                                                {.name = "job", .owner = ada, .reason = "stuck"}));
        m_server.call("CLIENT", "UNPAUSE");
        QCOMPARE(attempt.value().outcome, ReleaseOutcome::Unknown);
        auto inWords = *attempt;
        inWords.message = messageOf(*attempt);
        QCOMPARE(lastLogged(), inWords);
        QCOMPARE(lastLogged().held, HashFields({{ada, "1"}}));
        // Sent again, it would have been held up too, and the lock could not have been read behind it.
        QVERIFY(messageOf(*attempt).endsWith("It is now held by " + ada + '.'));
    }

    void needsAReasonAndALog()
    {
        storeLock(m_server, "job");
        const redis::ClientOptions connection{.server = m_server.server()};
        ReleaseRequest request{.name = "job", .owner = ada, .reason = " \n"};
        QCOMPARE(codeOf(await(forceRelease(m_scheduler, connection, request))), ErrorCode::InvalidInput);
        request.reason = "stuck";
        const QTemporaryDir folder;
        QCOMPARE(codeOf(await(forceRelease(m_scheduler, connection, request, AuditLog(folder.path())))),
                 ErrorCode::Storage);
        QCOMPARE(hashOf("job"), HashFields({{ada, "1"}}));
    }
};

LOCKSCOPE_TEST(TestRelease)

} // namespace lockscope::testing

#include "TestRelease.moc"
