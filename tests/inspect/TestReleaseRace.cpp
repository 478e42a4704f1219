#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/inspect/release/Release.h"
#include "lockscope/locks/LockClient.h"
#include "support/TestServer.h"

#include <QSet>
#include <QTemporaryDir>

namespace lockscope::testing {

/// An operator releases whoever was seen holding a lock that keeps changing hands. Each hold has an owner of its own,
/// whose unlock tells whether it was removed.
class TestReleaseRace : public QObject {
    Q_OBJECT

    struct Race {
        bool isOver = false;
        /// Those that got past the first sample, so that the script had to decide.
        int sent = 0;
        QSet<QByteArray> released;
        QSet<QByteArray> robbed;
        QString errors;
    };

    /// Holds last about as long as the way from a sample to the script, which leads through the audit log.
    Wait holdAWhile() { return sleepFor(m_scheduler, m_scheduler.drawBetween(0ms, 2 * m_readToScript)); }

    Task<> turnOver(const LockClient* client, Lock lock, Race* race)
    {
        while (!race->isOver) {
            const Owner owner;
            const auto lease = co_await lock.lock(owner, 1min);
            race->errors += errorOf(lease);
            co_await holdAWhile();
            const auto unlocked = co_await lock.unlock(owner);
            if (codeOf(unlocked) == ErrorCode::NotOwner)
                race->robbed << client->id() + ':' + QByteArray::number(owner.id());
            else
                race->errors += errorOf(unlocked);
        }
    }

    /// As other libraries do it.
    Task<> turnOverString(const LockClient* client, QByteArray name, Race* race)
    {
        constexpr auto unlock = "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0";
        while (!race->isOver) {
            const auto token = client->id() + ':' + QByteArray::number(Owner().id());
            const auto taken = co_await client->redis().send(redis::Command("SET", name, token, "NX", "PX", 1min));
            co_await holdAWhile();
            if (taken.value().isNil())
                continue;
            const auto unlocked = co_await client->redis().send(redis::Command("EVAL", unlock, 1, name, token));
            if (unlocked.value().integer == 0)
                race->robbed << token;
        }
    }

    Task<> releaseWhoeverHolds(redis::Client* client, QByteArray name, Race* race)
    {
        inspect::LockReader reader(*client);
        const auto seen = co_await reader.lookUp(name);
        race->errors += errorOf(seen);
        if (!seen || !seen->isHeld())
            co_return;
        const auto seenAt = now();
        inspect::ReleaseRequest request{
            .name = name, .owner = seen->holders.front().owner, .reason = "a race", .confirmsGuess = true};
        request.beforeSending = [&](const inspect::LockState&) {
            ++race->sent;
            m_readToScript = (7 * m_readToScript + (now() - seenAt)) / 8;
        };
        const QList<inspect::ReleaseRequest> alone(1, request);
        const auto attempts = co_await inspect::forceReleaseEach(*client, alone, m_log);
        race->errors += errorOf(attempts);
        if (attempts && attempts->first().outcome == inspect::ReleaseOutcome::Released)
            race->released << request.owner;
    }

    TestServer m_server;
    QTemporaryDir m_folder;
    inspect::AuditLog m_log{m_folder.filePath("audit.sqlite")};
    Scheduler m_scheduler;
    Duration m_readToScript = 5ms;

private Q_SLOTS:
    void onlyTheNamedHolderIsRemoved_data()
    {
        QTest::addColumn<QList<LockKind>>("kinds");
        QTest::newRow("reentrant") << QList{LockKind::Reentrant};
        QTest::newRow("fair") << QList{LockKind::Fair};
        QTest::newRow("fenced") << QList{LockKind::Fenced};
        QTest::newRow("read and write") << QList{LockKind::Read, LockKind::Write};
        QTest::newRow("string") << QList<LockKind>();
    }

    void onlyTheNamedHolderIsRemoved()
    {
        QFETCH(const QList<LockKind>, kinds);
        const int releases = qEnvironmentVariable("RELEASES_OF_EACH_KIND", "40").toInt();
        const QByteArray name = "job:lock";
        m_server.call("FLUSHALL");
        m_scheduler.seed(1);
        Race race;
        const LockClient native({.server = m_server.server(), .timeouts = {.reply = 30s}});
        const LockClient faithful(
            {.server = m_server.server(), .profile = Profile::Redisson, .timeouts = {.reply = 30s}});
        Scope contenders(m_scheduler);
        for (const auto* client : {&native, &native, &faithful, &faithful}) {
            for (const auto kind : kinds)
                contenders.spawn(turnOver(client, client->lock(name, kind), &race));
            if (kinds.isEmpty())
                contenders.spawn(turnOverString(client, name, &race));
        }

        const auto client = redis::Client::create(m_scheduler, native.redis().options());
        while (race.sent < releases && race.errors.isEmpty())
            await(releaseWhoeverHolds(client.get(), name, &race));
        race.isOver = true;
        await(contenders.drain());

        qInfo("Of %d scripts, %lld released the holder, and the others came too late", race.sent, race.released.size());
        QCOMPARE(race.errors, "");
        QCOMPARE(race.robbed, race.released);
        QVERIFY(!race.released.isEmpty() && race.released.size() < race.sent);
    }
};

LOCKSCOPE_TEST(TestReleaseRace)

} // namespace lockscope::testing

#include "TestReleaseRace.moc"
