#include "Cli.h"
#include "support/StoredLocks.h"

#include <csignal>

namespace lockscope::testing {

class TestReleasing : public QObject {
    Q_OBJECT

    [[nodiscard]] QStringList releaseOf(const QByteArray& owner, const QStringList& more = {}) const
    {
        return QStringList{"release",  "job",           "--owner", QString::fromLatin1(owner),
                           "--reason", "stuck \x1b[2J", "--url",   m_server.server().urlWithPassword()}
             + more;
    }

    [[nodiscard]] QStringList onServer(const QStringList& arguments) const
    {
        return arguments + QStringList{"--url", m_server.server().urlWithPassword()};
    }

    bool isHeld() { return m_server.call("EXISTS", "job").integer == 1; }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        storeLock(m_server, "job");
    }

    void releasesAndLogs()
    {
        const Listener waiter(m_server, "redisson_lock__channel:{job}");
        const auto deadline = QString::number(m_server.call("PEXPIRETIME", "job").integer);
        const auto result = runCli(releaseOf(ada, {"--yes", "--json", "--if-expires-at", deadline}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.json()["outcome"], "released");
        QVERIFY(!isHeld());
        QTRY_COMPARE(waiter.heard(), QByteArrayList{"0"});

        QCOMPARE(runCli({"audit", "--json", "--limit", "1"}).json()["entries"].toArray(), QJsonArray{result.json()});
        const auto table = runCli({"audit"}).out;
        VERIFY_CONTAINS(table, R"(stuck \x1b[2J)");
        QVERIFY(!(table + result.out).contains(QString::fromLatin1(m_server.server().password)));
    }

    void ctrlCCallsItOffBeforeTheScriptIsSent()
    {
        m_server.call("CLIENT", "PAUSE", 2500);
        CliProcess process(releaseOf(ada, {"--yes"}));
        letPass(1500ms);
        process.sendSignal(SIGINT);
        QVERIFY(process.finish().status != 0);
        QVERIFY(isHeld());
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("owner");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("unconfirmed") << ada << QStringList() << 2 << "--yes";
        QTest::newRow("no owner") << QByteArray(" ") << QStringList{"--yes"} << 2 << "--owner";
        QTest::newRow("another owner") << ben << QStringList{"--yes"} << 1 << "does not hold";
        QTest::newRow("part of the owner") << ada.chopped(1) << QStringList{"--yes"} << 1 << "does not hold";
        QTest::newRow("another mode") << ada << QStringList{"--yes", "--mode", "read"} << 1 << "does not hold";
        QTest::newRow("another deadline") << ada << QStringList{"--yes", "--if-expires-at", "5"} << 1 << "renewed";
        QTest::newRow("empty deadline") << ada << QStringList{"--yes", "--if-expires-at", ""} << 2 << "expires_at_ms";
    }

    void refuses()
    {
        QFETCH(QByteArray, owner);
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, message);
        const auto result = runCli(releaseOf(owner, options));
        VERIFY_STATUS(result, status);
        VERIFY_CONTAINS(result.err, message);
        QVERIFY(isHeld());
    }

    void previewsARuleBeforeItIsAdded()
    {
        m_server.call("MSET", "cart:1", "x", "cart:2", "y", "old-cart:3", "z");
        m_server.call("SET", "cart:lock", "x", "PX", storedLease);
        m_server.call("HSET", "cart:hash", "x", 1);
        const auto unasked = runCli(onServer({"rules", "add", "cart:*"}));
        VERIFY_STATUS(unasked, 2);
        VERIFY_CONTAINS(unasked.err, "match now: 3. With no expiry, and so more like data: 2.\n  cart:1\n");
        QVERIFY(!runCli({"rules"}).out.contains("cart:*"));
        VERIFY_STATUS(runCli(onServer({"rules", "add", "cart:*", "--yes"})), 0);
        VERIFY_STATUS(runCli({"rules", "remove", "cart:*"}), 0);
    }

    void takesAWritersFieldForItsWriteHold()
    {
        storeWriter(m_server, "job", ada);
        const auto result = runCli(releaseOf(ada + ":write", {"--yes"}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(m_server.call("HGET", "job", "mode").bytes, "read");
    }

    void asksOnATerminal_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<int>("status");
        QTest::newRow("yes") << QByteArray("Y\n") << 0;
        QTest::newRow("Enter") << QByteArray("\n") << 1;
        QTest::newRow("Ctrl-D") << QByteArray("\x04") << 1;
        QTest::newRow("Ctrl-C") << QByteArray("\x03") << 130;
    }

    void asksOnATerminal()
    {
        QFETCH(QByteArray, answer);
        QFETCH(int, status);
        const auto release = CliProcess::onTerminal(releaseOf(ada));
        QVERIFY(release->waitFor("[y/N]"));
        VERIFY_CONTAINS(release->soFar().out, m_server.server().label());
        release->type(answer);
        const auto result = release->finish();
        VERIFY_STATUS(result, status);
        QCOMPARE(isHeld(), status != 0);
    }

    void takesExactlyOneThingToRelease()
    {
        const QString owner = QString::fromLatin1(ada);
        for (const auto& words : QList<QStringList>{{"job"},
                                                    {"--owner", owner},
                                                    {"job", "--client", owner},
                                                    {"job", "--owner", owner, "--waiter", owner},
                                                    {"--client", ""},
                                                    {"job", "--wake", "--if-expires-at", "5"}}) {
            const auto result = runCli(onServer(QStringList{"release", "--reason", "stuck", "--yes"} + words));
            VERIFY_STATUS(result, 2);
        }
        QVERIFY(isHeld());
    }

    void releasesAClientAfterAPreview()
    {
        storeLock(m_server, "second");
        storeLock(m_server, "theirs", ben);
        m_server.call("SET", "lock:guess", ada);
        const auto order = onServer({"release", "--client", QString::fromLatin1(ada.left(36)), "--reason", "it died"});
        const auto preview = runCli(order);
        VERIFY_STATUS(preview, 2);
        QVERIFY2(preview.err.contains("second") && !preview.err.contains("theirs") && isHeld(),
                 qPrintable(preview.err));

        const auto asking = CliProcess::onTerminal(order);
        QVERIFY(asking->waitFor("[y/N]"));
        storeLock(m_server, "job", ada, 2);
        asking->type("y\n");
        const auto partly = asking->finish();
        VERIFY_STATUS(partly, 1);
        QVERIFY(isHeld() && m_server.call("EXISTS", "second").integer == 0);

        const auto rest = runCli(order + QStringList{"--yes", "--json"});
        VERIFY_STATUS(rest, 0);
        QCOMPARE(rest.json()["entries"][0]["name"], "job");
        QCOMPARE(rest.json()["left_out"].toArray(), QJsonArray{"lock:guess"});
        QCOMPARE(m_server.call("DBSIZE").integer, 2);
        QCOMPARE(runCli(order + QStringList{"--yes"}).status, 1);
    }

    void removesAWaiter()
    {
        storeWaiter(m_server, "job", ben);
        VERIFY_CONTAINS(runCli(onServer({"show", "job"})).out, "not listening, deadline in");
        const auto order =
            onServer({"release", "job", "--waiter", QString::fromLatin1(ben), "--reason", "dead", "--yes"});
        QCOMPARE(runCli(order).status, 0);
        QCOMPARE(runCli(order).status, 1);
        QVERIFY(isHeld() && m_server.call("DBSIZE").integer == 1);
    }

    void asksForTheNameOfAGuessAsItIsShown()
    {
        const auto serialised = [](const QByteArray& text) {
            return QByteArray::fromHex("aced00057400") + static_cast<char>(text.size()) + text;
        };
        m_server.call("SET", serialised("lock:mail"), serialised("web-1"));
        const auto shown = runCli(onServer({"show", "lock:mail", "--json"})).json();
        QVERIFY(shown["guess"].toBool() && shown["display_name"] == "lock:mail"
                && shown["holders"][0]["display_owner"] == "web-1");
        for (const QByteArray answer : {"y", "lock:mail"}) {
            const auto release =
                CliProcess::onTerminal(onServer({"release", "lock:mail", "--owner", "web-1", "--reason", "stuck"}));
            QVERIFY(release->waitFor("type its name"));
            VERIFY_CONTAINS(release->soFar().out, "This is a guess");
            release->type(answer + '\n');
            QCOMPARE(release->finish().status, answer == "y" ? 1 : 0);
            QCOMPARE(m_server.call("DBSIZE").integer, answer == "y" ? 2 : 1);
        }
    }

    void releasesWhatARuleMakesALock()
    {
        m_server.call("SET", "task:7", "web-1");
        const auto order = onServer({"release", "task:7", "--owner", "web-1", "--reason", "stuck", "--yes"});
        QCOMPARE(runCli(order).status, 1);
        QCOMPARE(runCli({"rules", "add", "*"}).status, 2);
        QCOMPARE(runCli({"rules", "add", "task:*"}).status, 0);
        QCOMPARE(runCli({"rules", "--json"}).json()["rules"][0]["names"][0], "task:*");
        const auto listed = runCli(onServer({"list", "--match", "task*", "--json"})).json()["locks"][0];
        QVERIFY(listed["kind"] == "string" && listed["guess"] == false && listed["waiting_clients"].isNull());
        const auto released = runCli(order);
        VERIFY_STATUS(released, 0);
        VERIFY_CONTAINS(released.err, "will not be told");
        QCOMPARE(runCli({"rules", "remove", "task:*"}).status, 0);
    }

    void refusesWhatChangedHandsWhileItAsked()
    {
        const auto release = CliProcess::onTerminal(releaseOf(ada));
        QVERIFY(release->waitFor("[y/N]"));
        m_server.call("DEL", "job");
        storeLock(m_server, "job", ben);
        release->type("y\n");
        const auto result = release->finish();
        VERIFY_STATUS(result, 1);
        QVERIFY(isHeld());
    }
};

LOCKSCOPE_TEST(TestReleasing)

} // namespace lockscope::testing

#include "TestReleasing.moc"
