#include "locks/NativeLockTest.h"
#include "support/TestDeployment.h"

namespace lockscope::testing {

/// SENTINEL FAILOVER with nothing broken. For a while after the promotion, the sentinel still names the old primary,
/// and that still takes writes.
class TestPlannedFailover : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void theOldPrimaryGrantsNothingThatTheNewOneLacks_data() { forReplicaCounts(); }
    void theOldPrimaryGrantsNothingThatTheNewOneLacks()
    {
        start();
        const auto& early = connected();
        std::ignore = take(early.lock("warm"), Owner());

        promote();
        const std::array names{"connected before the promotion", "connected after the promotion"};
        std::array tries{early.lock(names[0]).tryLock(Owner()), connected().lock(names[1]).tryLock(Owner())};
        const std::array attempts{await(std::move(tries[0])), await(std::move(tries[1]))};
        WAIT_UNTIL(hasSwitched());

        QByteArrayList heldTwice;
        for (size_t index = 0; index < names.size(); ++index) {
            const auto rival = await(connected().lock(names[index]).tryLock(Owner()));
            const auto& first = attempts[index];
            if (rival && *rival && first && *first && !(*first)->isLost())
                heldTwice << names[index];
        }
        QCOMPARE(heldTwice.join(", "), "");
    }

    void aReleaseOnTheOldPrimaryLeavesNoWaiterStalled_data() { forReplicaCounts(); }
    void aReleaseOnTheOldPrimaryLeavesNoWaiterStalled()
    {
        start();
        const auto& holding = connected();
        const Owner holder;
        std::ignore = take(holding.lock("awaited"), holder);
        std::ignore = take(holding.lock("wanted later"), holder);
        auto earlyWaiter = connected().lock("awaited").lock(Owner());
        WAIT_UNTIL(m_servers->callOn(oldPrimary(), "PUBSUB", "NUMSUB", keys::channel("awaited"))[1].integer == 1);

        promote();
        std::array releases{holding.lock("awaited").unlock(holder), holding.lock("wanted later").unlock(holder)};
        // After an error, too, the release is the client's to finish.
        for (auto& release : releases)
            std::ignore = await(std::move(release));
        WAIT_UNTIL(hasSwitched());

        auto lateWaiter = connected().lock("wanted later").lock(Owner());
        WAIT_UNTIL(lateWaiter.isReady());
        WAIT_UNTIL(earlyWaiter.isReady());
        VERIFY_OK(await(std::move(lateWaiter)));
        VERIFY_OK(await(std::move(earlyWaiter)));
    }

private:
    static void forReplicaCounts()
    {
        QTest::addColumn<int>("replicas");
        QTest::newRow("one replica") << 1;
        QTest::newRow("two replicas") << 2;
    }

    /// With one sentinel, since three take seconds to find each other.
    void start()
    {
        QFETCH(const int, replicas);
        m_sentinel.reset();
        m_servers.emplace(Deployment::Options{.kind = Deployment::Kind::Replicated, .replicas = replicas});
        const auto& primary = oldPrimary().server();
        m_sentinel.emplace(Sandbox::Options{.role = Sandbox::Role::Sentinel,
                                            .password = primary.password,
                                            .configuration = "sentinel monitor m 127.0.0.1 "
                                                           + QByteArray::number(primary.port)
                                                           + " 1\nsentinel auth-pass m " + primary.password});
        VERIFY_OK(await(m_sentinel->start()));
        WAIT_UNTIL(std::ssize(m_servers->callOn(*m_sentinel, "SENTINEL", "REPLICAS", "m").elements) == replicas);
    }

    [[nodiscard]] const Sandbox& oldPrimary() const { return *m_servers->nodes().front(); }

    LockClient& connected()
    {
        auto settings = options();
        settings.server = m_sentinel->server();
        settings.server.sentinel = redis::Sentinel{.master = "m"};
        return newClient(settings);
    }

    /// Returns as soon as a replica has been promoted.
    void promote()
    {
        const auto isPromoted = [this](const auto& node) {
            // The sentinel disconnects a node's clients as it promotes it.
            const auto role = await(m_servers->call(node.get(), redis::Command("ROLE")));
            return node.get() != &oldPrimary() && role && (*role)[0].bytes == "master";
        };
        // It refuses until it has heard from a replica.
        const redis::Command failOver("SENTINEL", "FAILOVER", "m");
        QVERIFY(QTest::qWaitFor([&] { return await(m_servers->call(&*m_sentinel, failOver)).has_value(); }, 15000));
        QVERIFY(QTest::qWaitFor([&] { return std::ranges::any_of(m_servers->nodes(), isPromoted); }, 15000));
    }

    bool hasSwitched()
    {
        const auto named = m_servers->callOn(*m_sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "m");
        return named[1].bytes.toUShort() != oldPrimary().server().port;
    }

    std::optional<TestDeployment> m_servers;
    std::optional<Sandbox> m_sentinel;
};

LOCKSCOPE_TEST(TestPlannedFailover)

} // namespace lockscope::testing

#include "TestPlannedFailover.moc"
