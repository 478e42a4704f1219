#include "Surveying.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

#include <QSqlQuery>
#include <QTemporaryDir>

namespace lockscope::testing {

using namespace inspect;

class TestForcedRelease : public QObject {
    Q_OBJECT

    [[nodiscard]] AuditLog log() const { return AuditLog(m_folder->filePath("audit.sqlite")); }
    [[nodiscard]] HistoryStore history() const { return HistoryStore(m_folder->filePath("history.sqlite")); }
    ReleasePlan planFor(const QByteArray& owner, ReleaseTarget target = ReleaseTarget::Holder)
    {
        return planRelease(sampleLock(m_server.server(), "job").lock, target, owner);
    }

    QString messageAfter(const ReleasePlan& plan)
    {
        ForcedRelease release({.server = m_server.server()}, plan, history(), log());
        return messageOf(attemptsOf(release).value().first());
    }

    bool warnsOfANewHolder(const QByteArray& owner)
    {
        const ForcedRelease release({.server = m_server.server()}, planFor(owner), history(), log());
        return QTest::qWaitFor([&] { return release.isReady(); }, 30'000)
            && release.warnings().first().startsWith("This is a new holder");
    }

    TestServer m_server;
    std::optional<QTemporaryDir> m_folder;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_folder.emplace();
    }

    void refusesAReadOnlyConnectionItself()
    {
        storeLock(m_server, "job");
        for (const auto& connection : {connections::Connection{.server = m_server.server(), .isLocked = true},
                                       connections::Connection{.server = m_server.server(), .lockedBy = "PROD"}}) {
            ForcedRelease release(connection, planFor(ada), history(), log());
            QCOMPARE(codeOf(attemptsOf(release)), ErrorCode::ReadOnlyClient);
        }
        QCOMPARE(m_server.call("EXISTS", "job").integer, 1);
    }

    void refusesAClientsLocksUntilEveryKeyIsScanned()
    {
        storeLock(m_server, "job");
        auto scanned = surveyOf({.options = {.server = m_server.server()}}).snapshot;
        scanned.status.scan.completedPasses = 0;
        ForcedRelease release({.server = m_server.server()}, planClientRelease(scanned, ada.left(36)));
        QVERIFY(outcomesOf(release).contains("Not every key"));
        QCOMPARE(m_server.call("EXISTS", "job").integer, 1);
    }

    void sparesAClientsHoldThatEndedWithoutNotification()
    {
        for (const bool isFeedCut : {false, true}) {
            storeLock(m_server, "job");
            const auto scanned = surveyOf({.options = {.server = m_server.server()}}).snapshot;
            ForcedRelease release({.server = m_server.server()}, planClientRelease(scanned, ada.left(36)));
            QTRY_VERIFY(release.isReady());
            if (isFeedCut)
                m_server.call("CLIENT", "KILL", "TYPE", "pubsub");
            else
                m_server.call("DEL", "job");
            const auto reads = infoFigure(m_server, "cmdstat_pttl:calls=");
            QTRY_VERIFY_WITH_TIMEOUT(infoFigure(m_server, "cmdstat_pttl:calls=") > reads + (isFeedCut ? 8 : 0), 30'000);
            storeLock(m_server, "job");
            QCOMPARE(outcomesOf(release), isFeedCut ? "deadline-moved" : "holder-changed");
        }
    }

    void endsAGuessInItsTimelineWhateverItsTag()
    {
        const QList<ObservedEvent> events{
            {.timeMs = 9, .kind = EventKind::ForceReleased, .name = "pin", .owner = "tag-2"},
            {.timeMs = 1, .kind = EventKind::Found, .name = "pin", .owner = "tag-1"}};
        QCOMPARE(timelineOf("pin", events), QList<HoldSpan>({{"tag-1", 1, 9, EventKind::ForceReleased}}));
    }

    void findsAJavaSerialisedNameAsItIsShown()
    {
        for (const bool isShown : {true, false}) {
            m_server.call("SET", withJavaFraming("lock:job"), "t9Xk2", "PX", storedLease);
            const auto focus = sampleLock(m_server.server(), "lock:job");
            QVERIFY(focus.askedFor == "lock:job" && focus.lock->state().isHeld());
            const auto plan = isShown ? planRelease(focus.lock, ReleaseTarget::Holder, "t9Xk2")
                                      : ReleasePlan{.steps = {{.name = "lock:job", .owner = "t9Xk2"}}};
            ForcedRelease release({.server = m_server.server()}, plan, history(), log());
            release.confirm({.reason = "stuck", .confirmsGuess = true});
            QTRY_COMPARE(m_server.call("DBSIZE").integer, 0);
        }
    }

    void namesWhoHoldsItNow()
    {
        storeReader(m_server, "job", ada);
        storeReader(m_server, "job", ben);
        QVERIFY(messageAfter(planFor(ada)).endsWith("It is now held by " + ben + '.'));
        QVERIFY(messageAfter(planFor(cem)).endsWith("It is now held by " + ben + '.'));
        QVERIFY(messageAfter(planFor(ben)).endsWith("Nobody holds it now."));
    }

    void saysThatASecondReleaseMeetsANewHolder()
    {
        storeLock(m_server, "job");
        QVERIFY(!warnsOfANewHolder(ada));
        QVERIFY(!messageAfter(planFor(ada)).contains("new holder"));
        storeLock(m_server, "job", ben);
        QVERIFY(warnsOfANewHolder(ben));
        QVERIFY(messageAfter(planFor(ada)).contains("This is a new holder"));
        QVERIFY(messageAfter(planFor(ben)).contains("That was a new holder"));
        storeLock(m_server, "job", ben);
        QVERIFY(warnsOfANewHolder(ben));
        const auto state = sampleLock(m_server.server(), "job").lock->state();
        QVERIFY(describe(RecentReleases(log(), "alias:1").before(state, ben).value()).contains("is the same server"));
    }

    void doesNotCallAnOldHolderNew()
    {
        storeReader(m_server, "job", ada);
        storeReader(m_server, "job", ben);
        QVERIFY(messageAfter(planFor(ada)).startsWith("Ended"));
        QVERIFY(!warnsOfANewHolder(ben));

        m_server.call("FLUSHALL");
        storeLock(m_server, "job", cem);
        storeWaiter(m_server, "job", ada);
        m_folder.emplace();
        QVERIFY(messageAfter(planFor(ada, ReleaseTarget::Waiter)).startsWith("Removed"));
        QVERIFY(!warnsOfANewHolder(cem));
    }

    void isOneForcedEventWhoeverStoresFirst()
    {
        for (const bool isWatcherFirst : {true, false}) {
            m_folder.emplace();
            storeLock(m_server, "job");
            Deduplicator deduplicator(0);
            const ObservedEvent heard{.timeMs = epochMsAt(now() + 3s),
                                      .kind = isWatcherFirst ? EventKind::Released : EventKind::Gone,
                                      .server = m_server.server().label(),
                                      .name = "job",
                                      .owner = ada};
            if (isWatcherFirst)
                VERIFY_OK(history().append({heard}, &deduplicator));
            QVERIFY(messageAfter(planFor(ada)).startsWith("Released"));
            if (!isWatcherFirst)
                VERIFY_OK(history().append({heard}, &deduplicator));
            const auto events = history().find({}).value();
            QVERIFY(events.size() == 1 && events.first().kind == EventKind::ForceReleased);
            QVERIFY(events.first().owner == ada && detailOf(events.first()).endsWith(": stuck"));
        }
    }

    void isNotBlockedByAReaderOfTheLog()
    {
        VERIFY_OK(log().append({newAuditEntry("earlier", "job", "stuck")}));
        {
            auto reader = QSqlDatabase::addDatabase("QSQLITE", "reader");
            reader.setDatabaseName(m_folder->filePath("audit.sqlite"));
            QVERIFY(reader.open() && reader.transaction());
            QSqlQuery reading("SELECT * FROM releases", reader);
            QVERIFY(reading.next());
            storeLock(m_server, "job");
            QVERIFY(messageAfter(planFor(ada)).endsWith("Nobody holds it now."));
        }
        QSqlDatabase::removeDatabase("reader");
    }
};

LOCKSCOPE_TEST(TestForcedRelease)

} // namespace lockscope::testing

#include "TestForcedRelease.moc"
