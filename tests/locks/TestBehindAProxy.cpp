#include "locks/EveryKind.h"
#include "locks/LockTest.h"
#include "locks/ShardingProxy.h"

namespace lockscope::testing {

/// A proxy that shards behind one address, and routes a script by its first key.
class TestBehindAProxy : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_proxy.reset(); }

    void locksThatAreAskedForTogetherReachTheirOwnShards_data() { forBothProxies(); }
    void locksThatAreAskedForTogetherReachTheirOwnShards()
    {
        auto& client = proxiedClient(1500ms);
        const QSignalSpy renewals(&client, &LockClient::renewed);
        std::vector<Lock> locks;
        for (const auto* prefix : {"1:", "2:", "3:", "4:"})
            std::ranges::copy(lockOfEveryKind(client, prefix), std::back_inserter(locks));
        const auto isOnItsShard = [this](const Lock& lock) { return isStored(lock.name()); };
        const Owner me;

        VERIFY_OK(forAllAtOnce(locks, [&](const Lock& lock) { return lock.lock(me); }));
        QCOMPARE(namesWhere(locks, std::not_fn(isOnItsShard)), "");
        WAIT_UNTIL(renewals.size() >= std::ssize(locks));
        VERIFY_OK(forAllAtOnce(locks, [&](const Lock& lock) { return lock.unlock(me); }));
        QCOMPARE(namesWhere(locks, isOnItsShard), "");
        QCOMPARE(m_proxy.misplacedKeys().join(' '), "");
    }

    void aMultiLockExcludesTheHoldersOfItsMembers_data() { forBothProxies(); }
    void aMultiLockExcludesTheHoldersOfItsMembers()
    {
        const auto& client = proxiedClient();
        const auto& rival = proxiedClient();
        const std::vector members{client.lock("a"), client.lock("b", LockKind::Fenced), client.lock("c"),
                                  client.lock("d")};
        const auto all = MultiLock::of(members).value();
        const Owner me;

        std::ignore = take(all, me);
        for (const auto& member : members)
            QCOMPARE(tryOnce(rival.lock(member.name(), member.kind()), Owner()), "busy");
        VERIFY_OK(await(all.unlock(me)));

        for (const auto& member : members) {
            const auto single = rival.lock(member.name(), member.kind());
            const Owner holder;
            std::ignore = take(single, holder);
            QCOMPARE(tryOnce(all, me), "busy");
            VERIFY_OK(await(single.unlock(holder)));
        }
        QCOMPARE(m_proxy.misplacedKeys().join(' '), "");
    }

private:
    static void forBothProxies()
    {
        QTest::addColumn<bool>("forwardsInfo");
        QTest::newRow("it refuses INFO") << false;
        QTest::newRow("it forwards INFO") << true;
    }

    LockClient& proxiedClient(Milliseconds watchdog = longLease)
    {
        QFETCH(const bool, forwardsInfo);
        m_proxy.setForwardsInfo(forwardsInfo);
        auto settings = options(watchdog);
        settings.server = m_proxy.server();
        return newClient(settings);
    }

    bool isStored(const QByteArray& name) { return m_proxy.shardOf(name).call("EXISTS", name).integer == 1; }

    /// Starts every call in one turn, so that they could share a script. Yields an error if any has one.
    template <typename Call>
    static Result<> forAllAtOnce(const std::vector<Lock>& locks, const Call& call)
    {
        std::vector<std::invoke_result_t<Call, Lock>> calls;
        std::ranges::transform(locks, std::back_inserter(calls), call);
        Result<> all;
        for (auto& one : calls) {
            if (const auto result = await(std::move(one)); !result)
                all = fail(result.error());
        }
        return all;
    }

    ShardingProxy m_proxy;
};

LOCKSCOPE_TEST(TestBehindAProxy)

} // namespace lockscope::testing

#include "TestBehindAProxy.moc"
