#include "locks/NativeLockTest.h"

namespace lockscope::testing {

/// A RedLock whose majority is a different one from call to call.
class TestRedLockQuorums : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        for (auto& node : m_nodes)
            node.restart();
    }

    void oneUnlockOfTwoEntriesKeepsAMajority_data()
    {
        QTest::addColumn<LockKind>("kind");
        QTest::addColumn<QString>("undone");
        QTest::newRow("unlock") << LockKind::Reentrant << "by unlock";
        QTest::newRow("unlock, fenced") << LockKind::Fenced << "by unlock";
        QTest::newRow("unlock, write") << LockKind::Write << "by unlock";
        QTest::newRow("the inner guard") << LockKind::Reentrant << "inner";
        QTest::newRow("the outer guard") << LockKind::Reentrant << "outer";
    }
    void oneUnlockOfTwoEntriesKeepsAMajority()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const QString, undone);
        const auto lock = red(kind);
        const Owner me;
        const auto outer = takeWhileSlow(2, lock, me);
        const auto inner = takeWhileSlow(0, lock, me);

        std::optional<Guard> guard;
        if (undone != "by unlock")
            guard.emplace(lock, me, undone == "inner" ? inner : outer);
        VERIFY_OK(await(guard ? guard->unlock() : lock.unlock(me)));
        awaitReplies();
        QCOMPARE(tryOnce(red(kind), Owner()), "busy");
        QVERIFY(!(undone == "outer" ? inner : outer).isLost());
        VERIFY_OK(await(lock.unlock(me)));
        WAIT_UNTIL(nodesHolding() == 0);
    }

    void tokensRiseWhateverTheQuorum_data()
    {
        QTest::addColumn<size_t>("ahead");
        for (size_t node = 0; node < m_nodes.size(); ++node)
            QTest::addRow("the counter of server %zu is ahead", node + 1) << node;
    }
    void tokensRiseWhateverTheQuorum()
    {
        QFETCH(const size_t, ahead);
        m_nodes[ahead].call("SET", keys::fencingToken("a"), 100);
        qint64 last = 0;
        for (const size_t slow : {2U, 0U, 1U, 2U}) {
            const auto lock = red(LockKind::Fenced);
            const Owner me;
            const auto token = takeWhileSlow(slow, lock, me).token().value();
            QVERIFY2(token > last, qPrintable(QString("%1 follows %2").arg(token).arg(last)));
            last = token;
            VERIFY_OK(await(lock.unlock(me)));
            WAIT_UNTIL(nodesHolding() == 0);
        }
    }

    void theTokenOfAReentryRisesToo()
    {
        m_nodes[0].call("SET", keys::fencingToken("a"), 100);
        const auto lock = red(LockKind::Fenced);
        const Owner me;
        const auto first = take(lock, me).token().value();
        awaitReplies();
        QVERIFY(takeWhileSlow(0, lock, me).token().value() > first);
    }

private:
    RedLock red(LockKind kind)
    {
        std::vector<Lock> members;
        m_latestClients.clear();
        for (const auto& node : m_nodes) {
            auto there = options();
            there.server = node.server();
            m_latestClients.push_back(&newClient(there));
            members.push_back(m_latestClients.back()->lock("a", kind));
        }
        return RedLock::of(members).value();
    }

    Lease takeWhileSlow(size_t slow, const RedLock& lock, Owner owner)
    {
        m_nodes[slow].call("CLIENT", "PAUSE", 60'000, "WRITE");
        auto lease = take(lock, owner);
        m_nodes[slow].call("CLIENT", "UNPAUSE");
        awaitReplies();
        return lease;
    }

    void awaitReplies()
    {
        WAIT_UNTIL(std::ranges::all_of(m_latestClients, [](const auto* client) { return client->backlog() == 0; }));
    }

    qint64 nodesHolding()
    {
        return std::ranges::count_if(m_nodes, [](TestServer& node) { return node.call("EXISTS", "a").integer == 1; });
    }

    std::array<TestServer, 3> m_nodes;
    std::vector<const LockClient*> m_latestClients;
};

LOCKSCOPE_TEST(TestRedLockQuorums)

} // namespace lockscope::testing

#include "TestRedLockQuorums.moc"
