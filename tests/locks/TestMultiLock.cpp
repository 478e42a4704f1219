#include "locks/LockTest.h"

namespace lockscope::testing {

class TestMultiLock : public LockTest {
    Q_OBJECT

    static MultiLock multi(const LockClient& client, const QByteArrayList& names, LockKind kind = LockKind::Reentrant)
    {
        std::vector<Lock> members;
        for (const auto& name : names)
            members.push_back(client.lock(name, kind));
        return MultiLock::of(members).value();
    }

private Q_SLOTS:
    void holdsAllAndThenNone_data() { forEveryKind(); }
    void holdsAllAndThenNone()
    {
        QFETCH(const LockKind, kind);
        const auto lock = multi(newClient(), {"b", "a", "c", "a"}, kind);
        const Owner me;
        const auto lease = await(lock.lock(me, 1min));
        VERIFY_OK(lease);
        QCOMPARE(lease->token(), kind == LockKind::Fenced ? std::optional<qint64>(1) : std::nullopt);
        QCOMPARE(await(lock.isHeld(me)).value(), true);
        for (const auto* name : {"a", "b", "c"})
            QVERIFY(ttlOf(name) > 45'000 && ttlOf(name) <= 60'000);
        QCOMPARE(codeOf(await(lock.unlock(Owner()))), ErrorCode::NotOwner);
        VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(await(lock.isHeld(me)).value(), false);
        QCOMPARE(server().call("EXISTS", "a", "b", "c").integer, 0);
        QVERIFY(!lease->isLost());
    }

    void anEmptyListIsAnError()
    {
        QCOMPARE(codeOf(MultiLock::of({})), ErrorCode::InvalidInput);
        QCOMPARE(codeOf(RedLock::of({})), ErrorCode::InvalidInput);
    }

    void exactlyOneOfManyTriesWins()
    {
        const auto lock = multi(newClient(), {"a", "b", "c"});
        std::vector<Task<Attempt>> tries;
        std::generate_n(std::back_inserter(tries), 10, [&] { return lock.tryLock(Owner(), 0ms, 1min); });
        QStringList outcomes;
        for (auto& attempt : tries)
            outcomes << describe(await(std::move(attempt)));
        QCOMPARE(outcomes.count("granted"), 1);
        QCOMPARE(outcomes.count("busy"), 9);
    }

    void waitsForEachMemberThatIsBusy_data() { forEveryExclusiveKind(); }
    void waitsForEachMemberThatIsBusy()
    {
        QFETCH(const LockKind, kind);
        auto& other = newClient();
        const Owner holder;
        std::ignore = take(multi(other, {"a", "c"}, kind), holder);
        auto waiter = multi(newClient(), {"a", "b", "c"}, kind).tryLock(Owner(), patience);
        for (const auto* name : {"a", "c"}) {
            letPass(50ms);
            QVERIFY(!waiter.isReady());
            VERIFY_OK(await(other.lock(name, kind).unlock(holder)));
        }
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void onlyRedissonHoldsSomeWhileItWaits()
    {
        std::ignore = take(newClient().lock("c"), Owner());
        auto& client = newClient();
        const QSignalSpy rollbacks(&client, &LockClient::rolledBack);
        std::stop_source stop;
        auto waiter = multi(client, {"a", "b", "c"}).lock(Owner(), stop.get_token());
        WAIT_UNTIL(listeners(keys::channel("c")) == 1);
        const bool isRedisson = profile() == Profile::Redisson;
        QCOMPARE(exists("a"), isRedisson);
        stop.request_stop();
        QCOMPARE(codeOf(await(std::move(waiter))), ErrorCode::Cancelled);
        QCOMPARE(server().call("DBSIZE").integer, 1);
        QCOMPARE(rollbacks.count(), isRedisson ? 1 : 0);
    }

    void aLaterRoundKeepsTheLease()
    {
        std::ignore = take(newClient().lock("b"), Owner(), 2300ms);
        auto& client = newClient();
        const QSignalSpy rollbacks(&client, &LockClient::rolledBack);
        VERIFY_OK(await(multi(client, {"a", "b"}).lock(Owner(), 1s)));
        QCOMPARE(rollbacks.count(), profile() == Profile::Redisson ? 1 : 0);
        QVERIFY(ttlOf("a") > 0 && ttlOf("a") <= 1000);
    }

    void releasesItsMembersInTurnOnlyAsRedisson()
    {
        auto& client = newClient();
        const auto lock = multi(client, {"a", "b", "c"});
        const Owner me;
        std::ignore = take(lock, me);
        auto unlocking = lock.unlock(me);
        QCOMPARE(client.backlog(), profile() == Profile::Redisson ? 1 : 3);
        VERIFY_OK(await(std::move(unlocking)));
        QCOMPARE(server().call("EXISTS", "a", "b", "c").integer, 0);
    }

    void aCrowdStartsItsNextRoundInGroups()
    {
        if (profile() == Profile::Native)
            return;
        constexpr int crowd = 600;
        std::ignore = take(newClient().lock("a"), Owner());
        auto& client = newClient();
        int tries = 0;
        qsizetype mostUnderWay = 0;
        const QObject tap;
        connect(&client.redis().link(), &redis::Link::commandSent, &tap, [&](const redis::Command& command) {
            // In each round a waiter tries before it listens, and once after.
            if (command.name() == "EVALSHA" && ++tries > 3 * crowd)
                mostUnderWay = std::max(mostUnderWay, client.backlog());
        });
        client.redis().link().setDelay(50ms);

        const auto lock = multi(client, {"a", "b"});
        std::stop_source stop;
        std::vector<Task<Result<Lease>>> waiters;
        std::generate_n(std::back_inserter(waiters), crowd, [&] { return lock.lock(Owner(), stop.get_token()); });
        WAIT_UNTIL(tries >= 4 * crowd);
        QVERIFY2(mostUnderWay < crowd * 2 / 3, QByteArray::number(mostUnderWay).constData());
        stop.request_stop();
        for (auto& waiter : waiters)
            QCOMPARE(codeOf(await(std::move(waiter))), ErrorCode::Cancelled);
    }

    void aWaitOutlastsAnOutageLongerThanARound()
    {
        std::ignore = take(newClient().lock("b", LockKind::Write), Owner());
        auto waiter = multi(newClient(), {"a", "b"}, LockKind::Write).lock(Owner());
        WAIT_UNTIL(listeners(keys::readWriteChannel("b")) == 1);
        server().sandbox().stop();
        letPass(3200ms);
        server().restart();
        VERIFY_OK(await(std::move(waiter)));
    }

    void overlappingSetsExcludeEachOther()
    {
        const std::vector<Lockable> locks{multi(newClient(), {"a", "m"}), multi(newClient(), {"b", "m", "z"}),
                                          multi(newClient(), {"m", "z"}), newClient().lock("m")};
        QCOMPARE(countTogether(locks, 3, 15), 180);
    }

    void oppositeOrdersNeverStallNatively()
    {
        if (profile() == Profile::Redisson)
            return;
        auto& client = newClient();
        const QSignalSpy rollbacks(&client, &LockClient::rolledBack);
        for (const auto kind : {LockKind::Reentrant, LockKind::Fair})
            QCOMPARE(countTogether({multi(client, {"a", "b"}, kind), multi(newClient(), {"b", "a"}, kind)}, 3, 10), 60);
        QCOMPARE(rollbacks.count(), 0);
    }

    void spansServersAndKinds()
    {
        std::array<TestServer, 2> others;
        const auto everywhere = [&] {
            std::vector members{newClient().lock("a", LockKind::Fair)};
            for (const auto& other : others) {
                auto there = options();
                there.server = other.server();
                members.push_back(newClient(there).lock("a", members.size() == 1 ? LockKind::Write : LockKind::Fenced));
            }
            return MultiLock::of(members).value();
        };
        const auto mine = everywhere();
        const auto theirs = everywhere();
        const Owner me;
        QCOMPARE(take(mine, me).token(), 1);
        QCOMPARE(tryOnce(theirs, Owner()), "busy");
        QCOMPARE(describe(await(theirs.tryLock(Owner(), 50ms))), "busy");
        VERIFY_OK(await(mine.unlock(me)));
        QCOMPARE(countTogether({mine, theirs}, 2, 10), 40);
    }

    void reentersAMemberThatIsHeld()
    {
        auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a"), me, 1h);
        const auto lock = multi(client, {"a", "b"});
        std::ignore = take(lock, me, 1min);
        VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(await(client.lock("a").holdCount(me)).value(), 1);
        QVERIFY(ttlOf("a") > 3'000'000 && !exists("b"));
    }

    void losingOneMemberLosesTheWholeAndFreesTheRest()
    {
        const auto lock = multi(newClient(shortWatchdog), {"a", "b", "c"});
        const Owner me;
        const auto lost = take(lock, me).lostToken();
        server().call("DEL", "a");
        WAIT_UNTIL(lost.stop_requested());
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::NotOwner);
        QCOMPARE(server().call("DBSIZE").integer, 0);
    }
};

LOCKSCOPE_TEST(TestMultiLock)

} // namespace lockscope::testing

#include "TestMultiLock.moc"
