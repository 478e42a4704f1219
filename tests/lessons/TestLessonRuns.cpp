#include "lockscope/lessons/FaultGrid.h"
#include "support/TestServer.h"

#include <QSignalSpy>

namespace lockscope::testing {

/// What the Lessons page uses: a run whose keys stay, and the grid.
class TestLessonRuns : public QObject {
    Q_OBJECT

    static constexpr int patience = 120'000;

    static Result<lessons::Recording> outcomeOf(lessons::LessonRun& run)
    {
        QSignalSpy finished(&run, &lessons::LessonRun::finished);
        run.start();
        if (!finished.wait(patience))
            qFatal("The lesson did not end");
        return finished.at(0).at(0).value<Result<lessons::Recording>>();
    }

    static bool closes(lessons::LessonRun& run)
    {
        QSignalSpy closed(&run, &lessons::LessonRun::closed);
        run.close();
        return closed.isEmpty() && closed.wait(patience);
    }

    TestServer m_redis;

private Q_SLOTS:
    void cleanup() { QCOMPARE(m_redis.call("DBSIZE").integer, 0); }

    void aLeakedLockIsRenewedUntilItsLessonIsClosed()
    {
        lessons::LessonRun run({"reentry-leak"}, m_redis.server());
        VERIFY_OK(outcomeOf(run));
        QVERIFY(run.server() == m_redis.server());
        // The key outlives the expiry that it had when the run ended.
        const QByteArray key = run.prefix() + "lock:stock";
        letPass(Milliseconds(m_redis.call("PTTL", key).integer) + 10ms);
        QCOMPARE(m_redis.call("HVALS", key)[0].bytes, "1");
        QVERIFY(closes(run));
    }

    void aLessonThatHarmsNodesStartsItsOwn()
    {
        lessons::LessonRun run({"failover"}, m_redis.server());
        VERIFY_OK(outcomeOf(run));
        QVERIFY(run.server() && run.server() != m_redis.server());
    }

    void aLessonCanBeClosedAtAnyTime()
    {
        for (const auto after : {0ms, 30ms, 300ms}) {
            lessons::LessonRun run({"paused-holder"}, m_redis.server());
            const QSignalSpy finished(&run, &lessons::LessonRun::finished);
            run.start();
            letPass(after);
            QVERIFY(closes(run) && finished.isEmpty());
        }
        lessons::LessonRun unknown({"nonesuch"});
        QCOMPARE(codeOf(outcomeOf(unknown)), ErrorCode::InvalidInput);
        QVERIFY(closes(unknown));

        lessons::FaultGrid grid(m_redis.server());
        grid.start();
        QVERIFY(QTest::qWaitFor([this] { return m_redis.call("DBSIZE").integer > 0; }, patience));
    }

    void theGridShowsWhatEachRecipeSurvives()
    {
        lessons::FaultGrid grid;
        QSignalSpy finished(&grid, &lessons::FaultGrid::finished);
        grid.start();
        QVERIFY(finished.wait(3 * patience));

        // By Verdict::Kind: stuck, deleted another's lock, oversold, fenced; and a dot for safe.
        const QString letters = "SDOF???.";
        QStringList rows;
        for (int row = 0; row < grid.rows().size(); ++row) {
            rows << grid.requestAt(row, 0).variant + u' ';
            for (int column = 0; column < grid.columns().size(); ++column) {
                const auto cell = grid.cellAt(row, column).value();
                VERIFY_OK(cell);
                rows.last() += letters[static_cast<int>(cell->kind)];
            }
        }
        const QStringList expected{"no-lock OOOOOOOO",
                                   "local-mutex OOOOOOOO",
                                   "no-finally .SSS...D",
                                   "setnx ..SS...D",
                                   "setnx-expire ...SDDDD",
                                   "set-nx-px ....DDDD",
                                   "check-then-delete ....ODOO",
                                   "watch-multi ....O.OO",
                                   "lua-release ....O.OO",
                                   "watchdog ......OO",
                                   "fencing ......FO"};
        QCOMPARE(rows, expected);
    }
};

LOCKSCOPE_TEST(TestLessonRuns)

} // namespace lockscope::testing

#include "TestLessonRuns.moc"
