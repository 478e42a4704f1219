#include "Surveying.h"
#include "Watching.h"
#include "lockscope/base/text/Csv.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/export/IncidentNote.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/monitoring/Prometheus.h"
#include "lockscope/inspect/text/Text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

class TestViews : public QObject {
    Q_OBJECT

    const QByteArray m_client = ada.left(36);
    const QString m_exception = "java.lang.IllegalMonitorStateException: attempt to unlock lock, not locked by current "
                                "thread by node id: %1 thread-id: 999\n\tat org.redisson.RedissonBaseLock";

private Q_SLOTS:
    void searches_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("matches");
        const auto holder = QString::fromLatin1(ada);
        QTest::newRow("nothing") << " " << true;
        QTest::newRow("part of the name") << "orders" << true;
        QTest::newRow("a name beyond ASCII") << "CAFÉ" << true;
        QTest::newRow("an escaped byte") << R"(\xff)" << true;
        QTest::newRow("a pattern") << "Orders:*" << true;
        QTest::newRow("another pattern") << "stock:*" << false;
        QTest::newRow("the start of a client id") << " 8F14E45F " << true;
        QTest::newRow("a queued waiter") << QString::fromLatin1(ben) << true;
        QTest::newRow("an owner as a table shows it") << QString::fromLatin1(abridgedOwner(ada)) << true;
        QTest::newRow("a writer's field") << holder + ":write" << true;
        QTest::newRow("another thread") << holder.chopped(1) << false;
        QTest::newRow("a nickname") << "Billing" << true;
        QTest::newRow("an exception of another thread") << m_exception.arg(holder.left(36)) << true;
        QTest::newRow("one that was wrapped") << m_exception.arg("\r\n  " + holder.left(36)) << true;
        QTest::newRow("one that was cut off") << "by node id: 8f14e45f-ce…" << true;
        QTest::newRow("one of another client, with ours as a trace id")
            << holder.left(36) + " orders " + m_exception.arg(QString::fromLatin1(cem.left(36))) << false;
    }

    void searches()
    {
        QFETCH(QString, text);
        QFETCH(bool, matches);
        auto lock = stateOf("Orders:café:\xff");
        lock.queue << ben;
        QCOMPARE(Search(text, Nicknames{{m_client, "billing on host 3"}}).matches(lock), matches);
    }

    void explainsThatNothingMatches()
    {
        const Snapshot snapshot{
            .locks = {trackedAs(Verdict::Renewing, stateOf("a")), trackedAs(Verdict::Renewing, stateOf("b", ada, 2))}};
        const auto answer = explainNoMatch(Search(m_exception.arg(QString::fromLatin1(cem.left(36)))), snapshot);
        QVERIFY(answer.headline.contains("91da73f3"));
        QVERIFY(answer.causes.first().contains("scanned"));
        QVERIFY(answer.causes.join(' ').contains("lease ran out"));
        QCOMPARE(namesIn({.locks = answer.withWaiters}), QByteArrayList{"b"});
    }

    void ranksByTimeBlockedThenWaitersThenVerdict()
    {
        const std::vector locks{trackedAs(Verdict::Renewing, stateOf("a calm")),
                                trackedAs(Verdict::NoExpiry, stateOf("b endless")),
                                trackedAs(Verdict::Abandoned, stateOf("c crowd", ada, 9), TimePoint(5s)),
                                trackedAs(Verdict::Renewing, stateOf("d old", ada, 1), TimePoint(1s)),
                                trackedAs(Verdict::Renewing, stateOf("e old crowd", ada, 3), TimePoint(1s))};
        QCOMPARE(namesIn({.locks = ranked(locks)}).join(','), "e old crowd,d old,c crowd,b endless,a calm");
        QCOMPARE(summaryOf(countsOf(locks)), "1 no expiry, 1 abandoned, 3 renewing");
        QCOMPARE(healthOf(*locks[0]), LockHealth::Healthy);
        QCOMPARE(healthOf(*locks[3]), LockHealth::Contended);
    }

    void findsNamePatterns()
    {
        const QMap<QByteArray, QByteArray> patterns{{"order:42", "order:*"},
                                                    {"user:42:cart", "user:*:cart"},
                                                    {"job:" + m_client, "job:*"},
                                                    {"api:v2:sku-81x", "api:v2:sku-*"},
                                                    {"{tenant7001}:lock", "{tenant*}:lock"},
                                                    {"user:ada", "user:*"},
                                                    {"stock_lock_17", "stock_lock_*"},
                                                    {"leader", "leader"},
                                                    {"", ""},
                                                    {withJavaFraming("order:1"), "order:*"}};
        for (const auto [name, pattern] : patterns.asKeyValueRange())
            QCOMPARE(patternOf(name), pattern);
        QVERIFY(rc::check([](const std::string& text) {
            const auto name = QByteArray::fromStdString(text);
            RC_ASSERT(patternOf(name + ":17").toStdString() == patternOf(name + ":4711").toStdString());
        }));
    }

    void showsADeadProcessAsOneLine()
    {
        auto shared = stateOf("catalog", ben);
        shared.holders << Holder{.owner = m_client + ":9"} << Holder{.owner = m_client + ":10"};
        const std::vector locks{trackedAs(Verdict::Abandoned, stateOf("acct:1", ada, 2)),
                                trackedAs(Verdict::Renewing, stateOf("acct:2", ben)),
                                trackedAs(Verdict::Renewing, shared),
                                trackedAs(Verdict::CountingDown, stateOf("lock:mail", "t9Xk2"))};
        const auto groups = grouped(locks, GroupBy::Client, Nicknames{{m_client, "billing"}});
        QCOMPARE(std::ssize(groups), 3);
        QCOMPARE(labelOf(groups[0]), "billing (" + QString::fromLatin1(m_client) + ')');
        QCOMPARE(namesIn({.locks = groups[0].locks}), QByteArrayList({"acct:1", "catalog"}));
        QCOMPARE(std::pair(groups[0].verdict, groups[0].waiting), std::pair(Verdict::Abandoned, qint64{2}));
        QCOMPARE(labelOf(groups[2]), "No known client");
        QCOMPARE(grouped(locks, GroupBy::Pattern).front().counts.all, 2);
    }

    void writesCsvThatNoSpreadsheetRuns()
    {
        QCOMPARE(toCsv({{"a,b", R"(say "x")", -4, 1.5, QVariant(), true}}), R"("a,b","say ""x""",-4,1.5,,true)"
                                                                            "\r\n");
        QCOMPARE(toCsv({{"=1+1", " @x", "-2", "+1", "a;=b", "a-b"}}), "'=1+1,' @x,'-2,'+1,\"a;'=b\",a-b"
                                                                      "\r\n");
        QVERIFY(toCsv({{"café"}}).startsWith("\xef\xbb\xbf"));

        const std::vector locks{trackedAs(Verdict::NoExpiry, stateOf("=cmd|' /C calc'!A0\n"))};
        const auto rows = exported(locks, ExportFormat::Csv, Nicknames{{m_client, "billing"}}).split('\n');
        QCOMPARE(rows.size(), 3);
        QVERIFY2(rows[1].startsWith(R"('=cmd|' /C calc'!A0\x0a,reentrant)") && rows[1].contains(ada + " (billing)"),
                 rows[1].constData());
        const auto json = QJsonDocument::fromJson(exported(locks, ExportFormat::Json));
        QCOMPARE(json["locks"][0]["name"].toString(), R"(=cmd|' /C calc'!A0\x0a)");
        QVERIFY(QJsonDocument::fromJson(exported(QList<ObservedEvent>(), ExportFormat::Json))["events"].isArray());
    }

    void tellsAStoryWhoseNamesStayText()
    {
        const LockRecord story{.server = "cache:6379",
                               .events = {{.timeMs = 2000, .kind = EventKind::Acquired, .owner = ben},
                                          {.timeMs = 1000, .kind = EventKind::Expired, .owner = ada}},
                               .releases = {{.time = QDateTime::fromMSecsSinceEpoch(1500),
                                             .owner = ada,
                                             .reason = "a | b\n# [x](http://x)"}},
                               .clientNames = Nicknames{{m_client, "<b>"}}};
        const auto note = incidentNote(*trackedAs(Verdict::NoExpiry, stateOf("`<img src=x>", ada, 3)), story);
        QVERIFY2(note.startsWith(R"(# Lock \`\<img src=x\>)"), qPrintable(note));
        QVERIFY2(note.contains("a \\| b \\# \\[x\\](http\\://x)") && note.contains(R"((\<b\>))"), qPrintable(note));
        QVERIFY(note.contains("**Waiting clients:** 3") && note.contains("PERSIST"));
        QVERIFY(note.indexOf("Expired") < note.indexOf("Force-release")
                && note.indexOf("Force-release") < note.indexOf("Acquired"));
    }

    void checksWhatRanItsCourseAndNoGuess()
    {
        auto guess = stateOf("maybe");
        guess.isGuess = true;
        auto late = stateOf("late");
        late.askedAt = now();
        late.ttl = 1h;
        late.expiresAtMs = 1000;
        HealthCheck check({.observe = 5s, .blocked = 1min});
        check.observe(
            {.locks = {trackedAs(Verdict::NoExpiry, stateOf("blip")),
                       trackedAs(Verdict::Abandoned, stateOf("dead\"\\")), trackedAs(Verdict::Abandoned, late)}});

        LockHistory renewed(late);
        late.expiresAtMs = 2000;
        renewed.record(late);
        const Snapshot last{.locks = {std::make_shared<const TrackedLock>(renewed, Verdict::Renewing),
                                      trackedAs(Verdict::NoExpiry, guess)}};
        check.observe(last);
        QCOMPARE(std::ssize(check.problems()), 1);
        QVERIFY(check.problems().front().hasEnded);

        const auto metrics = toPrometheus("s", check, last, true);
        QVERIFY2(metrics.contains("lockscope_problem{server=\"s\",name=\"dead\\\"\\\\\\\\\",problem=\"abandoned\"} 1"),
                 metrics.constData());
        QVERIFY(metrics.contains(R"(lockscope_locks{server="s",verdict="no-expiry"} 0)"));
        QVERIFY(metrics.contains(R"(lockscope_observation_too_short{server="s",problem="blocked"} 1)"));
        QVERIFY(!toPrometheus("s", check, last, false).contains("lockscope_problems"));
    }
};

LOCKSCOPE_TEST(TestViews)

} // namespace lockscope::testing

#include "TestViews.moc"
