#include "locks/LockTest.h"

namespace lockscope::testing {

/// Each counter starts at a value of its own, so a token shows which member drew it.
class TestMultiLockTokens : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void theTokenIsThatOfTheFirstFencedMemberAsGiven_data()
    {
        QTest::addColumn<QByteArrayList>("fenced");
        QTest::addColumn<LockKind>("otherKind");
        QTest::newRow("in one script") << QByteArrayList{"b", "c", "a"} << LockKind::Reentrant;
        QTest::newRow("one by one") << QByteArrayList{"b", "c", "a"} << LockKind::Fair;
        QTest::newRow("in the order of their names") << QByteArrayList{"a", "b", "c"} << LockKind::Reentrant;
    }
    void theTokenIsThatOfTheFirstFencedMemberAsGiven()
    {
        QFETCH(const QByteArrayList, fenced);
        QFETCH(const LockKind, otherKind);
        const auto& client = newClient();
        std::vector members{client.lock("other", otherKind)};
        for (qint64 start = 100; const auto& name : fenced) {
            server().call("SET", keys::fencingToken(name), std::exchange(start, start + 100));
            members.push_back(client.lock(name, LockKind::Fenced));
        }

        const auto all = MultiLock::of(members).value();
        const Owner me;
        QCOMPARE(take(all, me).token().value(), 101);
        QCOMPARE(take(all, me).token().value(), 102);
    }
};

LOCKSCOPE_TEST(TestMultiLockTokens)

} // namespace lockscope::testing

#include "TestMultiLockTokens.moc"
