#include "locks/LockTest.h"

#include <csignal>

namespace lockscope::testing {

/// Lost replies, silent servers and missing rights.
class TestFaults : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void aStoppedServerIsAnErrorNotBusy_data() { forEveryKind(); }
    void aStoppedServerIsAnErrorNotBusy()
    {
        QFETCH(const LockKind, kind);
        std::ignore = take(newClient().lock("a", rivalOf(kind)), Owner());
        auto impatient = options();
        impatient.outageLimit = 100ms;
        const auto lock = newClient(impatient).lock("a", kind);
        auto waiter = lock.lock(Owner());
        awaitWaiting();
        server().sandbox().stop();
        QVERIFY(!await(std::move(waiter)));
        QCOMPARE(codeOf(await(lock.tryLock(Owner(), 1s))), ErrorCode::Unreachable);
    }

    void aWaiterOutlastsARestart_data() { forEveryKind(); }
    void aWaiterOutlastsARestart()
    {
        QFETCH(const LockKind, kind);
        std::ignore = take(newClient().lock("a", rivalOf(kind)), Owner());
        auto waiter = newClient().lock("a", kind).lock(Owner());
        awaitWaiting();
        server().sandbox().stop();
        letPass(100ms);
        server().restart();
        VERIFY_OK(await(std::move(waiter)));
    }

    void aGrantThatWasNotHeardIsGivenBack_data() { forEveryKind(); }
    void aGrantThatWasNotHeardIsGivenBack()
    {
        QFETCH(const LockKind, kind);
        auto& client = warmClient(kind);
        loseNextReply(client);
        QCOMPARE(codeOf(await(client.lock("a", kind).lock(Owner()))), ErrorCode::OutcomeUnknown);
        QVERIFY(exists("a"));
        QVERIFY(!client.leaseRange());
        client.redis().link().restore();
        WAIT_UNTIL(!exists("a"));
    }

    void aReentryThatWasNotHeardIsNotCounted_data() { forEveryKind(); }
    void aReentryThatWasNotHeardIsNotCounted()
    {
        QFETCH(const LockKind, kind);
        auto& client = warmClient(kind);
        const auto lock = client.lock("a", kind);
        const Owner me;
        std::ignore = take(lock, me);
        loseNextReply(client);
        QCOMPARE(codeOf(await(lock.lock(me))), ErrorCode::OutcomeUnknown);
        client.redis().link().restore();
        std::ignore = take(lock, me);
        QCOMPARE(await(lock.holdCount(me)).value(), 2);

        loseNextReply(client);
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::OutcomeUnknown);
        client.redis().link().restore();
        QCOMPARE(await(lock.holdCount(me)).value(), 1);
        VERIFY_OK(await(lock.unlock(me)));
        QVERIFY(!exists("a"));
    }

    void aLongReentryThatWasNotHeardEndsWithItsHold()
    {
        auto& client = warmClient(LockKind::Reentrant);
        const Owner me;
        std::ignore = take(client.lock("a"), me, 1s);
        loseNextReply(client);
        QCOMPARE(codeOf(await(client.lock("a").lock(me, 1h))), ErrorCode::OutcomeUnknown);
        client.redis().link().restore();
        WAIT_UNTIL(!exists("a"));
    }

    void aShortReentryLeavesTheLongerLease()
    {
        auto& client = warmClient(LockKind::Reentrant);
        const Owner me;
        const auto outer = take(client.lock("a"), me, 1h);
        std::ignore = take(client.lock("a"), me, 1min);
        QVERIFY(outer.validUntil() > now() + 55min);
        QVERIFY(server().call("PTTL", "a").integer > 3'300'000);
    }

    void aWritersFailedReadSparesItsNext()
    {
        auto& client = warmClient(LockKind::Read);
        const auto read = client.lock("a", LockKind::Read);
        const auto write = client.lock("a", LockKind::Write);
        const Owner me;
        std::ignore = take(write, me);
        loseNextReply(client);
        QCOMPARE(codeOf(await(read.lock(me))), ErrorCode::OutcomeUnknown);
        letPass(100ms);
        client.redis().link().restore();
        std::ignore = take(read, me);
        letPass(600ms);
        VERIFY_OK(await(write.unlock(me)));
        QCOMPARE(tryOnce(write, Owner()), "busy");
    }

    void aRepeatedReleaseSparesTheNextHold_data() { forEveryKind(); }
    void aRepeatedReleaseSparesTheNextHold()
    {
        QFETCH(const LockKind, kind);
        auto& client = warmClient(kind);
        const auto lock = client.lock("a", kind);
        const Owner me;
        std::ignore = take(lock, me);
        loseNextReply(client);
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::OutcomeUnknown);
        letPass(5ms);
        client.redis().link().restore();
        std::ignore = take(lock, me);
        letPass(150ms);
        QCOMPARE(await(lock.holdCount(me)).value(), 1);
    }

    void aReleaseThatCouldNotBeSentIsFinishedLater()
    {
        auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a"), me);
        client.redis().link().cut();
        QCOMPARE(codeOf(await(client.lock("a").unlock(me))), ErrorCode::Unreachable);
        client.redis().link().restore();
        WAIT_UNTIL(!exists("a"));
    }

    void aGrantThatCrossesAStopIsGivenBack_data() { forEveryKind(); }
    void aGrantThatCrossesAStopIsGivenBack()
    {
        QFETCH(const LockKind, kind);
        auto& client = warmClient(kind);
        client.redis().link().setDelay(40ms);
        std::stop_source stop;
        auto acquiring = client.lock("a", kind).lock(Owner(), stop.get_token());
        stop.request_stop();
        QCOMPARE(codeOf(await(std::move(acquiring))), ErrorCode::Cancelled);
        QVERIFY(!client.leaseRange());
        await(client.close());
        QVERIFY(!exists("a"));
    }

    void aTryOnAFrozenServerLeavesNoLock()
    {
        auto impatient = options();
        impatient.timeouts.reply = 700ms;
        auto& client = newClient(impatient);
        const auto lock = client.lock("a", LockKind::Fenced);
        std::ignore = take(client.lock("warm", LockKind::Fenced), Owner());

        const auto process = static_cast<pid_t>(server().sandbox().processId());
        ::kill(process, SIGSTOP);
        const auto attempt = await(lock.tryLock(Owner(), 50ms));
        ::kill(process, SIGCONT);
        QCOMPARE(codeOf(attempt), ErrorCode::OutcomeUnknown);
        QCOMPARE(describe(await(newClient().lock("a").tryLock(Owner(), patience))), "granted");
    }

    void aWaiterMakesUpForALostSubscription()
    {
        std::ignore = take(newClient().lock("a"), Owner());
        auto waiter = newClient().lock("a").tryLock(Owner(), patience);
        WAIT_UNTIL(listeners(keys::channel("a")) == 1);
        server().call("DEL", "a");
        server().call("CLIENT", "KILL", "TYPE", "pubsub");
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void survivesForgottenScripts()
    {
        const auto lock = warmClient(LockKind::Reentrant).lock("a");
        server().call("SCRIPT", "FLUSH");
        QCOMPARE(countTogether({lock}, 4, 5), 20);
    }

    void aForbiddenKeySpoilsNoOther()
    {
        auto& client = restrictedClient({"~ok:*", "allchannels", "+@all"});
        auto forbidden = client.lock("no").lock(Owner());
        auto allowed = client.lock("ok:1").lock(Owner());
        QCOMPARE(codeOf(await(std::move(forbidden))), ErrorCode::Denied);
        VERIFY_OK(await(std::move(allowed)));
    }

    void aWaiterThatMayNotListenIsTold()
    {
        std::ignore = take(newClient().lock("a"), Owner());
        auto& client = restrictedClient({"allkeys", "resetchannels", "+@all"});
        QCOMPARE(codeOf(await(client.lock("a").lock(Owner()))), ErrorCode::Denied);
        QVERIFY(!await(client.lock("a").forceUnlock()));
        QVERIFY(exists("a"));
    }

    void needsNoRightToCountListeners()
    {
        const auto rules = {"allkeys", "allchannels", "+@all", "-pubsub"};
        QCOMPARE(countTogether({restrictedClient(rules).lock("a"), restrictedClient(rules).lock("a")}, 2, 10), 40);
    }

private:
    /// Connected, and with its scripts on the server, so that its next reply is that of the next transition.
    LockClient& warmClient(LockKind kind)
    {
        auto& client = newClient();
        const auto lock = client.lock("warm", kind);
        const Owner me;
        std::ignore = take(lock, me);
        std::ignore = take(lock, me);
        std::ignore = await(lock.unlock(me));
        std::ignore = await(lock.unlock(me));
        return client;
    }

    static void loseNextReply(LockClient& client)
    {
        auto* link = &client.redis().link();
        connect(link, &redis::Link::bytesArrived, link, &redis::Link::cut, Qt::SingleShotConnection);
    }

    LockClient& restrictedClient(std::initializer_list<const char*> rules)
    {
        auto words = redis::Arguments::of("SETUSER", "app", "on", ">secret");
        for (const auto* rule : rules)
            words.add(rule);
        server().call("ACL", words);
        auto restricted = options();
        restricted.server.user = "app";
        restricted.server.password = "secret";
        return newClient(restricted);
    }
};

LOCKSCOPE_TEST(TestFaults)

} // namespace lockscope::testing

#include "TestFaults.moc"
