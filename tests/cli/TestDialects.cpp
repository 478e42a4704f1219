#include "Cli.h"
#include "DialectProxy.h"
#include "PeerPrograms.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

#include <csignal>

using namespace lockscope;
using namespace lockscope::testing;

/// Proxies, hosted services and older servers.
class TestDialects : public QObject {
    Q_OBJECT

    static CliResult on(const redis::Server& server, const QStringList& arguments)
    {
        return runCli(arguments + QStringList{"--url", server.urlWithPassword()});
    }

    static QStringList release(const QString& name, const char* option = "--owner", const QByteArray& who = ada)
    {
        return {"release", name, option, QString::fromLatin1(who), "--reason", "drill", "--yes"};
    }

    static qint64 send(const redis::Server& server, const redis::Command& command)
    {
        Scheduler scheduler;
        const auto client = redis::Client::create(scheduler, {.server = server, .access = redis::Access::ReadWrite});
        return await(client->send(command)).value().integer;
    }

    static DialectProxy::Rewrite without(const QByteArrayList& commands, const QByteArray& wording)
    {
        return [=](QByteArrayList& words) {
            if (commands.contains(words.first()))
                words = DialectProxy::refusing(QByteArray(wording).replace("%", words.first()));
        };
    }

private Q_SLOTS:
    void aServerThatCannotSaveIsStillListed()
    {
        TestServer server;
        storeLock(server, "job");
        server.call("CONFIG", "SET", "save", "3600 1", "rdb-key-save-delay", 60'000'000);
        server.call("BGSAVE");
        // Redis takes a child that is killed for a snapshot that failed.
        const auto id = server.sandbox().processId();
        QFile children(QString("/proc/%1/task/%1/children").arg(id));
        QVERIFY(children.open(QIODevice::ReadOnly));
        const auto child = children.readAll().trimmed().toInt();
        QVERIFY(child > 0 && ::kill(child, SIGKILL) == 0);
        QTRY_VERIFY(server.call("INFO").bytes.contains("rdb_last_bgsave_status:err"));

        const auto listed = on(server.server(), {"list"});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, "job");
        VERIFY_CONTAINS(listed.err, "cannot save");
        VERIFY_STATUS(on(server.server(), {"connections", "test"}), 0);
    }

    void aCursorNeedNotBeANumber()
    {
        TestServer server;
        storeLock(server, "job");
        const DialectProxy kvrocks(server.server(), [](QByteArrayList& words) {
            if (words.first() == "SCAN" && words[1] == "0")
                words = DialectProxy::replying("{'_a1000', {}}");
            else if (words.first() == "SCAN" && words[1] == "_a1000")
                words[1] = "0";
        });
        VERIFY_CONTAINS(on(kvrocks.server(), {"list"}).out, "job");
    }

    void noTouchIsSparedTheVersionsThatItCrashes_data()
    {
        QTest::addColumn<QByteArray>("info");
        QTest::addColumn<bool>("isAsked");
        const auto add = [](const QByteArray& field, const QByteArray& version, bool isAsked) {
            const QByteArray compatible = field == "valkey" ? "redis_version:7.2.4\\r\\n" : "";
            QTest::newRow((field + ' ' + version).constData())
                << QByteArray("'# Server\\r\\n" + compatible + field + "_version:" + version + "\\r\\n'") << isAsked;
        };
        add("redis", "7.0.15", false);
        add("redis", "7.4.7", true);
        add("redis", "8.0.2", false);
        add("redis", "8.2.1", false);
        add("redis", "8.4.0", true);
        add("valkey", "8.1.3", false);
        add("valkey", "8.1.4", true);
        add("other", "9.0.0", false);
    }

    void noTouchIsSparedTheVersionsThatItCrashes()
    {
        QFETCH(const QByteArray, info);
        QFETCH(const bool, isAsked);
        TestServer server;
        storeLock(server, "job");
        bool wasAsked = false;
        const DialectProxy proxy(server.server(), [&](QByteArrayList& words) {
            wasAsked = wasAsked || words.contains("NO-TOUCH");
            if (words.first() == "INFO")
                words = DialectProxy::replying(info);
        });
        VERIFY_CONTAINS(on(proxy.server(), {"list"}).out, "job");
        QCOMPARE(wasAsked, isAsked);
    }

    void redis5ListsAndReleases()
    {
        const TestDeployment old({.configuration = "rename-command LPOS \"\"\nrename-command HRANDFIELD \"\"\n"
                                                   "rename-command PEXPIRETIME \"\""});
        const DialectProxy redis5(old.server(), [](QByteArrayList& words) {
            if (words.first() == "SCAN" && words.contains("TYPE"))
                words = DialectProxy::refusing("ERR syntax error");
        });
        const auto server = redis5.server();
        send(server, redis::Command("HSET", "job", ada, 1));
        send(server, redis::Command("SET", "job:lock", "4c0e41aa19f0e6a2c4815d2c9b70b7d3", "PX", 10min));
        send(server, redis::Command("RPUSH", "redisson_lock_queue:{job}", cem, ben));
        VERIFY_STATUS(on(server, {"connections", "test"}), 0);
        VERIFY_CONTAINS(on(server, {"list"}).out, "job");
        VERIFY_STATUS(on(server, release("job", "--waiter", ben)), 0);
        QCOMPARE(send(server, redis::Command("LLEN", "redisson_lock_queue:{job}")), 1);

        for (const auto& guarded :
             {release("job"), release("job:lock", "--owner", "4c0e41aa19f0e6a2c4815d2c9b70b7d3")}) {
            const auto refused = on(server, guarded + QStringList{"--if-expires-at", "1798864503112"});
            VERIFY_STATUS(refused, 3);
            VERIFY_CONTAINS(refused.err, "Release without --if-expires-at");
            VERIFY_STATUS(on(server, guarded), 0);
        }
    }

    void aMissingCommandOnlyLimitsWhatIsShown_data()
    {
        QTest::addColumn<QByteArray>("wording");
        QTest::newRow("Redis") << QByteArray("ERR unknown command '%'");
        QTest::newRow("Envoy") << QByteArray("unsupported command '%'");
        QTest::newRow("Upstash") << QByteArray("ERR Command is not available: '%'");
        QTest::newRow("Dragonfly") << QByteArray("ERR % is not supported in cluster mode yet");
    }

    void aMissingCommandOnlyLimitsWhatIsShown()
    {
        QFETCH(const QByteArray, wording);
        TestServer server;
        storeLock(server, "job");
        const DialectProxy hosted(
            server.server(),
            without({"INFO", "CLUSTER", "CLIENT", "PUBSUB", "OBJECT", "TIME", "PEXPIRETIME"}, wording));
        const auto listed = on(hosted.server(), {"list"});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, "job");
        VERIFY_CONTAINS(listed.err, "Waiters cannot be found");
        VERIFY_CONTAINS(on(hosted.server(), {"connections", "test"}).out, "does not offer PUBSUB, INFO, TIME");
        VERIFY_STATUS(on(hosted.server(), release("job")), 0);
    }

    void theTestFailsWhereListingWould()
    {
        const TestServer server;
        for (const auto* wording : {"unsupported command '%'", "ERR disabled by the operator"}) {
            const DialectProxy proxy(server.server(), without({"SCAN"}, wording));
            VERIFY_STATUS(on(proxy.server(), {"list"}), 3);
            VERIFY_STATUS(on(proxy.server(), {"connections", "test"}), 3);
        }
    }

    void exactNamesWorkThroughTwemproxy()
    {
        const auto password = Sandbox::newPassword();
        Sandbox first({.password = password});
        Sandbox second({.password = password});
        QVERIFY(await(first.start()) && await(second.start()));
        const Twemproxy proxy({first.server(), second.server()});
        const auto& server = proxy.server();
        const QStringList names{"a", "b", "c", "d", "e", "f"};
        for (const auto& name : names)
            send(server, redis::Command("HSET", name.toUtf8(), ada, 1));
        QVERIFY(send(first.server(), redis::Command("DBSIZE")) > 0
                && send(second.server(), redis::Command("DBSIZE")) > 0);

        for (const auto& result : {on(server, {"list"}), on(server, {"connections", "test"})}) {
            VERIFY_STATUS(result, 3);
            VERIFY_CONTAINS(QString(result.out + result.err), "twemproxy");
            VERIFY_CONTAINS(QString(result.out + result.err), "exact names");
        }
        VERIFY_STATUS(on(server, {"show", "a", "--observe", "300ms"}), 0);
        QCOMPARE(on(server, {"list", "a", "--json"}).json()["locks"].toArray().size(), 1);
        for (const auto& name : names) {
            VERIFY_STATUS(on(server, release(name, "--owner", ben)), 1);
            VERIFY_STATUS(on(server, release(name, "--waiter", ben)), 1);
            QCOMPARE(send(server, redis::Command("EXISTS", name.toUtf8())), 1);
            VERIFY_STATUS(on(server, release(name)), 0);
            QCOMPARE(send(server, redis::Command("EXISTS", name.toUtf8())), 0);
        }
        VERIFY_STATUS(runCli({"exec", "a", "--url", server.urlWithPassword(), "--", "true"}), 0);

        auto wrong = server;
        wrong.password = "wrong";
        VERIFY_CONTAINS(on(wrong, {"show", "a"}).err, "did not accept");
    }

    void aScriptCheckIsNamed()
    {
        TestServer server;
        storeLock(server, "job");
        const DialectProxy alibaba(server.server(),
                                   without({"EVAL"}, "ERR bad lua script for redis cluster, all the keys that the "
                                                     "script uses should be passed using the KEYS array"));
        const auto refused = on(alibaba.server(), release("job"));
        VERIFY_STATUS(refused, 3);
        VERIFY_CONTAINS(refused.err, "script_check_enable");
    }

    void aClusterWithOnlyShardedChannelsHasWaiters()
    {
        Sandbox node({.role = Sandbox::Role::ClusterNode, .configuration = "rename-command SUBSCRIBE \"\""});
        VERIFY_OK(await(node.start()));
        Scheduler scheduler;
        const auto direct =
            redis::Client::create(scheduler, {.server = node.server(), .access = redis::Access::ReadWrite});
        const auto call = [&](const redis::Command& command) {
            return await(direct->sendTo(node.endpoint(), command)).value();
        };
        call(redis::Command("CLUSTER", "ADDSLOTSRANGE", 0, 16383));
        QTRY_VERIFY(call(redis::Command("CLUSTER", "INFO")).bytes.contains("cluster_state:ok"));
        call(redis::Command("HSET", "job", ada, 1));

        const DialectProxy dragonfly(node.server(), [&](QByteArrayList& words) {
            if (words == QByteArrayList{"CLUSTER", "SLOTS"})
                words = DialectProxy::replying("{{0, 16383, {'127.0.0.1', " + QByteArray::number(dragonfly.serverPort())
                                               + ", 'id'}}}");
            else if (words.first() == "EVAL")
                words[1].prepend(withoutPublish);
        });
        CliProcess waiter({"exec", "job", "--wait", "1m", "--url", dragonfly.server().urlWithPassword(), "--", "true"});
        QTRY_VERIFY_WITH_TIMEOUT(on(dragonfly.server(), {"list", "--waiting"}).out.contains("job"), 30'000);
        VERIFY_STATUS(on(dragonfly.server(), release("job")), 0);
        VERIFY_STATUS(waiter.finish(), 0);
    }

    void watchingFollowsAnAddressToTheNewPrimary()
    {
        TestDeployment servers({.kind = Deployment::Kind::Replicated, .replicas = 1});
        const auto& old = *servers.nodes().front();
        const auto& successor = *servers.nodes().back();
        DialectProxy name(old.server());
        CliProcess watching({"watch", "--url", name.server().urlWithPassword()});
        QTRY_VERIFY_WITH_TIMEOUT(servers.callOn(old, "INFO", "commandstats").bytes.contains("cmdstat_scan"), 30'000);

        // The demoted node gets none of the successor's writes, and the name lags behind the failover.
        servers.callOn(successor, "REPLICAOF", "NO", "ONE");
        const auto connections = [&] { return servers.callOn(old, "INFO").infoField("total_connections_received"); };
        const auto before = connections();
        servers.callOn(old, "REPLICAOF", "127.0.0.1", unusedPort());
        QTRY_VERIFY_WITH_TIMEOUT(connections() != before, 30'000);
        VERIFY_STATUS(on(name.server(), {"connections", "test"}), 3);
        name.setTarget(successor.server());
        servers.callOn(successor, "HSET", "afterwards", ben, 1);
        QVERIFY(watching.waitFor("afterwards"));
        QVERIFY(!watching.soFar().err.contains("restarted"));
    }

private:
    static constexpr auto withoutPublish =
        "local real, refusal = redis, {err = 'ERR PUBLISH is not supported in cluster mode yet'} local redis = {"
        "call = function(name, ...) if name == 'PUBLISH' then error(refusal) end return real.call(name, ...) end,"
        "pcall = function(name, ...) return name == 'PUBLISH' and refusal or real.pcall(name, ...) end} ";
};

LOCKSCOPE_TEST(TestDialects)
#include "TestDialects.moc"
