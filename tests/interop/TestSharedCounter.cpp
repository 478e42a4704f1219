#include "interop/MixedCompany.h"

using namespace lockscope;
using namespace lockscope::testing;

namespace {

/// Each side gets at least one turn in this many. Only the native profile shares a lock out; the other races for it.
qint64 leastShareOf(Profile profile)
{
    // Sanitizers slow down our side alone.
    constexpr qint64 shared = IS_SANITIZED == 1 ? 100 : 10;
    return profile == Profile::Native ? shared : 200;
}

struct Tally {
    bool isOver = false;
    qint64 rounds = 0;
    QString failure;
};

/// Reads and writes in two steps, as the Java side does, so that any overlap loses an update.
Task<> raiseCounter(Lockable lock, redis::Client* connection, Tally* tally)
{
    const Owner owner;
    while (!tally->isOver && tally->failure.isEmpty()) {
        const auto attempt = co_await lock.tryLock(owner, 60s);
        if (!attempt || !*attempt) {
            tally->failure = "Not acquired. " + errorOf(attempt);
            co_return;
        }
        const auto read = co_await connection->send(redis::Command("GET", "counter"));
        const auto written =
            co_await connection->send(redis::Command("SET", "counter", read.value().bytes.toInt() + 1));
        ++tally->rounds;
        const auto released = co_await lock.unlock(owner);
        tally->failure += errorOf(written) + errorOf(released);
    }
}

} // namespace

class TestSharedCounter : public MixedCompany {
    Q_OBJECT

private Q_SLOTS:
    void nothingIsLostAndNeitherSideStarves_data() { addRows(exclusiveKinds()); }
    void nothingIsLostAndNeitherSideStarves()
    {
        QFETCH(const Profile, profile);
        const auto leastShare = leastShareOf(profile);
        constexpr int threads = 4;
        const auto counter = [this] { return call("GET", "counter").bytes.toLongLong(); };
        call("SET", "counter", 0);
        QCOMPARE(java().ask("contend " + QByteArray::number(threads) + ' ' + lockOfRow("a", "b")), "ok");
        QTRY_VERIFY_WITH_TIMEOUT(counter() >= 20, 30'000);

        Tally tally;
        Scheduler scheduler;
        Scope contenders(scheduler);
        const auto headStart = counter();
        for (int i = 0; i < threads; ++i)
            contenders.spawn(raiseCounter(ours(lockOfRow("a", "c")), &client().redis(), &tally));

        // One side may have a streak, so an uneven sample goes on for a while before it counts.
        qint64 together = 0;
        qint64 fewer = 0;
        for (const auto end = now() + 20s; (together < 200 || fewer * leastShare < together) && now() < end;) {
            letPass(1s);
            together = counter() - headStart;
            fewer = std::min(tally.rounds, together - tally.rounds);
        }
        qInfo("C++ got %lld of %lld", tally.rounds, together);

        tally.isOver = true;
        const auto javaRounds = java().ask("stop");
        contenders.join();
        QCOMPARE(tally.failure, QString());
        QCOMPARE(javaRounds, QByteArray::number(counter() - tally.rounds));
        QVERIFY(fewer > 0 && fewer * leastShare >= together);
    }
};

LOCKSCOPE_TEST(TestSharedCounter)
#include "TestSharedCounter.moc"
