#include "Watching.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/monitoring/PatternCounter.h"
#include "lockscope/inspect/text/Text.h"
#include "support/Scratch.h"

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

/// What counts as stuck, and when that raises an alarm.
class TestAlarms : public QObject {
    Q_OBJECT

    static Snapshot liveAt(TimePoint moment, std::vector<LockPointer> locks)
    {
        Snapshot snapshot{.locks = std::move(locks),
                          .status = {.contact = ConnectionState::Live,
                                     .refreshedAt = moment,
                                     .scan = {.phase = ScanPhase::Resting, .completedPasses = 1}}};
        snapshot.overview = overviewOf(snapshot);
        return snapshot;
    }

    /// A second for each letter: stuck, well, contended by the same holder, or a server that is down.
    static QString alarmsOf(const std::string& seconds)
    {
        IncidentDetector detector;
        QString alarms;
        qint64 timeMs = 0;
        for (auto moment = now(); const char letter : seconds) {
            moment += 1s;
            timeMs += 1000;
            const auto verdict = letter == 'w' || letter == 'c' ? Verdict::Renewing : Verdict::NoExpiry;
            auto snapshot = liveAt(moment, {trackedAs(verdict, stateOf("job", ada, letter == 'c' ? 1 : 0))});
            if (letter == 'd')
                snapshot.status.contact = ConnectionState::Lost;
            const auto changes = detector.observe(snapshot, moment, timeMs);
            for (const auto& incident : changes.ended)
                alarms += incident.name ? ")" : "]";
            for (const auto& incident : changes.begun)
                alarms += incident.name ? "(" : "[";
        }
        return alarms;
    }

private Q_SLOTS:
    void anIncidentRaisesOneAlarm_data()
    {
        QTest::addColumn<QString>("seconds");
        QTest::addColumn<QString>("alarms");
        QTest::newRow("with its recovery") << "wssssswwwwww" << "()";
        QTest::newRow("though it flickers") << "swswwswwwsswwwwww" << "()";
        QTest::newRow("and another later") << "swwwwwws" << "()(";
        QTest::newRow("a blip is none") << "wdddwwwwww" << "";
        QTest::newRow("an outage is no recovery") << "sddddddddsssssss" << "([]";
        QTest::newRow("nor is a hold that is timed anew") << "sddddddcccccccss" << "([]";
        QTest::newRow("an outage that flickers") << "wddddddwdwwdddwwwwww" << "[]";
    }

    void anIncidentRaisesOneAlarm()
    {
        QFETCH(QString, seconds);
        QTEST(alarmsOf(seconds.toStdString()), "alarms");
    }

    void everyAlarmIsFollowedByOneRecovery()
    {
        QVERIFY(rc::check([] {
            std::string seconds;
            for (const char letter : *rc::gen::container<std::string>(rc::gen::elementOf(std::string("swcd"))))
                seconds.append(*rc::gen::inRange<size_t>(1, 9), letter);
            const auto alarms = alarmsOf(seconds + "wwwwwww");
            RC_ASSERT(QString(alarms).remove('[').remove(']').remove("()").isEmpty());
            RC_ASSERT(QString(alarms).remove('(').remove(')').remove("[]").isEmpty());
            RC_ASSERT(alarms.contains('(') == (seconds.find('s') != std::string::npos));
        }));
    }

    void theHeadlineClaimsNoMoreThanIsKnown()
    {
        const auto stuck = [](const char* name, int waiting) {
            return trackedAs(Verdict::Abandoned, stateOf(name, ada, waiting));
        };
        const auto busy = trackedAs(Verdict::Busy, stateOf("c", ben, 9));
        const auto bad = liveAt(now(), {stuck("a", 2), stuck("b", 3), busy});
        QCOMPARE(headlineOf(bad), "2 locks are stuck, and 5 processes wait behind them");
        QCOMPARE(bad.overview.worst->state().name, "b");
        QCOMPARE(headlineOf(liveAt(now(), {busy})), "No stuck lock found");
        QCOMPARE(liveAt(now(), {trackedAs(Verdict::Observing, stateOf("a"))}).overview.of(LockHealth::Unknown), 1);
        QCOMPARE(liveAt(now(), {trackedAs(Verdict::Busy, {.name = "between"})}).overview.total(), 0);

        auto blind = liveAt(now(), {});
        blind.status.scan.skippedKeys = 1;
        blind.overview = overviewOf(blind);
        QCOMPARE(headlineOf(blind), "No stuck lock found, but not all can be seen");
    }

    void aLeadersLockIsStuckOnlyWhenItsHolderDies()
    {
        const QTemporaryDir folder;
        const auto formats = addRule({.glob = "leader:*", .isHeldLong = true}, folder.filePath("rules.toml"));
        VERIFY_OK(formats);
        TestServer server;
        server.call("SET", "leader:name", "no lock");
        std::list<Listener> waiters;
        std::list<Repeater> watchdogs;
        for (const QByteArray name : {"leader:billing", "job"}) {
            storeLock(server, name);
            waiters.emplace_back(server, "redisson_lock__channel:{" + name + '}');
            watchdogs.emplace_back(server.server(), 1s, redis::Command("PEXPIRE", name, 3000));
        }
        Watcher watcher({.server = server.server(), .rules = {.longHeld = 2s, .blocked = 1s}, .formats = *formats});
        QTRY_COMPARE_WITH_TIMEOUT(watcher.verdict("job"), "long-held", 30'000);
        QTRY_COMPARE_WITH_TIMEOUT(healthOf(*watcher.lock("leader:billing")), LockHealth::Healthy, 30'000);
        QCOMPARE(watcher.snapshot().overview.total(), 2);
        watchdogs.front().stop();
        QTRY_COMPARE_WITH_TIMEOUT(watcher.events("leader:billing", EventKind::Flagged).size(), 1, 30'000);

        putFile(folder.filePath("rules.toml"), "[[rule]]\nnames = ['a*']\nheld_long = true\nignore = true\n");
        QVERIFY(errorOf(RuleTable::load(folder.filePath("rules.toml")))
                    .contains("line 3: held_long goes with names alone"));
    }

    void patternsHaveTheirRatesAndAreBounded()
    {
        PatternCounter counter;
        QList<PatternFigures> figures;
        auto moment = now();
        for (int second = 0; second <= 60; ++second, moment += 1s) {
            if (second > 0)
                counter.add(
                    {{.kind = EventKind::Released, .name = "sku:" + QByteArray::number(second + 10), .count = 4}});
            figures = counter.observe(liveAt(moment, {trackedAs(Verdict::Busy, stateOf("sku:10", ada, 2)),
                                                      trackedAs(Verdict::Busy, stateOf("sku:11"))}),
                                      moment);
        }
        QCOMPARE(figures.size(), 1);
        QCOMPARE(figures[0].pattern, "sku:*");
        QCOMPARE(figures[0].releasesPerSecond, 4.0);
        QCOMPARE(figures[0].contention, 0.5);
        QCOMPARE(figures[0].waiting, 2);
        QCOMPARE(figures[0].trend.last(), 4.0);

        for (int length = 1; length <= 150; ++length)
            counter.add({{.kind = EventKind::Released, .name = QByteArray(length, 'x')}});
        figures = counter.observe(liveAt(moment, {}), moment);
        QCOMPARE(figures.size(), 101);
        QCOMPARE(figures.first().releases, 51);
        QVERIFY(counter.observe(liveAt(moment + 2h, {}), moment + 2h).isEmpty());
    }
};

LOCKSCOPE_TEST(TestAlarms)

} // namespace lockscope::testing

#include "TestAlarms.moc"
