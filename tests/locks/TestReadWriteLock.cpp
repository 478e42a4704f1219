#include "locks/LockTest.h"

namespace lockscope::testing {

class TestReadWriteLock : public LockTest {
    Q_OBJECT

    struct Party {
        Lock read;
        Lock write;
        Owner owner;
    };

    Party newParty(Milliseconds watchdog = longLease)
    {
        const auto& client = newClient(watchdog);
        return {client.lock("{a}:b", LockKind::Read), client.lock("{a}:b", LockKind::Write), {}};
    }

    qint64 ttl() { return ttlOf("{a}:b"); }

private Q_SLOTS:
    void readersShareAndKeepWritersOut()
    {
        const std::array readers{newParty(), newParty()};
        const auto writer = newParty();
        for (const auto& reader : readers)
            QCOMPARE(tryOnce(reader.read, reader.owner), "granted");
        for (const auto& reader : readers) {
            QCOMPARE(tryOnce(writer.write, writer.owner), "busy");
            VERIFY_OK(await(reader.read.unlock(reader.owner)));
        }
        QCOMPARE(tryOnce(writer.write, writer.owner), "granted");
    }

    void aWriterMayAlsoRead()
    {
        const auto [read, write, me] = newParty();
        std::ignore = take(write, me);
        QCOMPARE(tryOnce(read, Owner()), "busy");
        QCOMPARE(await(read.isLocked()).value(), false);
        QCOMPARE(tryOnce(write, me), "granted");
        QCOMPARE(tryOnce(read, me), "granted");
        QCOMPARE(await(read.isLocked()).value(), true);
        VERIFY_OK(await(read.unlock(me)));
        QCOMPARE(await(write.holdCount(me)).value(), 2);
        QCOMPARE(await(read.isLocked()).value(), false);
    }

    void aDowngradeLetsReadersInAndCannotBeUndone()
    {
        const auto [read, write, me] = newParty();
        const auto other = newParty();
        std::ignore = take(write, me);
        std::ignore = take(read, me);
        auto joining = other.read.tryLock(other.owner, patience);
        WAIT_UNTIL(listeners(keys::readWriteChannel("{a}:b")) == 1);
        VERIFY_OK(await(write.unlock(me)));
        QCOMPARE(describe(await(std::move(joining))), "granted");
        VERIFY_OK(await(other.read.unlock(other.owner)));

        QCOMPARE(tryOnce(write, me), "busy");
        VERIFY_OK(await(read.unlock(me)));
        QCOMPARE(tryOnce(write, me), "granted");
    }

    void waitingReadersGetInTogether_data()
    {
        QTest::addColumn<bool>("unlocks");
        QTest::newRow("on release") << true;
        QTest::newRow("on expiry") << false;
    }
    void waitingReadersGetInTogether()
    {
        QFETCH(const bool, unlocks);
        const auto writer = newParty();
        std::ignore = take(writer.write, writer.owner, unlocks ? longLease : 400ms);
        const auto read = newParty().read;
        std::vector<Task<Attempt>> readers;
        std::generate_n(std::back_inserter(readers), 20, [&] { return read.tryLock(Owner(), patience); });
        awaitWaiting();
        if (unlocks)
            VERIFY_OK(await(writer.write.unlock(writer.owner)));
        for (auto& reader : readers)
            QCOMPARE(describe(await(std::move(reader))), "granted");
        QCOMPARE(server().call("HLEN", "{a}:b").integer, 21);
    }

    void eachReaderHasItsOwnLease()
    {
        const auto brief = newParty();
        const auto lasting = newParty();
        std::ignore = take(lasting.read, lasting.owner, 1h);
        const auto briefLease = take(brief.read, brief.owner, 200ms);
        auto writer = newParty().write.tryLock(Owner(), patience);
        WAIT_UNTIL(briefLease.isLost());
        letPass(50ms);
        QVERIFY(!writer.isReady());
        VERIFY_OK(await(lasting.read.unlock(lasting.owner)));
        QCOMPARE(describe(await(std::move(writer))), "granted");
    }

    void theLeaseFallsBackToTheEntryThatIsLeft()
    {
        const auto [read, write, me] = newParty();
        const auto lease = take(read, me, 1min);
        std::ignore = take(read, me, 1h);
        QVERIFY(ttl() > 60'000 && lease.validUntil() > now() + 1min);
        VERIFY_OK(await(read.unlock(me)));
        QVERIFY(lease.validUntil() <= now() + 1min);
    }

    void nothingShortensAWritersLease()
    {
        const auto [read, write, me] = newParty();
        std::ignore = take(write, me, 1h);
        std::ignore = take(write, me, 1s);
        std::ignore = take(read, me, 1min);
        std::ignore = take(read, me, 1min);
        VERIFY_OK(await(read.unlock(me)));
        QVERIFY(ttl() > 3'000'000);
    }

    void onlyTheHeldSideIsForced_data() { forKinds({LockKind::Read, LockKind::Write}); }
    void onlyTheHeldSideIsForced()
    {
        QFETCH(const LockKind, kind);
        const auto [read, write, me] = newParty();
        const auto& held = kind == LockKind::Read ? read : write;
        std::ignore = take(held, me);
        QCOMPARE(await((kind == LockKind::Read ? write : read).forceUnlock()).value(), false);
        QCOMPARE(await(held.forceUnlock()).value(), true);
        QCOMPARE(server().call("DBSIZE").integer, 0);
        QCOMPARE(await(held.forceUnlock()).value(), false);
    }

    void renewalGoesOnAfterADowngrade()
    {
        const auto [read, write, me] = newParty(shortWatchdog);
        std::ignore = take(write, me);
        std::ignore = take(read, me);
        letPass(shortWatchdog);
        VERIFY_OK(await(write.unlock(me)));
        letPass(shortWatchdog);
        VERIFY_OK(await(read.unlock(me)));
    }

    void everyReaderOfAClientIsRenewed()
    {
        const auto read = newParty(shortWatchdog).read;
        const std::array<Owner, 10> readers;
        for (const auto reader : readers)
            std::ignore = take(read, reader);
        letPass(shortWatchdog + 200ms);
        for (const auto reader : readers)
            VERIFY_OK(await(read.unlock(reader)));
        QCOMPARE(server().call("DBSIZE").integer, 0);
    }

    void deadReadersAreNotKeptAlive()
    {
        const auto alive = newParty(shortWatchdog);
        std::ignore = take(alive.read, alive.owner);
        for (int dead = 0; dead < 20; ++dead) {
            const LockClient client(options(shortWatchdog));
            const Owner reader;
            for (int hold = 0; hold < 3; ++hold)
                std::ignore = take(client.lock("{a}:b", LockKind::Read), reader);
        }
        letPass(shortWatchdog + 200ms);
        VERIFY_OK(await(alive.read.unlock(alive.owner)));
        QCOMPARE(tryOnce(alive.write, Owner()), "granted");
    }

    void readersAndWritersAllFinish()
    {
        int reads = 0;
        std::vector<Task<Result<>>> readers;
        std::generate_n(std::back_inserter(readers), 10, [&] { return countUnder(newParty().read, &reads, 10); });
        QCOMPARE(countTogether({newParty().write, newParty().write}, 3, 10), 60);
        for (auto& reader : readers)
            VERIFY_OK(await(std::move(reader)));
        QCOMPARE(server().call("DBSIZE").integer, 0);
    }

    void writersLetTheirOwnClientsReadersIn()
    {
        const auto party = newParty();
        std::stop_source stop;
        int writes = 0;
        std::vector<Task<Result<>>> writers;
        std::generate_n(std::back_inserter(writers), 3,
                        [&] { return countUnder(party.write, &writes, 1'000'000, {.stop = stop.get_token()}); });
        const int reads = countTogether({party.read}, 1, 10, {.wait = patience});
        stop.request_stop();
        for (auto& writer : writers)
            std::ignore = await(std::move(writer));
        QCOMPARE(reads, 10);
    }

    void neitherSideGetsInOnTopOfAPlainLock()
    {
        std::ignore = take(newClient().lock("{a}:b"), Owner());
        const auto [read, write, me] = newParty();
        QCOMPARE(tryOnce(read, me), "busy");
        QCOMPARE(tryOnce(write, me), "busy");
    }
};

LOCKSCOPE_TEST(TestReadWriteLock)

} // namespace lockscope::testing

#include "TestReadWriteLock.moc"
