#include "EventFeed.h"
#include "Runs.h"
#include "lockscope/analysis/Checker.h"
#include "lockscope/analysis/FindingDetector.h"
#include "lockscope/load/result/RunResult.h"

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace analysis;
using namespace load;
using namespace load::engine;

/// The checker and the metrics against plain models, with no server.
class TestCheckerParts : public QObject {
    Q_OBJECT

    static int below(int limit) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit)); }

    static Checker checkerOfOneLock() { return {1, false, false}; }

    static bool waitsFor(const ContenderState* waiter, const ContenderState* holder)
    {
        return !(waiter->shared && holder->shared) && std::ranges::any_of(holder->claims, [&](const auto& claim) {
            return claim.gathered && claim.lockId == waiter->wanted;
        });
    }

private Q_SLOTS:
    void overlapsAgreeWithAListOfOccupants()
    {
        QVERIFY(rc::check([](const std::vector<std::pair<bool, bool>>& steps) {
            auto checker = checkerOfOneLock();
            std::vector<Checker::Sharing> inside;
            for (const auto& [leaves, shares] : steps) {
                if (leaves && !inside.empty()) {
                    checker.leave(0, inside.front());
                    inside.erase(inside.begin());
                    continue;
                }
                const bool clashes =
                    shares ? std::ranges::count(inside, Checker::Sharing::Exclusive) > 0 : !inside.empty();
                inside.push_back(shares ? Checker::Sharing::Shared : Checker::Sharing::Exclusive);
                RC_ASSERT((checker.enter(0, inside.back()) == Checker::EntryResult::Overlap) == clashes);
            }
        }));
    }

    void aForcedReleaseExcusesOnlyThePresentHolder()
    {
        constexpr auto exclusive = Checker::Sharing::Exclusive;
        auto checker = checkerOfOneLock();
        checker.enter(0, exclusive);
        checker.noteForcedRelease(0);
        QCOMPARE(checker.enter(0, exclusive), Checker::EntryResult::OverlapAfterForcedRelease);
        checker.leave(0, exclusive);
        checker.leave(0, exclusive);

        checker.noteForcedRelease(0);
        QCOMPARE(checker.enter(0, exclusive), Checker::EntryResult::Alone);
        QCOMPARE(checker.enter(0, exclusive), Checker::EntryResult::Overlap);
    }

    void lostUpdatesAreWhatTheStockIsOffByAndTokensPreventThem()
    {
        QVERIFY(rc::check([](bool fenced, const std::vector<bool>& steps) {
            Stock stock(1, fenced);
            std::vector<std::pair<Stock::Sold, std::optional<qint64>>> inside;
            qint64 tokens = 0;
            qint64 sales = 0;
            qint64 lost = 0;
            for (const bool leaves : steps) {
                if (!leaves || inside.empty()) {
                    const auto token = fenced ? std::optional(++tokens) : std::nullopt;
                    const auto reading = stock.read(0, token);
                    RC_ASSERT(!reading.outrankedBy.has_value());
                    inside.emplace_back(reading.sold, token);
                    continue;
                }
                const auto leaver = inside.begin() + below(static_cast<int>(inside.size()));
                const auto undone = stock.sellOne(0, leaver->first, leaver->second);
                RC_ASSERT(undone.has_value() == (!fenced || leaver->second == tokens));
                sales += undone ? 1 : 0;
                lost += undone.value_or(0);
                inside.erase(leaver);
            }
            RC_ASSERT(lost == sales - stock.read(0, {}).sold);
            RC_ASSERT(bool(fenced ? lost == 0 : lost >= 0));
        }));
    }

    void everyCycleIsRealAndNoneIsLeft()
    {
        QVERIFY(rc::check([] {
            std::vector<ContenderState> contenders(1 + below(10));
            std::vector<const ContenderState*> left;
            for (auto& contender : contenders) {
                const LockId wanted = below(8);
                contender = {.shared = below(3) == 0, .wanted = wanted, .claims = {{.lockId = wanted}}};
                for (int had = 1 + below(2); had > 0; --had)
                    contender.claims.push_back({.lockId = (wanted + 1 + below(7)) % 8, .gathered = 0s});
                left.push_back(&contender);
            }
            for (const auto& cycle : waitCyclesAmong(left)) {
                for (size_t at = 0; at < cycle.size(); ++at) {
                    RC_ASSERT(waitsFor(cycle[at], cycle[(at + 1) % cycle.size()]));
                    RC_ASSERT(std::erase(left, cycle[at]) == 1U);
                }
            }
            // Without a cycle, somebody can always go on.
            while (!left.empty()) {
                const auto unblocked = std::ranges::find_if(left, [&](const ContenderState* waiter) {
                    return std::ranges::none_of(left, std::bind_front(waitsFor, waiter));
                });
                RC_ASSERT(bool(unblocked != left.end()));
                left.erase(unblocked);
            }
        }));
    }

    void aCycleCountsOnlyIfEveryWorkerHasVouchedForIt()
    {
        RunResult result{.scenario = scenarioWith({"lock=multi", "keys=2", "take=2"})};
        result.elapsed = 1s;
        result.groups.resize(1);
        const KeySpace keys(result.scenario, {});
        FindingDetector findingDetector(workloadOf(result, keys));
        const auto gather = [&](int client, LockId first, Duration at) {
            for (const LockId lockId : {first, 1 - first})
                findingDetector.consume({.kind = LockEvent::Kind::Asked, .who = {0, client}, .lockId = lockId}, at);
            findingDetector.consume(
                {.kind = LockEvent::Kind::Gathered, .who = {0, client}, .lockId = first, .wanted = 1 - first}, at);
        };
        // The first gave up before the second began, and its worker tells of that late.
        gather(0, 0, 10ms);
        gather(1, 1, 30ms);
        findingDetector.review(15ms);
        findingDetector.consume({.kind = LockEvent::Kind::RolledBack, .who = {0, 0}}, 20ms);
        findingDetector.review(40ms);

        gather(2, 0, 50ms);
        findingDetector.review(60ms);
        findingDetector.review(70ms);
        findingDetector.consume({.kind = LockEvent::Kind::RolledBack, .who = {0, 1}}, 90ms);
        findingDetector.addTo(result);
        QCOMPARE(result.waitCycles, 1);
        QCOMPARE(result.findings.at(0).at, 50ms);
        QCOMPARE(result.findings.at(0).lasted, 40ms);
    }

    void aPausedWaiterIsNotStarved()
    {
        const auto starvedWhen = [](bool isPaused) {
            EventFeed run(scenarioWith({"duration=5s"}));
            run.ask(0s, {0, 0}, 0);
            if (isPaused)
                run.metrics().mark(TimelineMark::Kind::Pause, 2s, ContenderId{0, 0, 1});
            for (Duration at = 0s; at < 2s; at += 10ms)
                run.iteration(at, {0, 1}, 0, 1ms, 5ms);
            run.enter(2s, {0, 0}, 2s);
            return run.result().starved;
        };
        QCOMPARE(starvedWhen(false), 1);
        QCOMPARE(starvedWhen(true), 0);
    }

    void aPauseThatHasEndedExcusesNothing()
    {
        EventFeed run(scenarioWith({"duration=1m"}));
        run.metrics().mark(TimelineMark::Kind::Pause, 1min, ContenderId{0, 0, 1});
        run.metrics().endMark(TimelineMark::Kind::Pause, ContenderId{0, 0, 1});
        run.ask(30s, {0, 0}, 0);
        for (Duration at = 30s; at < 32s; at += 10ms)
            run.iteration(at, {0, 1}, 0, 1ms, 5ms);
        run.enter(32s, {0, 0}, 2s);
        QCOMPARE(run.result().starved, 1);
    }

    void aMultiLockIsNotStarvedOfAMemberThatItHasNotReached()
    {
        const auto starvedWhen = [](Duration gathered) {
            EventFeed run(scenarioWith({"duration=5s", "lock=multi", "take=2"}));
            for (const LockId lockId : {0, 1})
                run.ask(0s, {0, 0}, lockId);
            for (Duration at = 0s; at < 2s; at += 10ms) {
                run.iteration(at, {0, 1}, 1, 1ms, 5ms);
                if (at == gathered)
                    run.add(at + 7ms, {.kind = LockEvent::Kind::Gathered, .who = {0, 0}, .lockId = 0, .wanted = 1});
            }
            run.enter(2s, {0, 0}, 2s);
            return run.result().starved;
        };
        QCOMPARE(starvedWhen(10ms), 1);
        QCOMPARE(starvedWhen(1990ms), 0);
    }

    void aLeakIsNotBlamedOnAHoldThatHasExpired()
    {
        EventFeed run(scenarioWith({}));
        for (const LockId lockId : {0, 1}) {
            run.ask(0s, {0, lockId}, lockId);
            run.enter(1ms, {0, lockId}, 1ms);
            run.add(2ms, {.kind = LockEvent::Kind::Left, .ending = AttemptEnd::Forgot, .who = {0, lockId}});
            run.iteration(10ms, {0, 0}, lockId, 1ms, 1ms);
        }
        auto result = run.result();
        run.metrics().addLeaks(result, std::array{0, 1});
        QCOMPARE(result.findings.at(0).contenders.size(), 1);
        QCOMPARE(result.findings.at(1).locks, QStringList{"key:1"});
        QCOMPARE(result.findings.at(1).contenders.size(), 0);
    }

    void anOverlapNamesWhoWasInsideInWhateverOrderWorkersReport()
    {
        QVERIFY(rc::check([] {
            const int readers = below(30);
            const ContenderId writer{0, 1};
            const ContenderId entrant{1, 0};
            EventFeed run(scenarioWith({"threads=40"}, "[[group]]\nlock = 'read'"));
            const int writerReportsAfter = below(readers + 2);
            const int entrantReportsAfter = below(readers + 1);
            for (int reader = 0; reader <= readers + 1; ++reader) {
                if (reader == writerReportsAfter)
                    run.iteration(90ms, writer, 0, 1ms, 20ms);
                if (reader == entrantReportsAfter) {
                    run.ask(99ms, entrant, 0);
                    run.enter(100ms, entrant, 1ms);
                    run.add(100ms, {.kind = LockEvent::Kind::Overlapped, .who = entrant});
                }
                run.iteration(below(200) * 1ms, {1, 1, reader}, 0, 1ms, 100ms);
            }
            const auto finding = run.result().findings.at(0);
            RC_ASSERT(bool(finding.contenders == (QList{entrant, writer})));
            RC_ASSERT(finding.attempts.size() <= 7);
        }));
    }

    void eventsAreAnalysedWithoutAScenario()
    {
        Metrics metrics({.groups = {{.clients = 2}},
                         .contenders = 2,
                         .lockCount = 1,
                         .lockName = [](LockId) { return "orders"; },
                         .length = 1s},
                        1);
        const auto start = now();
        metrics.begin(start);
        const ContenderId who{.client = 1};
        metrics.consume(
            std::to_array<LockEvent>({{.kind = LockEvent::Kind::Asked, .who = who, .at = start},
                                      {.kind = LockEvent::Kind::Acquired, .who = who, .span = 5ms, .at = start + 5ms},
                                      {.kind = LockEvent::Kind::Entered, .who = who, .at = start + 5ms}}));
        const auto measured = metrics.upTo(start + 1s);
        QCOMPARE(measured.acquisitions, 1);
        QCOMPARE(measured.acquire->max, 5ms);
        QCOMPARE(measured.lanes.at(0).lock, "orders");
    }

    void percentilesAreWithinOnePercent()
    {
        QVERIFY(rc::check([] {
            std::vector<Duration> samples(1 + below(200));
            LatencyHistogram histogram;
            for (auto& sample : samples)
                histogram.add(sample = fromSeconds(std::pow(10, below(11'000) / 1000.0 - 6)));
            std::ranges::sort(samples);

            for (const size_t percent : {1, 50, 90, 99}) {
                const auto exact = samples[(samples.size() * percent + 99) / 100 - 1];
                const auto found = histogram.quantile(static_cast<double>(percent) / 100);
                RC_ASSERT(std::abs(toSeconds(found) / toSeconds(exact) - 1) < 0.01);
            }
            RC_ASSERT(histogram.quantile(1).count() == samples.back().count());
        }));
    }

    void aLongRunIsBoundedAndLosesNoCount()
    {
        EventFeed run(scenarioWith({"duration=23h", "warmup=1h", "keys=100"}));
        run.iteration(0s, {0, 1}, 0, 0s, 2h);
        for (int iteration = 0; iteration < 24 * 360; ++iteration) {
            const Duration at = iteration * 10s;
            run.iteration(at, {}, iteration % 2 == 0 ? 0 : iteration % 100, 1ms, 5ms);
            run.add(at + 7ms, {.kind = LockEvent::Kind::LeaseLost});
        }
        run.metrics().mark(TimelineMark::Kind::NodeStop, Duration::max());
        const auto result = run.result();
        QCOMPARE(result.acquisitions, 23 * 360);
        QCOMPARE(result.leasesLost, 24 * 360);
        QCOMPARE(std::ssize(result.timeline), bounds::intervals);
        QCOMPARE(result.timeline.back().end, 24h);
        QCOMPARE(std::ssize(result.marks), bounds::leaseMarks + 1);
        QCOMPARE(std::ranges::count(result.marks, 24h, &TimelineMark::until), 1);
        QCOMPARE(std::ssize(result.findings), bounds::findingsOfAKind);
        QCOMPARE(std::ssize(result.hotKeys), bounds::hotKeys);
        QCOMPARE(result.hotKeys.at(0).lock, "key:0");
        QCOMPARE(result.hotKeys.at(0).acquisitions, 23 * 180);
        QVERIFY(std::ssize(result.lanes) <= bounds::lanes);

        const auto& spans = result.lanes.at(0).spans;
        QVERIFY(spans.size() <= bounds::spansInALane);
        LockSpan all{.count = 0};
        for (const auto& span : spans) {
            all.count += span.count;
            all.busy += span.busy;
        }
        QCOMPARE(all.count, 24 * 180 + 1);
        QCOMPARE(all.busy, 24 * 180 * 5ms + 2h);
        QVERIFY(spans.first().count == 1 && spans.first().to == 2h && spans.last().count == 1);
    }

    void theLimitFollowsFromWhatWasMeasured()
    {
        const auto limitOf = [](const Utilisation& utilisation, std::optional<qint64> offered = {}) {
            RunResult result{.scenario = scenarioWith(offered ? QStringList{"rate=100"} : QStringList())};
            result.acquisitions = result.carried = 1000;
            result.offered = offered;
            result.utilisation = utilisation;
            assess(result);
            return result.limitedBy;
        };
        QCOMPARE(limitOf({.generator = 0.97, .server = 0.5, .blocked = 0.9}), Bottleneck::Generator);
        QCOMPARE(limitOf({.generator = 0.5, .server = 0.97}), Bottleneck::Server);
        QCOMPARE(limitOf({.generator = 0.1, .server = 0.1, .blocked = 0.9, .working = 0.1}), Bottleneck::Lock);
        QCOMPARE(limitOf({.generator = 0.1, .blocked = 0.0, .working = 0.9}), Bottleneck::Threads);
        QCOMPARE(limitOf({.generator = 0.5, .server = 0.5, .blocked = 0.0, .working = 0.1}), std::nullopt);

        QCOMPARE(limitOf({.generator = 0.1, .blocked = 0.4, .working = 0.1}, 1000), std::nullopt);
        QCOMPARE(limitOf({.generator = 0.97}, 1000), Bottleneck::Generator);
        QCOMPARE(limitOf({.generator = 0.1, .blocked = 0.1, .working = 0.01}, 2000), Bottleneck::Lock);
        QCOMPARE(limitOf({.generator = 0.6, .working = 0.1, .generatorPeak = 1}, 2000), Bottleneck::Generator);
    }

    void roundTripsLimitARunByWhereTheyAreSpent()
    {
        const auto limitOf = [](int clients, double generator, Duration usualWait, Duration lag) {
            RunResult result{.scenario = scenarioWith({"clients=" + QString::number(clients)})};
            result.acquisitions = 1000;
            result.utilisation = {.generator = generator, .server = 0.5, .blocked = 0, .working = 0};
            result.waits.add(1ms);
            result.waits.add(usualWait, 999);
            result.generatorLag.add(lag);
            assess(result);
            return result.limitedBy;
        };
        QCOMPARE(limitOf(100, 0.6, 1500us, 100us), Bottleneck::Threads);
        QCOMPARE(limitOf(100, 0.6, 10ms, 8ms), Bottleneck::Generator);
        QCOMPARE(limitOf(100, 0.6, 10ms, 100us), std::nullopt);
        QCOMPARE(limitOf(1, 0.95, 1ms, 1ms), Bottleneck::Threads);
    }

    void everyViolationFailsARun()
    {
        for (const auto count : {&RunResult::violations, &RunResult::lostUpdates, &RunResult::tokensOutOfOrder}) {
            RunResult result{.scenario = scenarioWith({})};
            result.measured = 1s;
            result.acquisitions = 1000;
            assess(result);
            QVERIFY(result.passed);
            result.*count = 1;
            assess(result);
            QVERIFY(!result.passed);
        }
    }
};

LOCKSCOPE_TEST(TestCheckerParts)

} // namespace lockscope::testing

#include "TestCheckerParts.moc"
