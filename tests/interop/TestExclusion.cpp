#include "interop/MixedCompany.h"

#include <QRegularExpression>

using namespace lockscope;
using namespace lockscope::testing;

class TestExclusion : public MixedCompany {
    Q_OBJECT

private Q_SLOTS:
    void javaKeepsUsOutThenWakesUs_data() { addRows(exclusiveKinds()); }
    void javaKeepsUsOutThenWakesUs()
    {
        const auto lock = ours(lockOfRow("a", "c"));
        QCOMPARE(java().ask("lock " + lockOfRow()), "ok");
        QVERIFY(!await(lock.tryLock(m_owner)).value());
        QVERIFY(!await(lock.unlock(m_owner)));

        auto waiting = lock.tryLock(m_owner, wakeLimit);
        QVERIFY(someoneWaits());
        QVERIFY(!waiting.isReady());
        QCOMPARE(java().ask("unlock " + lockOfRow()), "ok");
        QVERIFY(wasWoken(std::move(waiting)));
        VERIFY_OK(await(lock.unlock(m_owner)));
    }

    void weKeepJavaOutThenWakeIt_data() { addRows(exclusiveKinds()); }
    void weKeepJavaOutThenWakeIt()
    {
        const auto lock = ours(lockOfRow("c", "b"));
        const auto theirs = lockOfRow("c", "d");
        VERIFY_OK(await(lock.lock(m_owner)));
        QCOMPARE(java().ask("try " + theirs), "false");

        java().send("lock " + theirs);
        QVERIFY(someoneWaits());
        QVERIFY(!java().hasAnswered());
        VERIFY_OK(await(lock.unlock(m_owner)));
        QCOMPARE(java().receive(wakeLimit), "ok");
        QCOMPARE(java().ask("unlock " + theirs), "ok");
    }

    void aRefusedMultiLockKeepsNoMember_data() { addRows({"multi"}); }
    void aRefusedMultiLockKeepsNoMember()
    {
        QCOMPARE(java().ask("lock multi b c"), "ok");
        QVERIFY(!await(ours("multi a b").tryLock(m_owner)).value());
        QCOMPARE(java().ask("try reentrant a"), "true");
        QCOMPARE(java().ask("unlock multi a b c"), "ok");

        VERIFY_OK(await(ours("multi b c").lock(m_owner)));
        QCOMPARE(java().ask("try multi a b"), "false");
        QVERIFY(await(ours("reentrant a").tryLock(m_owner)).value());
    }

    void readersShareAndWakeAWriter_data() { addRows({"read"}); }
    void readersShareAndWakeAWriter()
    {
        const auto read = ours("read a");
        const auto write = ours("write a");
        const Owner writer;
        VERIFY_OK(await(read.lock(m_owner)));
        QCOMPARE(java().ask("try write a"), "false");
        QCOMPARE(java().ask("try read a"), "true");

        auto writing = write.tryLock(writer, wakeLimit);
        VERIFY_OK(await(read.unlock(m_owner)));
        QVERIFY(someoneWaits());
        QVERIFY(!writing.isReady());
        QCOMPARE(java().ask("unlock read a"), "ok");
        QVERIFY(wasWoken(std::move(writing)));
        VERIFY_OK(await(write.unlock(writer)));

        QCOMPARE(java().ask("lock read a"), "ok");
        QVERIFY(await(read.tryLock(m_owner)).value());
        QCOMPARE(java().ask("unlock read a"), "ok");
        java().send("lock write a");
        QVERIFY(someoneWaits());
        QVERIFY(!java().hasAnswered());
        VERIFY_OK(await(read.unlock(m_owner)));
        QCOMPARE(java().receive(wakeLimit), "ok");
        QCOMPARE(java().ask("unlock write a"), "ok");
    }

    void aWriterKeepsOutThenWakesReaders_data() { addRows({"write"}); }
    void aWriterKeepsOutThenWakesReaders()
    {
        VERIFY_OK(await(ours("write a").lock(m_owner)));
        java().send("lock read a");
        QVERIFY(someoneWaits());
        QVERIFY(!java().hasAnswered());
        VERIFY_OK(await(ours("write a").unlock(m_owner)));
        QCOMPARE(java().receive(wakeLimit), "ok");
        QCOMPARE(java().ask("unlock read a"), "ok");

        QCOMPARE(java().ask("lock write a"), "ok");
        auto first = ours("read a").tryLock(m_owner, wakeLimit);
        auto second = ours("read a").tryLock(Owner(), wakeLimit);
        QVERIFY(someoneWaits());
        QVERIFY(!first.isReady() && !second.isReady());
        QCOMPARE(java().ask("unlock write a"), "ok");
        QVERIFY(wasWoken(std::move(first)));
        QVERIFY(wasWoken(std::move(second)));
    }

    void theFairQueueIsShared_data() { addRows({"fair"}); }
    void theFairQueueIsShared()
    {
        const auto lock = ours("fair a");
        const auto queued = [this] { return call("LLEN", "redisson_lock_queue:{a}").integer; };
        const Owner before;
        const Owner after;
        VERIFY_OK(await(lock.lock(m_owner)));
        auto first = lock.tryLock(before, 60s);
        QTRY_COMPARE(queued(), 1);
        java().send("lock fair a");
        QTRY_COMPARE(queued(), 2);
        auto last = lock.tryLock(after, 60s);
        QTRY_COMPARE(queued(), 3);

        VERIFY_OK(await(lock.unlock(m_owner)));
        QVERIFY(wasWoken(std::move(first)));
        VERIFY_OK(await(lock.unlock(before)));
        QCOMPARE(java().receive(wakeLimit), "ok");
        QVERIFY(!last.isReady());
        QCOMPARE(java().ask("unlock fair a"), "ok");
        QVERIFY(wasWoken(std::move(last)));
    }

    void fencingTokensFormOneSequence_data() { addRows({"fenced"}); }
    void fencingTokensFormOneSequence()
    {
        const auto lock = ours("fenced a");
        for (const qint64 token : {1, 3}) {
            QCOMPARE(await(lock.lock(m_owner)).value().token(), token);
            VERIFY_OK(await(lock.unlock(m_owner)));
            QCOMPARE(java().ask("lock fenced a"), "ok");
            QCOMPARE(java().ask("token fenced a").toLongLong(), token + 1);
            QCOMPARE(java().ask("unlock fenced a"), "ok");
        }
    }

    void eitherSideCanForceTheOther_data() { addRows({"reentrant", "spin", "fair", "fenced", "read", "write"}); }
    void eitherSideCanForceTheOther()
    {
        QFETCH(const QByteArray, kind);
        const auto lock = client().lock("a", *valueNamed(QString::fromLatin1(kind), lockKindNames));
        VERIFY_OK(await(lock.lock(m_owner)));
        QCOMPARE(java().ask("force " + lockOfRow()), "true");
        QCOMPARE(java().ask("try " + lockOfRow()), "true");
        QCOMPARE(codeOf(await(lock.unlock(m_owner))), ErrorCode::NotOwner);

        QVERIFY(await(lock.forceUnlock()).value());
        QCOMPARE(java().ask("force " + lockOfRow()), "false");
    }

    void bothLeaveTheSameBytes_data() { addRows(exclusiveKinds() << "read", bothProfiles(), Cluster::Never); }
    void bothLeaveTheSameBytes()
    {
        const auto description = lockOfRow("größe:1", "{tagged}:2");
        QStringList theirStates;
        for (const auto* step : {"lock ", "lock ", "unlock ", "unlock "}) {
            QCOMPARE(java().ask(step + description), "ok");
            theirStates << state();
        }
        call("FLUSHALL", "SYNC");

        const auto lock = ours(description);
        for (int step = 0; step < theirStates.size(); ++step) {
            QCOMPARE(step < 2 ? errorOf(await(lock.lock(m_owner))) : errorOf(await(lock.unlock(m_owner))), QString());
            QCOMPARE(state(), theirStates[step]);
        }
    }

private:
    static bool wasWoken(Task<Attempt> waiting)
    {
        // Half the limit, so that a last try at the end of the wait does not count.
        const auto deadline = now() + wakeLimit / 2;
        return await(std::move(waiting)).value().has_value() && now() < deadline;
    }

    /// Every key of the first server, with its value and whether it expires, and with owners made alike.
    QString state()
    {
        static const QRegularExpression owner("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}:[0-9]+");
        QStringList lines;
        for (const auto& key : call("KEYS", "*").elements) {
            // Private to one request of Redisson's, which deletes it straight away.
            if (key.bytes.startsWith("redisson_unlock_latch"))
                continue;
            auto line = key.bytes + (call("PTTL", key.bytes).integer > 0 ? " expires" : " stays");
            if (call("TYPE", key.bytes).bytes == "string") {
                line += ' ' + call("GET", key.bytes).bytes;
            } else {
                for (const auto& word : call("HGETALL", key.bytes).elements)
                    line += ' ' + word.bytes;
            }
            lines << QString::fromUtf8(line).replace(owner, "OWNER");
        }
        lines.sort();
        return lines.join("; ");
    }

    Owner m_owner;
};

LOCKSCOPE_TEST(TestExclusion)
#include "TestExclusion.moc"
