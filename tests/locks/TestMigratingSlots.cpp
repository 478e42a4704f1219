#include "locks/EveryKind.h"
#include "locks/NativeLockTest.h"
#include "support/TopologyChanges.h"

namespace lockscope::testing {

/// Locks that are held while their slot is between two nodes of a cluster.
class TestMigratingSlots : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void init() { empty(m_cluster); }

    void heldLocksAreRenewed_data() { forStages(); }
    void heldLocksAreRenewed()
    {
        constexpr auto watchdog = 1200ms;
        auto& client = connected(watchdog);
        const auto locks = twoOfEveryKind(client);
        const Owner me;
        QHash<QByteArray, Lease> leases;
        for (const auto& lock : locks)
            leases.insert(lock.name(), take(lock, me));

        const auto& target = startMigration(locks);
        letPass(watchdog + 200ms);
        m_cluster.finishMigration("t", target);
        // A reader whose marker has stayed behind cannot renew that, and must be told.
        QFETCH(const QString, moved);
        QCOMPARE(namesWhere(locks, [&](const Lock& lock) { return leases[lock.name()].isLost(); }),
                 moved == "half" ? "{t}1:read" : "");
        for (const auto& lock : locks)
            QCOMPARE(await(lock.unlock(me)).has_value(), !leases[lock.name()].isLost());
    }

    void aWriterMayReenterAndUnlock_data() { forStages(); }
    void aWriterMayReenterAndUnlock()
    {
        const auto& client = connected();
        const std::vector locks{client.lock("{t}1", LockKind::Write), client.lock("{t}2", LockKind::Write)};
        const Owner me;
        for (const auto& lock : locks)
            std::ignore = take(lock, me);

        const auto& target = startMigration(locks);
        const auto finish = qScopeGuard([&] { m_cluster.finishMigration("t", target); });
        for (const auto& lock : locks) {
            QCOMPARE(tryOnce(lock, me), "granted");
            VERIFY_OK(await(lock.unlock(me)));
            VERIFY_OK(await(lock.unlock(me)));
        }
    }

    void aReaderDoesNotJoinWhileItsOldMarkerIsOnTheOtherNode()
    {
        const auto lock = connected().lock("{t}1", LockKind::Read);
        const Owner me;
        std::ignore = take(lock, me, 5s);
        const auto& target = anotherPrimary(m_cluster, "t");
        m_cluster.openMigration("t", target);
        m_cluster.moveKeys(redis::Arguments::of("{t}1"), m_cluster.primaryOf("t"), target);
        VERIFY_OK(await(lock.unlock(me)));

        auto again = lock.lock(me, 1min);
        letPass(100ms);
        QVERIFY(!again.isReady());
        m_cluster.finishMigration("t", target);
        VERIFY_OK(await(std::move(again)));
        const auto marker = m_cluster.callOn(target, "KEYS", "{t}1:*")[0].bytes;
        QVERIFY(m_cluster.callOn(target, "PTTL", marker).integer > 50'000);
    }

    void locksOnBothNodesAreUnlockedTogether()
    {
        const auto& client = connected();
        const std::vector locks{client.lock("{t}1"), client.lock("{t}2")};
        const Owner me;
        for (const auto& lock : locks)
            std::ignore = take(lock, me);

        const auto& target = anotherPrimary(m_cluster, "t");
        m_cluster.openMigration("t", target);
        m_cluster.moveKeys(redis::Arguments::of("{t}1"), m_cluster.primaryOf("t"), target);
        const auto finish = qScopeGuard([&] { m_cluster.finishMigration("t", target); });
        std::array releases{locks[0].unlock(me), locks[1].unlock(me)};
        for (auto& release : releases)
            VERIFY_OK(await(std::move(release)));
    }

private:
    static void forStages()
    {
        QTest::addColumn<QString>("moved");
        QTest::newRow("no key has moved") << "none";
        QTest::newRow("half of the locks have moved") << "half";
        QTest::newRow("every key has moved") << "all";
    }

    LockClient& connected(Milliseconds watchdog = longLease)
    {
        auto settings = options(watchdog);
        settings.server = m_cluster.server();
        return newClient(settings);
    }

    static std::vector<Lock> twoOfEveryKind(const LockClient& client)
    {
        auto locks = lockOfEveryKind(client, "{t}1:");
        std::ranges::copy(lockOfEveryKind(client, "{t}2:"), std::back_inserter(locks));
        return locks;
    }

    /// Yields the node that the slot is moving to.
    const Sandbox& startMigration(const std::vector<Lock>& locks)
    {
        QFETCH(const QString, moved);
        const auto& target = anotherPrimary(m_cluster, "t");
        if (moved == "all")
            m_cluster.beginMigration("t", target);
        else
            m_cluster.openMigration("t", target);
        for (size_t index = 0; moved == "half" && index < locks.size() / 2; ++index)
            m_cluster.moveKeys(redis::Arguments::of(locks[index].name()), m_cluster.primaryOf("t"), target);
        return target;
    }

    TestDeployment m_cluster{{.kind = Deployment::Kind::Cluster}};
};

LOCKSCOPE_TEST(TestMigratingSlots)

} // namespace lockscope::testing

#include "TestMigratingSlots.moc"
