#include "locks/LockTest.h"
#include "redis/SocksProxy.h"
#include "support/TopologyChanges.h"

using namespace lockscope;
using namespace lockscope::testing;

class TestFailovers : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void holdersAndWaitersOutlastTheirPrimary_data() { forReplicatedShapes(); }
    void holdersAndWaitersOutlastTheirPrimary()
    {
        QFETCH(const Deployment::Kind, shape);
        TestDeployment deployment({.kind = shape, .replicas = 1});
        auto settings = options();
        settings.server = deployment.server();
        settings.replicaTimeout = 10s;
        auto& holding = newClient(settings);
        auto& waiting = newClient(settings);
        const Owner holder;
        const auto lockOf = [](const LockClient& client, LockKind kind) {
            return client.lock("{t}" + nameOf(kind, lockKindNames).toUtf8(), kind);
        };
        const std::array kinds{LockKind::Reentrant, LockKind::Spin, LockKind::Fair, LockKind::Fenced, LockKind::Write};
        std::vector<Task<Attempt>> waiters;
        for (const auto kind : kinds) {
            std::ignore = take(lockOf(holding, kind), holder);
            waiters.push_back(lockOf(waiting, kind).tryLock(Owner(), 90s));
        }
        awaitWaiting();

        QVERIFY(failOver(deployment, "t"));
        for (size_t index = 0; index < kinds.size(); ++index) {
            QVERIFY(!waiters[index].isReady());
            VERIFY_OK(await(lockOf(holding, kinds[index]).unlock(holder)));
            QCOMPARE(describe(await(std::move(waiters[index]))), "granted");
        }
    }

    void aGrantCountsOnlyOnceAReplicaHasIt_data() { forReplicatedShapes(); }
    void aGrantCountsOnlyOnceAReplicaHasIt()
    {
        QFETCH(const Deployment::Kind, shape);
        TestDeployment deployment({.kind = shape, .replicas = 1});
        auto settings = options();
        settings.server = deployment.server();
        settings.replicaTimeout = 100ms;
        auto& careful = newClient(settings);
        VERIFY_OK(await(careful.redis().discover()));
        settings.replicaTimeout.reset();
        auto& hasty = newClient(settings);

        // A replica that is paused applies nothing from its primary, and so confirms nothing.
        for (const auto& node : deployment.nodes()) {
            if (deployment.callOn(*node, "ROLE")[0].bytes != "master")
                deployment.callOn(*node, "CLIENT", "PAUSE", 60'000, "WRITE");
        }
        QVERIFY(tryOnce(careful.lock("a"), Owner()).contains("No replica confirmed"));
        WAIT_UNTIL(callFor(deployment, "EXISTS", "a").integer == 0);
        QCOMPARE(tryOnce(hasty.lock("a"), Owner()), "granted");
    }

    void aWaiterOutlastsConnectionsThatDiedSilently()
    {
        const auto held = newClient().lock("a");
        const Owner holder;
        std::ignore = take(held, holder);
        SocksProxy firewall;
        auto settings = options();
        settings.server.proxy = firewall.endpoint();
        settings.timeouts.reply = 1s;
        auto waiter = newClient(settings).lock("a").tryLock(Owner(), 60s);
        WAIT_UNTIL(listeners(keys::channel("a")) == 1);
        awaitWaiting();

        firewall.forgetConnections();
        VERIFY_OK(await(held.unlock(holder)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void aFullServerGrantsNothingButStillReleases_data() { forEveryKind(); }
    void aFullServerGrantsNothingButStillReleases()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const Owner holder;
        std::ignore = take(lock, holder);
        server().call("CONFIG", "SET", "maxmemory", 1);
        const auto refusal = tryOnce(newClient().lock("b", kind), Owner());
        QVERIFY2(refusal.contains("memory"), qPrintable(refusal));
        VERIFY_OK(await(lock.unlock(holder)));
        QVERIFY(!exists("a") && !exists("b"));
    }

    void aDemotedPrimaryIsLeftForTheNewOne()
    {
        TestServer other;
        other.call("CONFIG", "SET", "requirepass", server().server().password);
        auto settings = options();
        settings.server.alternates = other.server().seeds();
        auto& client = newClient(settings);
        QCOMPARE(tryOnce(client.lock("a"), Owner()), "granted");

        server().call("REPLICAOF", "127.0.0.1", closedPort());
        QCOMPARE(tryOnce(client.lock("b"), Owner()), "granted");
        QCOMPARE(other.call("EXISTS", "b").integer, 1);
    }

private:
    static void forReplicatedShapes()
    {
        QTest::addColumn<Deployment::Kind>("shape");
        QTest::newRow("sentinel") << Deployment::Kind::Sentinel;
        QTest::newRow("cluster") << Deployment::Kind::Cluster;
    }
};

LOCKSCOPE_TEST(TestFailovers)
#include "TestFailovers.moc"
