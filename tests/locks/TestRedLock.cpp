#include "locks/LockTest.h"

#include <csignal>

namespace lockscope::testing {

class TestRedLock : public LockTest {
    Q_OBJECT

    std::array<TestServer, 3> m_nodes;

    std::vector<Lock> members(Milliseconds watchdog = longLease)
    {
        std::vector<Lock> locks;
        for (const auto& node : m_nodes) {
            auto there = options(watchdog);
            there.server = node.server();
            locks.push_back(newClient(there).lock("a"));
        }
        return locks;
    }

    RedLock red(Milliseconds watchdog = longLease) { return RedLock::of(members(watchdog)).value(); }

    qint64 nodesHolding()
    {
        return std::ranges::count_if(m_nodes, [](TestServer& node) { return node.call("EXISTS", "a").integer == 1; });
    }

private Q_SLOTS:
    void init()
    {
        for (auto& node : m_nodes)
            node.restart();
    }

    void takesAndReleasesEveryNode()
    {
        const auto lock = red();
        const Owner me;
        const auto lease = take(lock, me, 100s);
        QVERIFY(lease.validUntil() < now() + 99s && lease.validUntil() > now() + 80s);
        QCOMPARE(await(lock.isHeld(me)).value(), true);
        std::ignore = take(lock, me);
        VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(tryOnce(red(), Owner()), "busy");
        VERIFY_OK(await(lock.unlock(me)));
        QTRY_COMPARE(nodesHolding(), 0);
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::NotOwner);
    }

    void aMinorityInOtherHandsDoesNotMatter()
    {
        const auto first = red();
        const auto second = red();
        for (const auto& stray : members()) {
            std::ignore = take(stray, Owner());
            QCOMPARE(countTogether({first}, 1, 1, {.wait = 500ms, .lease = 5s}), 1);
            QCOMPARE(countTogether({first, second}, 1, 2), 4);
            QCOMPARE(await(stray.forceUnlock()).value(), true);
            QCOMPARE(countTogether({first, second}, 1, 2), 4);
        }
    }

    void aMajorityInOtherHandsDoes()
    {
        const auto strays = members();
        std::ignore = take(strays[0], Owner());
        std::ignore = take(strays[2], Owner());
        QCOMPARE(tryOnce(red(), Owner()), "busy");
        QCOMPARE(describe(await(red().tryLock(Owner(), 100ms))), "busy");
        QTRY_COMPARE(nodesHolding(), 2);
    }

    void needsOnlyAMajorityOfServers()
    {
        m_nodes[0].sandbox().stop();
        QCOMPARE(countTogether({red(), red()}, 2, 5), 20);
        m_nodes[1].sandbox().stop();
        QCOMPARE(codeOf(await(red().lock(Owner()))), ErrorCode::Unreachable);
        QTRY_COMPARE(m_nodes[2].call("EXISTS", "a").integer, 0);
    }

    void aServerThatHangsHoldsNobodyUp()
    {
        const auto lock = red();
        QCOMPARE(countTogether({lock}, 1, 1), 1);
        const auto process = static_cast<pid_t>(m_nodes[0].sandbox().processId());
        ::kill(process, SIGSTOP);
        const int count = countTogether({lock}, 1, 3, {.wait = 0ms, .lease = 5s});
        ::kill(process, SIGCONT);
        QCOMPARE(count, 3);
        QTRY_COMPARE(nodesHolding(), 0);
    }

    void isLostWithItsMajority()
    {
        const auto lease = take(red(shortWatchdog), Owner());
        m_nodes[0].call("DEL", "a");
        letPass(shortWatchdog);
        QVERIFY(!lease.isLost() && lease.validUntil() > now());
        m_nodes[1].call("DEL", "a");
        WAIT_UNTIL(lease.isLost());
    }

    void aLeaseShorterThanTheDriftIsNeverGranted()
    {
        QCOMPARE(codeOf(await(red().lock(Owner(), 2ms))), ErrorCode::LeaseLost);
    }

    void losesNoUpdate()
    {
        QCOMPARE(countTogether({red(), red(), red()}, 4, 10), 120);
        QCOMPARE(countTogether({red(), red()}, 5, 5, {.wait = patience, .lease = 2s}), 50);
    }

    void membersMayShareServers()
    {
        std::vector<Lock> seven;
        auto there = options();
        for (int index = 0; index < 7; ++index) {
            there.server = m_nodes[index < 4 ? 0 : 1].server();
            seven.push_back(newClient(there).lock(QByteArray::number(index)));
        }
        for (const Milliseconds lease : {2000ms, 60'000ms})
            QCOMPARE(countTogether({RedLock::of(seven).value()}, 10, 5, {.lease = lease}), 50);
    }
};

LOCKSCOPE_TEST(TestRedLock)

} // namespace lockscope::testing

#include "TestRedLock.moc"
