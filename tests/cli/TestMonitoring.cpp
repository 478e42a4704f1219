#include "Cli.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <QJsonDocument>

#include <csignal>

namespace lockscope::testing {

/// `watch`, `check`, `history`, and finding things with `list`.
class TestMonitoring : public QObject {
    Q_OBJECT

    TestServer m_server;

    [[nodiscard]] QStringList on(const QStringList& arguments) const
    {
        return arguments + QStringList{"--url", m_server.server().urlWithPassword()};
    }

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void watchStreamsEventsThatOutliveACrash()
    {
        CliProcess watch(on({"watch", "--json", "--match", "job*"}));
        QVERIFY(watch.waitFor("Source: Release channels"));
        letPass(300ms);
        storeLock(m_server, "other");
        storeLock(m_server, "job");
        QVERIFY(watch.waitFor("acquired"));
        m_server.call("PEXPIRE", "job", storedLease);
        QVERIFY(watch.waitFor("renewed"));
        m_server.call("EVAL", "redis.call('DEL', 'job') redis.call('PUBLISH', 'redisson_lock__channel:{job}', 0)", 0);
        QVERIFY(watch.waitFor("\"released\""));
        QTRY_COMPARE_WITH_TIMEOUT(runCli(on({"history", "job", "--json"})).json()["events"].toArray().size(), 2,
                                  30'000);
        watch.sendSignal(SIGKILL);

        QStringList events;
        for (const auto& line : watch.finish().out.split('\n', Qt::SkipEmptyParts)) {
            const auto event = QJsonDocument::fromJson(line.toUtf8()).object();
            QCOMPARE(event["name"].toString(), "job");
            QVERIFY(QDateTime::fromString(event["time"].toString(), Qt::ISODateWithMs).isValid());
            events << event["event"].toString();
        }
        QCOMPARE(events, QStringList({"acquired", "renewed", "released"}));

        const auto owner = QString::fromLatin1(ada);
        VERIFY_CONTAINS(runCli({"history", "job", "--timeline"}).out, owner + "  released");
        VERIFY_CONTAINS(runCli({"history", "--csv"}).out, ",job,released," + owner);
        VERIFY_CONTAINS(runCli(on({"show", "job", "--markdown"})).out, "| Released | `" + owner);
        QCOMPARE(runCli(on({"list", "--owner", owner, "--json"})).json()["history"].toArray().size(), 2);
    }

    void watchEndsByItselfOrWithTheReasonThatItCannotStart()
    {
        m_server.call("HSET", "nightly", ada, 1);
        const auto brief = runCli(on({"watch", "--for", "1s", "--all", "--no-history"}));
        VERIFY_STATUS(brief, 0);
        VERIFY_CONTAINS(brief.out, "No expiry");
        VERIFY_CONTAINS(runCli({"history", "nightly"}).out, "No stored event");

        auto stranger = m_server.server();
        stranger.password = "wrong";
        const auto refused = runCli({"watch", "--url", stranger.urlWithPassword()});
        VERIFY_STATUS(refused, 3);
    }

    void checkAnswersWithItsStatus()
    {
        storeLock(m_server, "job");
        const Listener waiter(m_server, "redisson_lock__channel:{job}");
        const auto calm = runCli(on({"check", "--observe", "0", "--blocked", "1m"}));
        VERIFY_STATUS(calm, 0);
        for (const auto* verdict : {"abandoned", "long-held", "blocked (needs 1 min"})
            VERIFY_CONTAINS(calm.err, verdict);

        const auto blocked = runCli(on({"check", "--observe", "1s", "--blocked", "300ms", "--json"}));
        VERIFY_STATUS(blocked, 1);
        QCOMPARE(blocked.json()["problems"].toArray()[0].toObject()["problem"].toString(), "blocked");

        const QTemporaryDir folder;
        const auto file = folder.filePath("locks.prom");
        m_server.call("PERSIST", "job");
        const auto endless = runCli(on({"check", "--observe", "0", "--prometheus", "--prometheus-file", file}));
        VERIFY_STATUS(endless, 1);
        VERIFY_CONTAINS(endless.out, R"(name="job",problem="no-expiry"} 1)");
        QCOMPARE(QString::fromUtf8(fileContents(file)), endless.out);

        const auto blind = addUser(m_server, QByteArray(lookingRules) + " -pubsub");
        const auto unknown = runCli({"check", "--observe", "0", "--blocked", "1s", "--prometheus-file", file, "--url",
                                     blind.urlWithPassword()});
        VERIFY_STATUS(unknown, 3);
        QVERIFY(fileContents(file).contains("lockscope_up") && !fileContents(file).contains("lockscope_problems"));
    }

    void listFindsAndGroupsAClientsLocks()
    {
        const auto client = QString::fromLatin1(ada.left(36));
        storeLock(m_server, "job:1");
        storeLock(m_server, "job:2", ada + '0');
        storeLock(m_server, "stock:7", ben);
        const Listener waiter(m_server, "redisson_lock__channel:{stock:7}");
        const auto named = runCli({"nickname", client, "billing"});
        VERIFY_STATUS(named, 0);

        const QString exception = "attempt to unlock lock, not locked by current thread by node id: %1 thread-id: 3";
        QCOMPARE(runCli(on({"list", "--owner", exception.arg(client), "--json"})).json()["locks"].toArray().size(), 2);
        VERIFY_CONTAINS(runCli(on({"list", "--owner", "billing", "--group-by", "client", "--csv"})).out,
                        "billing (" + client + ")," + client + ",2,");

        const auto none = runCli(on({"list", "--owner", exception.arg(QString::fromLatin1(cem.left(36)))}));
        VERIFY_STATUS(none, 0);
        VERIFY_CONTAINS(none.err, "lease ran out");
        VERIFY_CONTAINS(none.err, "stock:7");
        QCOMPARE(runCli({"nickname", client, "--remove", "--json"}).json()["clients"].toObject().size(), 0);
    }
};

LOCKSCOPE_TEST(TestMonitoring)

} // namespace lockscope::testing

#include "TestMonitoring.moc"
