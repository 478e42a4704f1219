#include "locks/EveryKind.h"
#include "locks/NativeLockTest.h"
#include "locks/TcpProxy.h"
#include "support/TestDeployment.h"

namespace lockscope::testing {

/// One address follows the primary, as a DNS name or a Kubernetes Service does. After a failover the open connections
/// still lead to the old node, which answers READONLY.
class TestOneAddress : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_servers.emplace(Deployment::Options{.kind = Deployment::Kind::Replicated, .replicas = 1});
        m_address.emplace(m_servers->nodes().front()->server());
    }

    void heldLocksAreRenewedOnTheNewPrimary()
    {
        constexpr auto watchdog = 2400ms;
        auto& client = connected(watchdog);
        const QSignalSpy losses(&client, &LockClient::leaseLost);
        const auto locks = lockOfEveryKind(client);
        const Owner me;
        for (const auto& lock : locks)
            std::ignore = take(lock, me);

        failOverBehindTheAddress();
        letPass(watchdog + 200ms);
        QCOMPARE(losses.size(), 0);
        for (const auto& lock : locks)
            VERIFY_OK(await(lock.unlock(me)));
    }

    void triesUnlocksAndWaitersReachTheNewPrimary()
    {
        const auto held = connected().lock("a");
        const Owner holder;
        std::ignore = take(held, holder);
        const auto& trying = connected();
        std::ignore = take(trying.lock("warm"), Owner());
        auto waiter = connected().lock("a").tryLock(Owner(), patience);
        awaitWaiting();

        failOverBehindTheAddress();
        QCOMPARE(tryOnce(trying.lock("b"), Owner()), "granted");
        VERIFY_OK(await(held.unlock(holder)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

private:
    LockClient& connected(Milliseconds watchdog = longLease)
    {
        auto settings = options(watchdog);
        settings.server = m_address->server();
        return newClient(settings);
    }

    void failOverBehindTheAddress()
    {
        const auto& old = *m_servers->nodes().front();
        const auto& successor = *m_servers->nodes().back();
        WAIT_UNTIL(m_servers->callOn(successor, "DBSIZE").integer == m_servers->callOn(old, "DBSIZE").integer);
        m_servers->callOn(successor, "REPLICAOF", "NO", "ONE");
        m_address->setTarget(successor.server());
        m_servers->callOn(old, "REPLICAOF", "127.0.0.1", successor.server().port);
    }

    std::optional<TestDeployment> m_servers;
    std::optional<TcpProxy> m_address;
};

LOCKSCOPE_TEST(TestOneAddress)

} // namespace lockscope::testing

#include "TestOneAddress.moc"
