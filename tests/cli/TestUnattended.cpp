#include "Cli.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>
#include <list>

#include <sys/resource.h>

namespace lockscope::testing {

/// `watch --listen`, `watch --record`, and reading what they leave.
class TestUnattended : public QObject {
    Q_OBJECT

    TestServer m_server;
    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_neighbour =
        redis::Client::create(m_scheduler, {.server = m_server.server(), .access = redis::Access::ReadWrite});
    QTimer m_traffic;
    QNetworkAccessManager m_network;
    std::optional<QTemporaryDir> m_folder;

    [[nodiscard]] QStringList watching(const QStringList& arguments) const
    {
        return QStringList{"watch", "--quiet", "--blocked", "1s", "--url", m_server.server().urlWithPassword()}
             + arguments;
    }

    static QUrl metricsUrlOf(CliProcess& watch)
    {
        return watch.waitFor("/metrics") ? QRegularExpression("http:\\S+").match(watch.soFar().err).captured()
                                         : QString();
    }

    QString get(const QUrl& url)
    {
        const std::unique_ptr<QNetworkReply> reply(m_network.get(QNetworkRequest(url)));
        QSignalSpy(reply.get(), &QNetworkReply::finished).wait(30'000);
        return QString::fromUtf8(reply->readAll());
    }

    static int promtool(const QStringList& arguments, const QString& input = {})
    {
        QProcess tool;
        tool.setProcessChannelMode(QProcess::ForwardedChannels);
        tool.start("promtool", arguments);
        tool.write(input.toUtf8());
        tool.closeWriteChannel();
        return tool.waitForFinished() ? tool.exitCode() : -1;
    }

    static QString presentTime() { return QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs); }

private Q_SLOTS:
    void initTestCase()
    {
        m_network.setProxy(QNetworkProxy::NoProxy);
        m_traffic.callOnTimeout(
            [this] { m_neighbour->send(redis::Command("PUBLISH", "redisson_lock__channel:{sku:42}", 0)); });
        m_traffic.start(20ms);
    }

    void init()
    {
        m_server.call("FLUSHALL");
        m_folder.emplace();
    }

    void aLeakFiresTheAlertOfARealPrometheusAndItsEndClearsIt()
    {
        CliProcess watch(watching({"--listen", "0"}));
        const auto metrics = metricsUrlOf(watch);
        QCOMPARE(metrics.host(), "127.0.0.1");
        QCOMPARE(promtool({"check", "rules", MONITORING_FILES "/alerts.yml"}), 0);

        QTcpServer freePort;
        QVERIFY(freePort.listen(QHostAddress::LocalHost));
        const auto address = QString("127.0.0.1:%1").arg(freePort.serverPort());
        freePort.close();
        const auto configuration =
            QString("global: {scrape_interval: 500ms, evaluation_interval: 500ms}\nrule_files: ['%1/alerts.yml']\n"
                    "scrape_configs: [{job_name: lockscope, static_configs: [{targets: ['%2']}]}]\n")
                .arg(MONITORING_FILES, metrics.authority());
        QProcess prometheus;
        const auto ending = qScopeGuard([&] {
            prometheus.kill();
            prometheus.waitForFinished();
        });
        prometheus.start("prometheus",
                         {"--config.file", putFile(m_folder->filePath("prometheus.yml"), configuration.toUtf8()),
                          "--storage.tsdb.path", m_folder->filePath("data"), "--web.listen-address", address});
        const auto query = [&](const QString& expression) {
            return get(QUrl::fromEncoded("http://" + address.toLatin1()
                                         + "/api/v1/query?query=" + QUrl::toPercentEncoding(expression)));
        };
        const auto firing = [&] { return query("ALERTS{alertstate='firing'}"); };

        storeLock(m_server, "invoice:\"run\"");
        std::optional<Listener> waiter(std::in_place, m_server, "redisson_lock__channel:{invoice:\"run\"}");
        QTRY_VERIFY_WITH_TIMEOUT(firing().contains("RedisLockStuck"), 60'000);
        VERIFY_CONTAINS(firing(), "invoice:\\\"run");
        QCOMPARE(promtool({"check", "metrics"}, get(metrics)), 0);
        const auto panels =
            QJsonDocument::fromJson(fileContents(MONITORING_FILES "/dashboard.json"))["panels"].toArray();
        QVERIFY(panels.size() > 5);
        for (const auto panel : panels) {
            const auto expression = panel.toObject()["targets"]
                                        .toArray()[0]
                                        .toObject()["expr"]
                                        .toString()
                                        .replace("$server", ".*")
                                        .replace("$__rate_interval", "1m");
            QTRY_VERIFY2_WITH_TIMEOUT(query(expression).contains("value"), qPrintable(expression), 30'000);
        }

        m_server.call("DEL", "invoice:\"run\"");
        waiter.reset();
        QTRY_VERIFY_WITH_TIMEOUT(firing().contains("result\":[]"), 60'000);
        VERIFY_CONTAINS(get(metrics), QRegularExpression("incidents_total.*blocked.. 1\n"));
        QVERIFY(watch.waitFor("is no longer stuck"));
        QCOMPARE(watch.soFar().err.count("is stuck on"), 1);
    }

    void slowAndMalformedRequestsHoldNothingUp()
    {
        CliProcess watch(watching({"--listen", "0"}));
        const auto metrics = metricsUrlOf(watch);
        const QByteArrayList starts{"", "GET /met", "GET /metrics HTTP/1.1\r\nHost", QByteArray(100'000, '\xff'),
                                    "POST /metrics HTTP/1.1\r\nContent-Length: 999999\r\n\r\n"};
        std::list<QTcpSocket> clients;
        for (int number = 0; number < 100; ++number) {
            clients.emplace_back().connectToHost(metrics.host(), static_cast<quint16>(metrics.port()));
            QVERIFY(clients.back().waitForConnected());
            clients.back().write(starts.at(number % starts.size()));
        }
        VERIFY_CONTAINS(get(metrics), "lockscope_up");
        QCOMPARE(clients.front().state(), QAbstractSocket::ConnectedState);
        QTRY_COMPARE_WITH_TIMEOUT(clients.front().state(), QAbstractSocket::UnconnectedState, 30'000);
        VERIFY_CONTAINS(get(metrics.resolved(QUrl("/other"))), "Use GET /metrics");

        VERIFY_STATUS(runCli(watching({"--listen", metrics.authority()})), 2);
        VERIFY_STATUS(runCli(watching({"--listen", "99999"})), 2);
    }

    void aServerThatHangsIsNotUp()
    {
        CliProcess watch(watching({"--listen", "0"}));
        const auto metrics = metricsUrlOf(watch);
        QTRY_VERIFY_WITH_TIMEOUT(get(metrics).contains("lockscope_problems"), 30'000);
        m_server.call("CLIENT", "PAUSE", 12'000, "ALL");
        QVERIFY(watch.waitFor("cannot be seen"));
        VERIFY_CONTAINS(get(metrics), QRegularExpression("lockscope_up.* 0\n"));
        QVERIFY(!get(metrics).contains("lockscope_stuck_locks"));
        QVERIFY(watch.waitFor("can be seen again"));
    }

    void whatAUserMayNoLongerSeeIsNeitherWellNorRecovered()
    {
        m_server.call("ACL", "SETUSER", "watcher", "reset", "on", ">pw", "~*", "&*", "+@all");
        m_server.call("HSET", "leak", "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:1", 1);
        CliProcess watch(
            {"watch", "--quiet", "--listen", "0", "--url", "redis://watcher:pw@" + m_server.server().label()});
        const auto metrics = metricsUrlOf(watch);
        QVERIFY(watch.waitFor("leak is stuck"));

        m_server.call("ACL", "SETUSER", "watcher", "resetkeys", "~other*");
        QTRY_VERIFY_WITH_TIMEOUT(get(metrics).contains(QRegularExpression("lockscope_sees_all.* 0\n")), 30'000);
        QTest::qWait(7000);
        VERIFY_CONTAINS(get(metrics), QRegularExpression("lockscope_problem.*leak.* 1\n"));

        m_server.call("ACL", "SETUSER", "watcher", "~*", "-scan");
        QTRY_VERIFY_WITH_TIMEOUT(get(metrics).contains(QRegularExpression("lockscope_up.* 0\n")), 30'000);
        QVERIFY(watch.waitFor("cannot be seen"));
        VERIFY_CONTAINS(get(metrics), QRegularExpression("lockscope_problem.*leak.* 1\n"));
        QCOMPARE(watch.soFar().err.count("leak is"), 1);
    }

    void aRecordingOfSomeNamesKnowsNothingOfOthers()
    {
        const auto path = m_folder->filePath("some.sqlite");
        VERIFY_STATUS(runCli(watching({"--match", "order:*", "--for", "2s", "--record", path})), 0);
        VERIFY_STATUS(runCli({"list", "--recording", path, "order:1"}), 0);
        VERIFY_STATUS(runCli({"list", "--recording", path, "sku:1"}), 3);
    }

    void aRecordingSurvivesAKillAndGoesOnBehindAGap()
    {
        const auto file = m_folder->filePath("a night.sqlite");
        const auto listAt = [&](const QString& time) {
            return runCli({"list", "--recording", file, "--at", time, "--json", "job"});
        };
        storeLock(m_server, "job");
        const Listener waiter(m_server, "redisson_lock__channel:{job}");
        CliProcess first(watching({"--record", file}));
        QVERIFY(first.waitFor("is stuck on"));
        VERIFY_STATUS(runCli(watching({"--record", file})), 2);
        letPass(500ms);
        const auto whileStuck = presentTime();
        letPass(2s);
        first.sendSignal(SIGKILL);
        letPass(500ms);
        const auto inTheGap = presentTime();
        m_server.call("HSET", "job", ada, 2);
        VERIFY_STATUS(runCli(watching({"--record", file, "--for", "1s"})), 0);

        const auto then = listAt(whileStuck).json()["locks"].toArray()[0].toObject();
        QCOMPARE(then["health"].toString(), "stuck");
        QCOMPARE(then["waiting_clients"].toInt(), 1);
        QCOMPARE(then["holders"].toArray()[0].toObject()["count"].toInt(), 1);
        QCOMPARE(runCli({"list", "--recording", file, "--json"})
                     .json()["locks"]
                     .toArray()[0]
                     .toObject()["holders"]
                     .toArray()[0]
                     .toObject()["count"]
                     .toInt(),
                 2);
        const auto gap = listAt(inTheGap);
        VERIFY_STATUS(gap, 3);
        VERIFY_CONTAINS(gap.err, "Nobody was watching");
        QVERIFY(!gap.json()["complete"].toBool(true));
        VERIFY_STATUS(listAt("2027-13-01T00:00"), 2);
        VERIFY_STATUS(runCli({"list", "--recording", file + 'x'}), 2);

        const auto events = [](const QStringList& filter) {
            return runCli(QStringList{"history", "job", "--json"} + filter).json()["events"].toArray().size();
        };
        QCOMPARE(events({"--event", "blocked,expired", "--until", inTheGap}), 1);
        QCOMPARE(events({"--event", "blocked", "--since", whileStuck, "--until", inTheGap}), 0);
    }

    void aFullDiskLeavesAGapAndTheWatchGoesOn()
    {
        const auto file = m_folder->filePath("night.sqlite");
        storeLock(m_server, "job");
        // A write past the limit then fails, as on a full disk, where it would otherwise kill.
        const auto watch = CliProcess::under({"env", "--ignore-signal=XFSZ"},
                                             watching({"--record", file, "--listen", "0", "--no-history"}));
        const auto metrics = metricsUrlOf(*watch);
        QTRY_VERIFY_WITH_TIMEOUT(runCli({"list", "--recording", file}).out.contains("job"), 30'000);
        const auto limitFiles = [&](rlim_t bytes) {
            const rlimit limit{bytes, RLIM_INFINITY};
            return prlimit(static_cast<pid_t>(watch->processId()), RLIMIT_FSIZE, &limit, nullptr) == 0;
        };
        QVERIFY(limitFiles(100));
        QVERIFY(watch->waitFor("Watching goes on"));
        const auto whileFull = presentTime();
        QTRY_VERIFY_WITH_TIMEOUT(get(metrics).contains(QRegularExpression("lockscope_recording_up.* 0\n")), 30'000);
        VERIFY_CONTAINS(runCli({"list", "--recording", file}).out, "job");

        storeLock(m_server, "later");
        QVERIFY(limitFiles(RLIM_INFINITY));
        QTRY_VERIFY_WITH_TIMEOUT(runCli({"list", "--recording", file}).out.contains("later"), 30'000);
        VERIFY_STATUS(runCli({"list", "--recording", file, "--at", whileFull}), 3);
    }
};

LOCKSCOPE_TEST(TestUnattended)

} // namespace lockscope::testing

#include "TestUnattended.moc"
