#include "locks/NativeLockTest.h"

namespace lockscope::testing {

/// A waiter has seen a long TTL, and the lock then passes to a short lease whose holder dies.
class TestShortenedTtl : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void aWriterFollowsTheShortReaderThatALongOneLeaves_data()
    {
        QTest::addColumn<LockKind>("longKind");
        QTest::newRow("another reader leaves") << LockKind::Read;
        QTest::newRow("a writer downgrades") << LockKind::Write;
    }
    void aWriterFollowsTheShortReaderThatALongOneLeaves()
    {
        QFETCH(const LockKind, longKind);
        auto& client = newClient();
        const Owner leaves;
        std::ignore = take(client.lock("a", longKind), leaves);
        auto writer = newClient().lock("a", LockKind::Write).lock(Owner());
        WAIT_UNTIL(listeners(keys::readWriteChannel("a")) == 1);
        awaitWaiting();

        std::ignore = take(client.lock("a", LockKind::Read), longKind == LockKind::Write ? leaves : Owner(), 900ms);
        VERIFY_OK(await(client.lock("a", longKind).unlock(leaves)));
        await(client.close());
        WAIT_UNTIL(writer.isReady());
        VERIFY_OK(await(std::move(writer)));
    }

    void aFairWaiterFollowsAHeadWithAShortLease()
    {
        const auto held = newClient().lock("a", LockKind::Fair);
        const Owner holder;
        std::ignore = take(held, holder);
        auto& dying = newClient();
        auto head = dying.lock("a", LockKind::Fair).lock(Owner(), 900ms);
        WAIT_UNTIL(server().call("LLEN", keys::fairQueue("a")).integer == 1);
        auto behind = newClient().lock("a", LockKind::Fair).lock(Owner());
        WAIT_UNTIL(server().call("LLEN", keys::fairQueue("a")).integer == 2);
        awaitWaiting();

        VERIFY_OK(await(held.unlock(holder)));
        VERIFY_OK(await(std::move(head)));
        await(dying.close());
        WAIT_UNTIL(behind.isReady());
        VERIFY_OK(await(std::move(behind)));
    }
};

LOCKSCOPE_TEST(TestShortenedTtl)

} // namespace lockscope::testing

#include "TestShortenedTtl.moc"
