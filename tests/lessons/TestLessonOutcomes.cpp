#include "lockscope/lessons/Recorder.h"
#include "lockscope/load/context/Trace.h"
#include "support/TestServer.h"

namespace lockscope::testing {

/// Every lesson for real: with its fault on, with it off, and with each of its other recipes.
class TestLessonOutcomes : public QObject {
    Q_OBJECT

    /// `shows` has those of the checker's counts that are above 0. One that ends in `?` may be.
    struct Expectation {
        lessons::LessonRequest request;
        const char* verdict;
        const char* shows;
    };
    struct Performance {
        load::RunResult result;
        Result<lessons::Recording> recording;
    };

    static constexpr const char* twoHolders = "violations lost_updates oversold leases_lost";
    static constexpr const char* stuck = "stalled unfinished locks_left";

    static QList<Expectation> expectations()
    {
        QList<Expectation> all{
            {{"no-lock"}, "oversold", "violations lost_updates oversold"},
            {{"no-lock", "setnx"}, "safe", ""},
            {{"local-mutex"}, "oversold", "violations lost_updates oversold"},
            {{"local-mutex", "no-finally"}, "safe", ""},
            {{"no-finally"}, "stuck", stuck},
            {{"no-finally", "setnx"}, "safe", ""},
            {{"setnx"}, "stuck", stuck},
            {{"setnx", "setnx-expire"}, "safe", ""},
            {{"setnx-expire"}, "stuck", stuck},
            {{"setnx-expire", "setnx-expire-always"}, "stuck", stuck},
            {{"setnx-expire", "set-nx-px"}, "safe", ""},
            {{"set-nx-px"}, "foreign-release", "foreign_releases violations lost_updates oversold leases_lost"},
            {{"set-nx-px", "check-then-delete"}, "oversold", twoHolders},
            {{"set-nx-px", "watchdog"}, "safe", ""},
            {{"check-then-delete"},
             "foreign-release",
             "foreign_releases leases_lost violations? lost_updates? oversold?"},
            {{"check-then-delete", "watch-multi"}, "safe", "leases_lost"},
            {{"check-then-delete", "lua-release"}, "safe", "leases_lost"},
            {{"watch-multi"}, "oversold", twoHolders},
            {{"watch-multi", "watchdog"}, "safe", ""},
            {{"lua-release"}, "oversold", twoHolders},
            {{"lua-release", "watchdog"}, "safe", ""},
            {{"watchdog"}, "safe", ""},
            {{"explicit-lease"}, "oversold", twoHolders},
            {{"explicit-lease", "watchdog"}, "safe", ""},
            {{"reentry-leak"}, "stuck", stuck},
            {{"reentry-leak", "matched-unlocks"}, "safe", ""},
            {{"paused-holder"}, "oversold", twoHolders},
            {{"paused-holder", "fencing"}, "fenced", "violations leases_lost stale_writes_refused"},
            {{"fencing"}, "fenced", "violations leases_lost stale_writes_refused"},
            {{"failover"}, "oversold", "violations lost_updates oversold leases_lost failovers"},
            {{"failover", "fencing"},
             "oversold",
             "violations lost_updates oversold leases_lost failovers tokens_out_of_order"},
            {{"failover", "redlock"}, "safe", ""},
            {{"redlock"}, "safe", ""},
            {{"redlock", "paused"}, "oversold", twoHolders},
            {{"multilock-order"}, "stalled", "wait_cycles unfinished?"},
            {{"multilock-order", "multilock-sorted"}, "safe", ""},
            {{"multilock-order", "multilock-atomic"}, "safe", ""},
            {{"nested-deadlock"}, "stuck", "stalled unfinished wait_cycles"},
            {{"nested-deadlock", "nested-retry"}, "stalled", "wait_cycles"},
            {{"nested-deadlock", "nested-sorted"}, "safe", ""},
            {{"scheduled-job"}, "ran-twice", ""},
            {{"scheduled-job", "keep-the-lock"}, "safe", "locks_left?"}};
        for (const auto& name : lessons::lessonNames())
            all.push_back({{.lesson = name, .isFaultOn = false}, "safe", ""});
        return all;
    }

    static QStringList countsAboveZeroIn(const load::RunResult& result)
    {
        const QMap<QString, qint64> counts{{"violations", result.violations},
                                           {"lost_updates", result.lostUpdates},
                                           {"oversold", result.oversold},
                                           {"foreign_releases", result.foreignReleases},
                                           {"stale_writes_refused", result.staleWritesRefused},
                                           {"tokens_out_of_order", result.tokensOutOfOrder},
                                           {"leases_lost", result.leasesLost},
                                           {"locks_left", result.locksLeft.value_or(1)},
                                           {"unfinished", result.unfinished},
                                           {"stalled", result.stalled ? 1 : 0},
                                           {"wait_cycles", result.waitCycles},
                                           {"failovers", result.failovers}};
        auto names = counts.keys();
        names.removeIf([&](const QString& name) { return counts[name] == 0; });
        return names;
    }

    static QString nameOf(const lessons::LessonRequest& request)
    {
        return QStringList{request.lesson, request.isFaultOn ? request.variant : "off"}.join(u' ').trimmed();
    }

    void startNext()
    {
        const auto request = m_queue.takeLast().request;
        const auto scenario = lessons::scenarioOf(request).value();
        const auto server =
            scenario.topology == load::SandboxTopology::Single ? std::optional(m_redis.server()) : std::nullopt;
        auto& run = m_runs.emplace_back(scenario, lessons::forRecording({.server = server, .isSandbox = true}));
        connect(&run, &load::Run::finished, this, [this, request, &run](const load::RunResult& result) {
            m_performances[nameOf(request)] = {result, lessons::recordingOf(request, result, run.trace())};
            if (!m_queue.isEmpty())
                startNext();
        });
        run.start();
    }

    [[nodiscard]] const load::RunResult& resultOf(const QString& name) const { return m_performances.at(name).result; }
    [[nodiscard]] const lessons::Recording& recordingOf(const QString& name) const
    {
        return m_performances.at(name).recording.value();
    }

    [[nodiscard]] Duration realTimeOf(const QString& cue, const lessons::Recording& recording) const
    {
        const auto moment = std::ranges::find(recording.moments, cue, &lessons::Moment::cue);
        return moment != recording.moments.end() ? recording.timeMap.realTimeAt(moment->at) : Duration(1h);
    }

    TestServer m_redis;
    QList<Expectation> m_queue = expectations();
    std::list<load::Run> m_runs;
    std::map<QString, Performance> m_performances;

private Q_SLOTS:
    void initTestCase()
    {
        const size_t all = m_queue.size();
        for (int atOnce = 0; atOnce < 10; ++atOnce)
            startNext();
        QVERIFY(QTest::qWaitFor([&] { return m_performances.size() == all; }, 300'000));
        QCOMPARE(m_redis.call("DBSIZE").integer, 0);
    }

    void noVariantIsLeftOut()
    {
        for (const auto& lesson : lessons::catalogue()) {
            QVERIFY(m_performances.contains(lesson.name));
            for (const auto& variant : lesson.variants.mid(1))
                QVERIFY2(m_performances.contains(nameOf({lesson.name, variant.name})), qPrintable(lesson.name));
        }
    }

    void theCheckerFindsWhatTheLessonTeaches_data()
    {
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("shows");
        for (const auto& [request, verdict, shows] : expectations())
            QTest::newRow(qPrintable(nameOf(request))) << verdict << shows;
    }

    void theCheckerFindsWhatTheLessonTeaches()
    {
        QFETCH(QString, verdict);
        QFETCH(QString, shows);
        const auto& [result, recording] = m_performances.at(QTest::currentDataTag());
        VERIFY_OK(recording);

        auto expected = shows.split(u' ', Qt::SkipEmptyParts);
        auto found = countsAboveZeroIn(result);
        found.removeIf([&](const QString& name) { return expected.contains(name + u'?'); });
        expected.removeIf([](const QString& name) { return name.endsWith(u'?'); });
        expected.sort();
        QCOMPARE(found.join(u' '), expected.join(u' '));
        QCOMPARE(lockscope::nameOf(recording->verdict.kind, lessons::verdictNames), verdict);
        QVERIFY(!result.passed || (!result.isViolated() && !result.stalled));
        QVERIFY(result.passed || !recording->verdict.isGood() || result.isViolated());
        if (recording->stock && !result.stalled)
            QCOMPARE(recording->counterValues.last().done, 10 + result.oversold);
    }

    void theReplayStopsAtEachOfItsCaptions_data() { theCheckerFindsWhatTheLessonTeaches_data(); }

    void theReplayStopsAtEachOfItsCaptions()
    {
        const auto& recording = recordingOf(QTest::currentDataTag());
        const auto lesson = lessons::lessonNamed(recording.request.lesson).value();
        auto captions = recording.request.isFaultOn ? lesson.variantNamed(recording.request.variant)->captions
                                                    : lesson.captionsWithoutFault;
        // Whether a third client gets in after a foreign release is a race.
        if (lesson.name == "check-then-delete")
            captions.remove("overlap");
        for (const auto& moment : recording.moments) {
            captions.remove(moment.cue);
            QVERIFY2(!moment.caption.contains(u'{'), qPrintable(moment.caption));
        }
        captions.remove("end-" + lockscope::nameOf(recording.verdict.kind, lessons::verdictNames));
        QCOMPARE(captions.keys().join(u' '), "");

        QVERIFY(recording.moments.size() > 1);
        QVERIFY(std::ranges::is_sorted(recording.moments, {}, &lessons::Moment::at));
        QCOMPARE(recording.moments.last().at, recording.length);
        for (const auto& key : recording.keys)
            QVERIFY(std::ranges::is_sorted(key.states, {}, &lessons::KeyState::at));
    }

    void theRecordingShowsWhoseLockWasDeleted()
    {
        using End = lessons::KeyOwnership::EndReason;
        const auto& recording = recordingOf("set-nx-px");
        const auto& ownerships = recording.keys.at(0).ownerships;
        QVERIFY(ownerships.at(0).owner == 0 && ownerships.at(0).end == End::Expired);
        QVERIFY(ownerships.at(1).owner == 1 && ownerships.at(1).end == End::DeletedByAnother);
        QCOMPARE(recording.commands.at(0).text, "SET lock:stock Ada NX PX 1000");
        QCOMPARE(recording.commands.at(0).reply, "OK");

        const auto overlap = recording.overlaps.at(0);
        const auto& ada = recording.clients.at(0);
        QVERIFY(overlap.first == 0 && overlap.second == 1 && ada.name == "Ada");
        QVERIFY(recording.recipe.lines.at(ada.lineAt(overlap.from).value()).contains("charge"));
        QVERIFY(recording.recipe.lines.at(ada.lineAt(ownerships.at(1).to).value()).contains("redis.del"));
        QCOMPARE(recording.counterAt(overlap.from).text, "Stock 10 · Sold 0");
        QVERIFY(recording.ttlAt(recording.keys.at(0), ownerships.at(0).from) > 900ms);
    }

    void aDeadLockHasNoExpiryUnlessTheLosersGiveItOne()
    {
        const auto& gap = recordingOf("setnx-expire");
        QVERIFY(gap.keys.at(0).stateAt(gap.length).owner == 0 && !gap.ttlAt(gap.keys.at(0), gap.length));
        const auto& losers = recordingOf("setnx-expire setnx-expire-always");
        QCOMPARE(losers.keys.at(0).ownerships.size(), 1);
        QVERIFY(losers.ttlAt(losers.keys.at(0), losers.length) > 0s);
    }

    void onlyALockWithNoLeaseIsRenewed()
    {
        QCOMPARE(resultOf("explicit-lease").renewals, 0);
        QVERIFY(resultOf("reentry-leak").renewals > 1);
        const auto& recording = recordingOf("watchdog");
        QVERIFY(resultOf("watchdog").groups.at(0).holds.max() > 1500ms);
        QVERIFY(realTimeOf("freed", recording) - realTimeOf("crash", recording) < 1510ms);
    }

    void nodesAreSeenToLoseTheLock()
    {
        const auto hasLostIt = [](const lessons::RecordedKey& key) {
            return key.downFrom && !key.ownerships.isEmpty()
                && key.ownerships.last().end == lessons::KeyOwnership::EndReason::LostWithNode;
        };
        const auto& failover = recordingOf("failover").keys;
        QVERIFY(failover.size() == 2 && hasLostIt(failover[0]));
        QCOMPARE(failover[1].ownerships.at(0).owner, 1);
        const auto& nodes = recordingOf("redlock").keys;
        QCOMPARE(nodes.size(), 5);
        QCOMPARE(std::ranges::count_if(nodes, [](const auto& key) { return key.downFrom.has_value(); }), 2);
    }

    void oppositeOrdersStallForAWholeRound()
    {
        QVERIFY(resultOf("multilock-order").waits.max() >= 3s && resultOf("multilock-order").rollbacks > 0);
        QCOMPARE(resultOf("multilock-order multilock-sorted").rollbacks, 0);
    }

    void aShortJobRunsMoreOftenThanItIsDue()
    {
        QVERIFY(resultOf("scheduled-job").acquisitions > 3);
        QVERIFY(resultOf("scheduled-job off").acquisitions <= 3);
    }
};

LOCKSCOPE_TEST(TestLessonOutcomes)

} // namespace lockscope::testing

#include "TestLessonOutcomes.moc"
