#include "locks/LockTest.h"
#include "support/TestDeployment.h"

namespace lockscope::testing {

class TestWatchdog : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void keepsALockAlive_data() { forEveryKind(); }
    void keepsALockAlive()
    {
        QFETCH(const LockKind, kind);
        auto& client = newClient(shortWatchdog);
        const QSignalSpy renewals(&client, &LockClient::renewed);
        const Owner me;
        const auto lease = take(client.lock("a", kind), me);
        const auto firstEnd = lease.validUntil();
        WAIT_UNTIL(renewals.count() >= 4);
        QVERIFY(now() > firstEnd && lease.validUntil() > now() && !lease.isLost());
        QCOMPARE(renewals[0][0].toByteArray(), "a");
        QVERIFY(client.leaseRange()->longest <= shortWatchdog);
        VERIFY_OK(await(client.lock("a", kind).unlock(me)));
        QVERIFY(!client.leaseRange());
    }

    void leavesAFixedLeaseAlone()
    {
        auto& client = newClient(shortWatchdog);
        const QSignalSpy losses(&client, &LockClient::leaseLost);
        std::ignore = take(client.lock("renewed"), Owner());
        std::ignore = take(client.lock("fixed"), Owner(), 700ms);
        WAIT_UNTIL(!exists("fixed"));
        QVERIFY(exists("renewed"));
        QCOMPARE(losses.count(), 1);
    }

    void aLeasedReentryDoesNotEndIt()
    {
        const auto lock = newClient(shortWatchdog).lock("a");
        const Owner me;
        const auto outer = take(lock, me);
        std::ignore = take(lock, me, 1ms);
        VERIFY_OK(await(lock.unlock(me)));
        letPass(shortWatchdog + 200ms);
        QVERIFY(!outer.isLost() && exists("a"));
    }

    void reachesAHolderThatIsAlwaysBusy()
    {
        const auto lock = newClient(shortWatchdog).lock("a", LockKind::Read);
        const Owner me;
        const auto outer = take(lock, me);
        await(reenterFor(lock, me, shortWatchdog + 300ms));
        QVERIFY(!outer.isLost());
        VERIFY_OK(await(lock.unlock(me)));
    }

    void endsWithItsClient_data() { forEveryKind(); }
    void endsWithItsClient()
    {
        QFETCH(const LockKind, kind);
        auto client = std::make_unique<LockClient>(options(shortWatchdog));
        const auto lock = client->lock("a", kind);
        const auto lease = take(lock, Owner());
        auto waiter = client->lock("a", rivalOf(kind)).lock(Owner());
        awaitWaiting(*client);
        client.reset();
        QCOMPARE(codeOf(await(std::move(waiter))), ErrorCode::Cancelled);
        QVERIFY(lease.isLost());
        QCOMPARE(codeOf(await(lock.lock(Owner()))), ErrorCode::Cancelled);
        WAIT_UNTIL(!exists("a"));
    }

    void reportsARestartAndCarriesOn_data() { forKinds({LockKind::Reentrant, LockKind::Read, LockKind::Write}); }
    void reportsARestartAndCarriesOn()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient(shortWatchdog).lock("a", kind);
        const Owner me;
        const auto before = take(lock, me);
        server().restart();
        WAIT_UNTIL(before.isLost());
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::NotOwner);
        QVERIFY(!exists("a"));

        std::ignore = take(lock, me);
        letPass(shortWatchdog + 200ms);
        VERIFY_OK(await(lock.unlock(me)));
    }

    void renewsTheNextOwnerAfterReentries()
    {
        const auto lock = newClient(shortWatchdog).lock("a");
        const Owner first;
        std::ignore = take(lock, first);
        std::ignore = take(lock, first);
        VERIFY_OK(await(lock.unlock(first)));
        VERIFY_OK(await(lock.unlock(first)));
        std::ignore = take(lock, Owner());
        letPass(shortWatchdog + 200ms);
        QVERIFY(exists("a"));
    }

    void knowsOfEveryGrantAtOnce()
    {
        auto& client = newClient();
        const auto lock = client.lock("a");
        for (int round = 0; round < 50; ++round) {
            const std::array<Owner, 16> owners;
            std::vector<Task<Attempt>> tries;
            std::ranges::transform(owners, std::back_inserter(tries), [&](Owner one) { return lock.tryLock(one); });
            std::vector<Owner> winners;
            for (size_t index = 0; index < owners.size(); ++index) {
                if (await(std::move(tries[index])).value())
                    winners.push_back(owners[index]);
            }
            QCOMPARE(winners.size(), 1U);
            QVERIFY(client.leaseRange());
            VERIFY_OK(await(lock.unlock(winners.front())));
        }
    }

    void keepsThousandsAlive()
    {
        auto& client = newClient(3s);
        const QSignalSpy renewals(&client, &LockClient::renewed);
        const QSignalSpy losses(&client, &LockClient::leaseLost);
        const Owner me;
        for (int index = 0; index < 1500; ++index)
            std::ignore = client.lock(QByteArray::number(index)).lock(me);
        WAIT_UNTIL(renewals.count() >= 3000);
        QCOMPARE(server().call("DBSIZE").integer, 1500);
        QCOMPARE(losses.count(), 0);
    }

    void aDeadNodeCostsNoLockOnAnother()
    {
        TestDeployment cluster(
            {.kind = Deployment::Kind::Cluster, .configuration = "cluster-require-full-coverage no"});
        auto clustered = options(3s);
        clustered.server = cluster.server();
        LockClient client(clustered);
        const Owner me;
        for (int index = 0; index < 1200; ++index)
            std::ignore = client.lock((index % 2 == 0 ? "{a}" : "{b}") + QByteArray::number(index)).lock(me);
        auto& healthy = cluster.primaryOf("b");
        WAIT_UNTIL(cluster.callOn(healthy, "DBSIZE").integer == 600);
        QVERIFY(&cluster.primaryOf("a") != &healthy);
        cluster.primaryOf("a").stop();
        letPass(3500ms);
        QCOMPARE(cluster.callOn(healthy, "DBSIZE").integer, 600);
    }

    void aHolderThatIsCutOffKnowsByItsOwnClock()
    {
        auto& client = newClient(shortWatchdog);
        const auto lease = take(client.lock("a"), Owner());
        client.redis().link().cut();
        std::ignore = take(newClient().lock("a"), Owner());
        QVERIFY(lease.isLost());
    }

    void survivesAShortOutage()
    {
        auto& client = newClient(3s);
        QSignalSpy renewals(&client, &LockClient::renewed);
        const auto lease = take(client.lock("a"), Owner());
        client.redis().link().cut();
        letPass(1200ms);
        client.redis().link().restore();
        QVERIFY(renewals.wait());
        QVERIFY(!lease.isLost());
    }

    void aPausedProcessLosesItsLock()
    {
        Scheduler paused;
        LockClient client(paused, options(shortWatchdog));
        const Owner me;
        const auto lease = take(client.lock("a"), me);
        paused.freeze();
        std::ignore = take(newClient().lock("a"), Owner());
        QVERIFY(lease.isLost() && !lease.lostToken().stop_requested());
        paused.thaw();
        WAIT_UNTIL(lease.lostToken().stop_requested());
        QCOMPARE(codeOf(await(client.lock("a").unlock(me))), ErrorCode::NotOwner);
        QVERIFY(exists("a"));
    }

    void aReentryFindsTheLeaseLost_data() { forEveryKind(); }
    void aReentryFindsTheLeaseLost()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const Owner me;
        const auto lease = take(lock, me);
        server().call("DEL", "a");
        QCOMPARE(codeOf(await(lock.lock(me))), ErrorCode::LeaseLost);
        QVERIFY(lease.isLost() && !exists("a"));
    }

private:
    static Task<> reenterFor(Lock lock, Owner owner, Duration duration)
    {
        for (const auto end = now() + duration; now() < end;) {
            co_await lock.lock(owner);
            co_await lock.unlock(owner);
        }
    }
};

LOCKSCOPE_TEST(TestWatchdog)

} // namespace lockscope::testing

#include "TestWatchdog.moc"
