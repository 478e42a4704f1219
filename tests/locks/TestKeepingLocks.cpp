#include "locks/EveryKind.h"
#include "locks/NativeLockTest.h"

namespace lockscope::testing {

/// A hold lasts as long as the longest of its entries, also on a server that is full.
class TestKeepingLocks : public NativeLockTest {
    Q_OBJECT

    static constexpr Milliseconds watchdog = 1200ms;

private Q_SLOTS:
    void aFullServerStillRenews()
    {
        auto& client = newClient(watchdog);
        auto locks = lockOfEveryKind(client);
        locks.push_back(client.lock("both", LockKind::Write));
        locks.push_back(client.lock("both", LockKind::Read));
        const Owner me;
        for (const auto& lock : locks)
            std::ignore = take(lock, me);

        server().call("CONFIG", "SET", "maxmemory", 1);
        letPass(watchdog + 200ms);
        QCOMPARE(notHeld(locks, me), "");
        for (const auto& lock : locks)
            VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(stored(locks), "");
    }

    void aMultiLockThatWasNotTakenLeavesItsMembers()
    {
        const auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a"), me);
        const auto both = MultiLock::of({client.lock("a"), client.lock("b")}).value();
        QCOMPARE(codeOf(await(both.unlock(me))), ErrorCode::NotOwner);
        QVERIFY(exists("a"));

        std::ignore = take(client.lock("b"), me);
        VERIFY_OK(await(both.unlock(me)));
        QVERIFY(!exists("a") && !exists("b"));
    }

    void aMembersUnlockLeavesTheMultiLocksEntry()
    {
        const auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a"), me, 1min);
        const auto both = MultiLock::of({client.lock("a"), client.lock("b")}).value();
        const auto lease = take(both, me, 1h);
        VERIFY_OK(await(client.lock("a").unlock(me)));
        QVERIFY(lease.validUntil() > now() + 55min);

        VERIFY_OK(await(client.lock("a").unlock(me)));
        QVERIFY(lease.isLost() && lease.lostToken().stop_requested());
    }

    void aGuardThatIsUnlockedPastItIsLost()
    {
        const auto lock = newClient().lock("a");
        const Owner me;
        const auto guard = guardOf(lock, me, std::nullopt);
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(guard.lease().isLost());
    }

    void aFullServerStillUndoesEachEntry_data() { forEveryKind(); }
    void aFullServerStillUndoesEachEntry()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const Owner me;
        const auto lease = take(lock, me);
        std::ignore = take(lock, me);

        server().call("CONFIG", "SET", "maxmemory", 1);
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!lease.isLost() && exists("a"));
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!exists("a"));
    }

    void aLongLeaseOutlastsAReentryUnderTheWatchdog()
    {
        auto& client = newClient(watchdog);
        const auto locks = lockOfEveryKind(client);
        const Owner me;
        QHash<QByteArray, Lease> leases;
        for (const auto& lock : locks) {
            leases.insert(lock.name(), take(lock, me, 1h));
            std::ignore = take(lock, me);
        }
        letPass(watchdog / 2);
        for (const auto& lock : locks)
            VERIFY_OK(await(lock.unlock(me)));

        letPass(watchdog + 200ms);
        QCOMPARE(notHeld(locks, me), "");
        const auto isShortened = [&](const Lock& lock) {
            return leases[lock.name()].validUntil() < now() + 50min || Milliseconds(ttlOf(lock.name())) < 50min;
        };
        QCOMPARE(namesWhere(locks, isShortened), "");
    }

    void theSecondGuardOutlastsTheFirst_data()
    {
        QTest::addColumn<bool>("isRenewed");
        QTest::newRow("under the watchdog") << true;
        QTest::newRow("with a longer lease") << false;
    }
    void theSecondGuardOutlastsTheFirst()
    {
        QFETCH(const bool, isRenewed);
        const auto& client = newClient(watchdog);
        auto locks = lockOfEveryKind(client);
        std::vector<Lockable> lockables(locks.begin(), locks.end());
        const std::vector members{client.lock("left"), client.lock("right")};
        lockables.push_back(MultiLock::of(members).value());
        locks.insert(locks.end(), members.begin(), members.end());
        const Owner me;
        std::vector<Guard> seconds;
        for (const auto& lockable : lockables) {
            const auto first = guardOf(lockable, me, watchdog);
            seconds.push_back(guardOf(lockable, me, isRenewed ? std::nullopt : std::optional(1h)));
        }

        letPass(watchdog + 200ms);
        QCOMPARE(notHeld(locks, me), "");
        for (auto& second : seconds) {
            QVERIFY(!second.lease().isLost());
            VERIFY_OK(await(second.unlock()));
        }
        QCOMPARE(stored(locks), "");
    }

    void anEntryInsideARenewedOneStaysRenewed()
    {
        const auto locks = lockOfEveryKind(newClient(watchdog));
        const Owner me;
        std::vector<Guard> seconds;
        for (const auto& lock : locks) {
            const auto first = guardOf(lock, me, std::nullopt);
            seconds.push_back(guardOf(lock, me, watchdog));
        }
        letPass(2 * watchdog);
        QCOMPARE(notHeld(locks, me), "");
        seconds.clear();
        QTRY_COMPARE(stored(locks), "");
    }

private:
    static Guard guardOf(const Lockable& lock, Owner owner, std::optional<Milliseconds> lease)
    {
        return await(lock.guard(owner, {.lease = lease})).value().value();
    }

    static QByteArray notHeld(const std::vector<Lock>& locks, Owner owner)
    {
        return namesWhere(locks, [owner](const Lock& lock) { return !await(lock.isHeld(owner)).value(); });
    }

    QByteArray stored(const std::vector<Lock>& locks)
    {
        return namesWhere(locks, [this](const Lock& lock) { return exists(lock.name()); });
    }
};

LOCKSCOPE_TEST(TestKeepingLocks)

} // namespace lockscope::testing

#include "TestKeepingLocks.moc"
