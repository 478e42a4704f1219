#include "locks/LockTest.h"

namespace lockscope::testing {

void LockTest::initTestCase_data()
{
    QTest::addColumn<Profile>("chosenProfile");
    for (const auto& [value, name] : profileNames)
        QTest::newRow(name) << value;
}

void LockTest::cleanup()
{
    m_clients.clear();
    m_server.restart();
}

Profile LockTest::profile()
{
    QFETCH_GLOBAL(const Profile, chosenProfile);
    return chosenProfile;
}

LockOptions LockTest::options(Milliseconds watchdog)
{
    return {.server = m_server.server(),
            .profile = profile(),
            .watchdog = watchdog,
            .timeouts = {.connect = patience, .reply = patience}};
}

LockClient& LockTest::newClient(const LockOptions& options)
{
    return m_clients.emplace_back(options);
}

qint64 LockTest::listeners(const QByteArray& channel)
{
    return m_server.call("PUBSUB", "NUMSUB", channel)[1].integer;
}

void LockTest::awaitWaiting(const LockClient& client)
{
    const auto awaitReplies = [&] {
        do {
            VERIFY_OK(await(client.redis().sendFor("a", redis::Command("PING"))));
        } while (client.backlog() > 0);
    };
    awaitReplies();
    // A connection confirms its subscriptions in order.
    const auto last = client.redis().subscribe({.name = "last:{a}"});
    QVERIFY(QSignalSpy(last.get(), &redis::Subscription::confirmed).wait(15'000));
    awaitReplies();
}

void LockTest::forKinds(std::initializer_list<LockKind> kinds)
{
    QTest::addColumn<LockKind>("kind");
    for (const auto kind : kinds)
        QTest::newRow(qPrintable(nameOf(kind, lockKindNames))) << kind;
}

void LockTest::forEveryKind()
{
    using enum LockKind;
    forKinds({Reentrant, Spin, Fair, Fenced, Read, Write});
}

void LockTest::forEveryExclusiveKind()
{
    using enum LockKind;
    forKinds({Reentrant, Spin, Fair, Fenced, Write});
}

QString LockTest::describe(const Attempt& attempt)
{
    if (!attempt)
        return attempt.error().message;
    return *attempt ? "granted" : "busy";
}

QString LockTest::tryOnce(const Lockable& lock, Owner owner)
{
    return describe(await(lock.tryLock(owner, 0ms)));
}

Lease LockTest::take(const Lockable& lock, Owner owner, std::optional<Milliseconds> lease)
{
    const auto attempt = await(lock.tryLock(owner, patience, lease));
    if (!attempt || !*attempt)
        qFatal("The lock was not granted: %s", qPrintable(describe(attempt)));
    return **attempt;
}

Task<Result<>> LockTest::countUnder(Lockable lock, int* counter, int rounds, Terms terms)
{
    const Owner owner;
    for (int round = 0; round < rounds; ++round) {
        const auto attempt = co_await lock.acquire(owner, terms);
        if (!attempt || !*attempt)
            co_return fail(ErrorCode::Refused, describe(attempt));
        const int seen = *counter;
        co_await sleepFor(m_scheduler, 200us);
        *counter = seen + 1;
        if (auto unlocked = co_await lock.unlock(owner); !unlocked)
            co_return unlocked;
    }
    co_return Result<>();
}

int LockTest::countTogether(const std::vector<Lockable>& locks, int threads, int rounds, const Terms& terms)
{
    int counter = 0;
    std::vector<Task<Result<>>> contenders;
    for (const auto& lock : locks) {
        for (int thread = 0; thread < threads; ++thread)
            contenders.push_back(countUnder(lock, &counter, rounds, terms));
    }
    for (auto& contender : contenders) {
        if (const auto result = await(std::move(contender)); !result)
            qWarning("%s", qPrintable(result.error().message));
    }
    return counter;
}

} // namespace lockscope::testing
