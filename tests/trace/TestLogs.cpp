#include "lockscope/inspect/history/Hosts.h"
#include "lockscope/report/json/ResultJson.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/trace/TraceScenario.h"
#include "lockscope/report/trace/TraceText.h"
#include "lockscope/trace/ThreadDump.h"
#include "lockscope/trace/decode/MonitorLine.h"
#include "support/Scratch.h"
#include "support/Testing.h"
#include "trace/MonitorLog.h"

#include <QJsonDocument>
#include <QStringEncoder>

#include <rapidcheck.h>

namespace lockscope::testing {

/// Reading saved logs and thread dumps, and what is measured from them.
class TestLogs : public QObject {
    Q_OBJECT

    static MonitorLog threeHolds()
    {
        MonitorLog log;
        log.say(one.connection(), "CLIENT SETNAME orders");
        for (const int millis : {20, 320, 97})
            log.take(one, "sku:" + QByteArray::number(millis))
                .pass(Milliseconds(millis))
                .unlock(one, "sku:" + QByteArray::number(millis));
        return log;
    }

    static load::RunResult resultOf(const MonitorLog& log)
    {
        const auto traced = MonitorLog::read(log.text).value();
        return load::resultOfTrace(traced.measurements, traced.facts, "log");
    }

private Q_SLOTS:
    void measuresHoldsExactlyAndNamesTheClient()
    {
        const auto facts = threeHolds().facts();
        QCOMPARE(facts.patterns.at(0).pattern, "sku:*");
        QCOMPARE(facts.patterns[0].names, 3);
        QCOMPARE(facts.patterns[0].hold->p50 / 1ms, 97);
        QCOMPARE(facts.patterns[0].hold->max / 1ms, 320);
        QCOMPARE(facts.clients.at(0).label, "orders@10.0.0.1");
        QVERIFY(MonitorLog::read(threeHolds().text, "other:*")->facts.patterns.empty());
    }

    void aLogAsPeopleSaveItReadsAsACleanOne_data()
    {
        const auto clean = threeHolds().text;
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("CRLF") << QByteArray(clean).replace("\n", "\r\n");
        QTest::newRow("byte order mark") << QByteArray("\xef\xbb\xbf" + clean);
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean)));
        QTest::newRow("no last line break") << clean.chopped(1);
        QTest::newRow("from a terminal") << QByteArray("Warning: Using a password with '-a' may not be safe.\n" + clean
                                                       + "\n^C\n");
    }

    void aLogAsPeopleSaveItReadsAsACleanOne()
    {
        QFETCH(const QByteArray, text);
        QVERIFY(MonitorLog::read(text).value().facts == threeHolds().facts());
    }

    void aLogThatIsCutAnywhereInventsNothing()
    {
        const auto whole = threeHolds().text;
        for (auto size = whole.indexOf("exists"); size < whole.size(); ++size) {
            const auto cut = whole.first(size);
            const auto facts = MonitorLog::read(cut).value().facts;
            QCOMPARE(facts.isComplete(), cut.trimmed().endsWith('"') && cut.count('"') % 2 == 0);
            QVERIFY(facts.isComplete()
                    || facts.incompleteBecause.contains(QString("Line %1 ").arg(cut.count('\n') + 1)));
            QVERIFY(facts.lostLeases.empty() && facts.waits.empty());
        }
    }

    void aLogThatBeginsInsideATimeIsNotDecadesLong()
    {
        const auto traced = MonitorLog::read(threeHolds().text.mid(qsizetype{sizeof "OK"} + 4)).value();
        QCOMPARE(traced.facts.incompleteBecause, "Line 1 of the log is damaged or cut off.");
        QCOMPARE(traced.facts.startedAtMs / 1000, 1'800'000'000);
    }

    void aDamagedLineCostsOnlyItsScriptAndIsNotQuoted()
    {
        const auto traced = MonitorLog::read(threeHolds().text.replace(R"("exists" "sku:320")", "secret")).value();
        QCOMPARE(traced.facts.incompleteBecause, "Line 13 of the log is damaged or cut off.");
        QCOMPARE(traced.facts.patterns.at(0).acquisitions, 2);
        QVERIFY(!MonitorLog::read("") && MonitorLog::read("OK\n"));
        QVERIFY(errorOf(MonitorLog::read("not a log\n")).contains("no line of MONITOR"));
    }

    void wordsReadBackAsTheirBytes()
    {
        QVERIFY(rc::check([](const std::string& bytes) {
            const auto text = "1.000002 [3 [::1]:4] \"GET\" \"" + trace::wordOf(bytes) + '"';
            trace::MonitorLine line;
            RC_ASSERT(line.parse(text));
            RC_ASSERT(trace::bytesOf(line.words.at(1)).toStdString() == bytes);
            RC_ASSERT(std::string(trace::hostOf(line.source)) == "::1");
        }));
    }

    void aLeaseThatRanOutUnderItsHolderNamesWhoElseWasInside()
    {
        MonitorLog log;
        log.take(one, "job", 500)
            .take(three, "left", 500)
            .pass(600ms)
            .take(two, "job")
            .pass(200ms)
            .unlock(one, "job", false)
            .unlock(three, "never", false);
        const auto result = resultOf(log.idle(1s));
        QCOMPARE(result.leasesLost, 1);
        QCOMPARE(report::findingsOf(result).at(0).sentence,
                 "At 0.500 s, the lease on “job” ran out under 10.0.0.1 #1, which found that out 300 ms later. "
                 "Inside meanwhile: 10.0.0.2 #1.");
        QCOMPARE(result.trace->clients.at(1).expired, 1);
        QCOMPARE(result.trace->clients[1].strayUnlocks, 1);
    }

    void stringLocksAreFollowedAndOtherDataIsDropped()
    {
        const QByteArray first = "0123456789abcdef0123456789abcdef";
        const QByteArray second = "fedcba9876543210fedcba9876543210";
        MonitorLog log;
        log.say(one.connection(), "SET lock:report " + first + " NX PX 9000")
            .say(one.connection(), "SET card:7 secret NX")
            .say(one.connection(), "HSET user:7 secret 1");
        for (int round = 0; round < 3; ++round)
            log.pass(100ms).say(two.connection(), "SET lock:report " + second + " NX PX 9000");
        log.script(one.connection(), "1 lock:report " + first, {"get lock:report", "del lock:report"});
        log.pass(100ms)
            .say(two.connection(), "SET lock:report " + second + " NX PX 9000")
            .pass(50ms)
            .say(two.connection(), "DEL lock:report card:7");
        const auto result = resultOf(log);
        const auto& pattern = result.trace->patterns.at(0);
        QCOMPARE(pattern.acquisitions, 2);
        QCOMPARE(pattern.hold->max / 1ms, 300);
        QCOMPARE(pattern.wait->max / 1ms, 300);
        const auto saved = QJsonDocument(report::fullResultJson(result)).toJson();
        QVERIFY(!saved.contains("secret") && !saved.contains("card") && !saved.contains("user"));
    }

    void aPlainDelAfterItsLeaseIsALostLease()
    {
        MonitorLog log;
        log.say("10.0.0.1:1", "SET lock:a 0123456789abcdef0123456789abcdef NX PX 300").pass(500ms);
        QVERIFY(MonitorLog(log)
                    .script("10.0.0.1:1", "1 lock:a 0123456789abcdef0123456789abcdef", {"get lock:a"})
                    .idle(1s)
                    .facts()
                    .lostLeases.empty());
        log.say("10.0.0.1:2", "SET lock:a fedcba9876543210fedcba9876543210 NX PX 9000")
            .pass(200ms)
            .say("10.0.0.1:1", "DEL lock:a");
        QCOMPARE(log.facts().lostLeases.at(0).inside, QStringList{"fedcba9876543210fedcba9876543210"});
    }

    void aPermitThatOutlastsItsLeaseIsLost()
    {
        MonitorLog log;
        const auto take = [&](const QByteArray& id, const QByteArray& deadline) {
            log.script(one.connection(), "3 p {p}:timeout redisson_sc:{p} 1",
                       {"zrangebyscore {p}:timeout 0 1", "decrby p 1", "zadd {p}:timeout " + deadline + ' ' + id});
        };
        take("first", "1800000000300");
        log.pass(600ms);
        take("second", "1800000009000");
        log.script(one.connection(), "3 p redisson_sc:{p} {p}:timeout first", {"zrem {p}:timeout first", "incrby p 1"});
        QCOMPARE(log.facts().lostLeases.at(0).inside, QStringList{"second"});
    }

    void clientsOnOneConnectionAreBehindAProxy()
    {
        auto log = threeHolds().take(two, "b");
        log.text.replace(two.connection(), one.connection());
        QVERIFY(report::TraceText(resultOf(log)).notes().first().startsWith("10.0.0.1 is a proxy: 2 clients"));
    }

    void aSavedTraceOpensWhole()
    {
        auto log = threeHolds();
        log.take(three, "c", 5)
            .take(one, "a")
            .take(two, "b")
            .wait(one, "b")
            .wait(two, "a")
            .pass(1s)
            .unlock(three, "c", false)
            .idle(2h);
        const auto saved = report::fullResultJson(resultOf(log));
        const auto opened = report::readResult(saved);
        VERIFY_OK(opened);
        QCOMPARE(report::fullResultJson(*opened), saved);
        QVERIFY(std::ssize(opened->timeline) <= analysis::bounds::intervals);
        auto newer = saved;
        newer["version"] = 2;
        QVERIFY(errorOf(report::readResult(newer)).contains("newer lockscope"));
    }

    void aScenarioHasNoTimeoutThatMostWaitsOutlast()
    {
        const auto timeoutWhereOthersWait = [](Duration granted) {
            MonitorLog log;
            for (int round = 0; round < 100; ++round) {
                log.take(one, "a");
                if (round % 20 == 0)
                    log.wait(three, "a").pass(48ms).unsubscribe(three, "a");
                log.wait(two, "a").pass(granted).unlock(one, "a").take(two, "a").unsubscribe(two, "a");
                log.pass(30ms).unlock(two, "a").pass(30ms);
            }
            return report::scenarioFromTrace(resultOf(log)).value().groups.at(0).wait;
        };
        QCOMPARE(timeoutWhereOthersWait(20ms), 50ms);
        QCOMPARE(timeoutWhereOthersWait(300ms), std::nullopt);
    }

    void aScenarioHasTheTracesSkewAndLease()
    {
        MonitorLog log;
        for (int round = 0; round < 2000; ++round) {
            const QByteArray lock = "sku:" + QByteArray::number(round % 2 == 0 ? 0 : round % 100);
            log.take({1 + round % 3}, lock, 5000).pass(1ms).unlock({1 + round % 3}, lock).pass(9ms);
        }
        const auto group = report::scenarioFromTrace(resultOf(log)).value().groups.at(0);
        QCOMPARE(group.pick, (load::Pick{.shape = load::Pick::Shape::Hot, .share = 0.5}));
        QCOMPARE(group.keys, 51);
        QCOMPARE(group.clients, 3);
        QCOMPARE(group.lease, 5s);
        QCOMPARE(qRound(group.rate.value()), 99);
    }

    void hostsAreRememberedWithTheirNames()
    {
        const QTemporaryDir folder;
        const inspect::HostFile file(folder.filePath("hosts.json"));
        auto hosts = trace::hostsOf(threeHolds().facts());
        VERIFY_OK(file.remember(hosts));
        hosts.first().name.clear();
        VERIFY_OK(file.remember(hosts));
        QCOMPARE(inspect::ClientNames({}, file.load().value()).of(one.owner()), "orders@10.0.0.1");
        putFile(folder.filePath("hosts.json"), R"({"version": 2, "clients": {}})");
        QVERIFY(errorOf(file.remember(hosts)).contains("newer lockscope"));
    }

    void aStackIsFoundByItsThreadsNumber()
    {
        const QString dump =
            "Full thread dump\r\n\r\n\"a \" #19 b\" #191 prio=5\r\n\tat A.a(A.java:1)\r\n\r\n"
            "\"pool-1\" #19 [77] prio=5\r\n   java.lang.Thread.State: WAITING\r\n"
            "\tat java.util.concurrent.ThreadPoolExecutor.getTask(T.java:1)\r\n\r\n\"VM Thread\" os_prio=0\r\n";
        const auto stack = trace::stackOf(dump, "19");
        VERIFY_OK(stack);
        QCOMPARE(stack->lines.size(), 3);
        QVERIFY(stack->lines[0].startsWith("\"pool-1\"") && stack->reading.contains("idle in its pool"));
        QCOMPARE(trace::stackOf("#19 \"\" virtual\n      B.b(B.java:2)\n\n", "19").value().lines.size(), 2);
        QVERIFY(errorOf(trace::stackOf(dump, "1")).contains("no thread #1."));
        QVERIFY(errorOf(trace::stackOf("hello", "1")).contains("no Java thread dump"));
    }
};

LOCKSCOPE_TEST(TestLogs)

} // namespace lockscope::testing

#include "TestLogs.moc"
