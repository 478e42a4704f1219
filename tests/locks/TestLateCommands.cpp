#include "locks/EveryKind.h"
#include "locks/NativeLockTest.h"
#include "locks/TcpProxy.h"

namespace lockscope::testing {

/// Commands that reach the server after their client has given up on them.
class TestLateCommands : public NativeLockTest {
    Q_OBJECT

    static constexpr Milliseconds shortReplyTimeout = 700ms;

private Q_SLOTS:
    void init() { m_proxy.emplace(server().server()); }

    void aReentryAfterTheReplyTimeoutLetsNoRivalIn()
    {
        const auto lock = warmLock(LockKind::Reentrant, impatient());
        const Owner me;
        std::ignore = take(lock, me, 1min);
        m_proxy->holdBack();
        QCOMPARE(codeOf(await(lock.lock(me, 1s))), ErrorCode::OutcomeUnknown);
        VERIFY_OK(await(lock.unlock(me)));
        const auto lease = take(lock, me, 1min);

        QVERIFY(m_proxy->deliver());
        QCOMPARE(describe(await(newClient().lock(lock.name()).tryLock(Owner(), 1200ms))), "busy");
        QVERIFY(!lease.isLost());
    }

    void aReentryDoesNotShortenItsHold_data() { forEveryKind(); }
    void aReentryDoesNotShortenItsHold()
    {
        QFETCH(const LockKind, kind);
        const auto lock = warmLock(kind, proxied());
        const Owner me;
        std::ignore = take(lock, me, 1min);
        m_proxy->holdBack();
        QCOMPARE(giveUpOn(lock.lock(me, 1min)), ErrorCode::OutcomeUnknown);
        std::ignore = take(lock, me, 1h);

        QVERIFY(m_proxy->deliver());
        QVERIFY(keepsItsHour(lock));
        VERIFY_OK(await(lock.unlock(me)));
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!exists(lock.name()));
    }

    void aReentryDoesNotShortenALaterHold_data() { forEveryKind(); }
    void aReentryDoesNotShortenALaterHold()
    {
        QFETCH(const LockKind, kind);
        const auto lock = warmLock(kind, proxied());
        const Owner me;
        std::ignore = take(lock, me, 1min);
        m_proxy->holdBack();
        QCOMPARE(giveUpOn(lock.lock(me, 1min)), ErrorCode::OutcomeUnknown);
        VERIFY_OK(await(lock.unlock(me)));
        std::ignore = take(lock, me, 1h);

        QVERIFY(m_proxy->deliver());
        QVERIFY(keepsItsHour(lock));
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!exists(lock.name()));
    }

    void anUnlockDoesNotShortenWhatWasEnteredSince_data()
    {
        QTest::addColumn<LockKind>("kind");
        QTest::addColumn<int>("entries");
        for (const auto& [kind, name] : lockKindNames) {
            QTest::addRow("%s, last unlock", name) << kind << 1;
            QTest::addRow("%s, partial unlock", name) << kind << 2;
        }
    }
    void anUnlockDoesNotShortenWhatWasEnteredSince()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const int, entries);
        const auto lock = warmLock(kind, proxied());
        const Owner me;
        for (int entry = 0; entry < entries; ++entry)
            std::ignore = take(lock, me, 1min);
        m_proxy->holdBack();
        QCOMPARE(giveUpOn(lock.unlock(me)), ErrorCode::OutcomeUnknown);
        std::ignore = take(lock, me, 1h);

        QVERIFY(m_proxy->deliver());
        QVERIFY(keepsItsHour(lock));
        for (int entry = 0; entry < entries; ++entry)
            VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!exists(lock.name()));
    }

    void aFirstTryDoesNotShortenALaterHold_data() { forEveryKind(); }
    void aFirstTryDoesNotShortenALaterHold()
    {
        QFETCH(const LockKind, kind);
        const auto lock = warmLock(kind, proxied());
        const Owner me;
        m_proxy->holdBack();
        QCOMPARE(giveUpOn(lock.lock(me, 1min)), ErrorCode::OutcomeUnknown);
        std::ignore = take(lock, me, 1h);

        QVERIFY(m_proxy->deliver());
        QVERIFY(keepsItsHour(lock));
        VERIFY_OK(await(lock.unlock(me)));
    }

    void aRenewalDoesNotShortenALongerLease_data()
    {
        QTest::addColumn<bool>("unlocksFirst");
        QTest::newRow("of the same hold") << false;
        QTest::newRow("of a later hold") << true;
    }
    void aRenewalDoesNotShortenALongerLease()
    {
        QFETCH(const bool, unlocksFirst);
        auto& client = newClient(proxied(2400ms));
        const QSignalSpy renewals(&client, &LockClient::renewed);
        const auto locks = lockOfEveryKind(client);
        const Owner me;
        for (const auto& lock : locks) {
            if (!unlocksFirst)
                std::ignore = take(lock, me, 1h);
            std::ignore = take(lock, me);
        }
        // The first round loads the scripts.
        WAIT_UNTIL(renewals.size() >= std::ssize(locks));
        m_proxy->holdBack();
        WAIT_UNTIL(m_proxy->heldCount() == 1);
        m_proxy->disconnectClients();
        letPass(20ms);
        for (const auto& lock : locks) {
            VERIFY_OK(await(lock.unlock(me)));
            if (unlocksFirst)
                std::ignore = take(lock, me, 1h);
        }

        QVERIFY(m_proxy->deliver());
        QCOMPARE(namesWhere(locks, [this](const Lock& lock) { return !keepsItsHour(lock); }), "");
    }

    void aFirstTryLeavesNoLock_data()
    {
        QTest::addColumn<bool>("isPastItsDeadline");
        QTest::newRow("soon after the timeout, it is released again") << false;
        QTest::newRow("long after, it is turned away") << true;
    }
    void aFirstTryLeavesNoLock()
    {
        QFETCH(const bool, isPastItsDeadline);
        std::vector<Lock> locks;
        for (const auto& [kind, name] : lockKindNames)
            locks.push_back(warmLock(kind, impatient()));
        std::vector<Lockable> lockables(locks.begin(), locks.end());
        const auto& client = newClient(impatient());
        const std::vector members{client.lock("left"), client.lock("right")};
        lockables.push_back(MultiLock::of(members).value());
        warmUp(lockables.back());
        locks.insert(locks.end(), members.begin(), members.end());

        m_proxy->holdBack();
        std::vector<Task<Attempt>> tries;
        tries.reserve(lockables.size());
        for (const auto& lockable : lockables)
            tries.push_back(lockable.tryLock(Owner()));
        for (auto& attempt : tries)
            QCOMPARE(codeOf(await(std::move(attempt))), ErrorCode::OutcomeUnknown);
        // In either case the clients' own releases get there first.
        letPass(isPastItsDeadline ? 1500ms : 200ms);

        QVERIFY(m_proxy->deliver());
        const auto left = [&] { return namesWhere(locks, [this](const Lock& lock) { return exists(lock.name()); }); };
        if (isPastItsDeadline)
            QCOMPARE(left(), "");
        QTRY_COMPARE_WITH_TIMEOUT(left(), "", 15000);
    }

private:
    LockOptions proxied(Milliseconds watchdog = longLease)
    {
        auto settings = options(watchdog);
        settings.server = m_proxy->server();
        return settings;
    }

    LockOptions impatient()
    {
        auto settings = proxied();
        settings.timeouts.reply = shortReplyTimeout;
        return settings;
    }

    /// Connects, and loads the scripts: a late command whose script the server lacks would do nothing.
    static void warmUp(const Lockable& lock)
    {
        const Owner me;
        std::ignore = take(lock, me);
        std::ignore = take(lock, me);
        VERIFY_OK(await(lock.unlock(me)));
        VERIFY_OK(await(lock.unlock(me)));
    }

    Lock warmLock(LockKind kind, const LockOptions& settings)
    {
        auto lock = newClient(settings).lock(nameOf(kind, lockKindNames).toUtf8(), kind);
        warmUp(lock);
        return lock;
    }

    /// Breaks the connection once the proxy has the call's command.
    template <typename T>
    std::optional<ErrorCode> giveUpOn(Task<T> call)
    {
        if (!QTest::qWaitFor([this] { return m_proxy->heldCount() > 0; }, 15000))
            return std::nullopt;
        m_proxy->disconnectClients();
        return codeOf(await(std::move(call)));
    }

    bool keepsItsHour(const Lock& lock)
    {
        // A reader that leaves sets the lock's TTL from the leases of those who stay.
        if (lock.kind() == LockKind::Read)
            warmUp(newClient().lock(lock.name(), LockKind::Read));
        return Milliseconds(ttlOf(lock.name())) > 50min;
    }

    std::optional<TcpProxy> m_proxy;
};

LOCKSCOPE_TEST(TestLateCommands)

} // namespace lockscope::testing

#include "TestLateCommands.moc"
