#include "interop/Fleet.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/load/run/Run.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/trace/TraceScenario.h"
#include "lockscope/trace/LiveTrace.h"

#include <QSignalSpy>

namespace lockscope::testing {

struct CycleKind {
    const char* name;
    /// How many locks deadlock. A near miss has none.
    int size;
    /// It can be staged before the trace: its holders renew, its waiters come back, and it lasts.
    bool mayBeOlder = true;
};
constexpr auto cycleKinds = std::to_array<CycleKind>({{"pair", 2},
                                                      {"ring", 5},
                                                      {"fair", 2},
                                                      {"writers", 2},
                                                      {"spin", 2},
                                                      {"upgrade", 1},
                                                      {"bystanders", 2},
                                                      {"fixed-leases", 2, false},
                                                      {"multi", 2, false},
                                                      {"refused", 0},
                                                      {"timed-out", 0},
                                                      {"lost-lease", 0, false}});

/// Traces real services, in which deadlocks, near misses and lost leases are staged. $WATCHDOG is their lease.
class TestTracedFleet : public QObject {
    Q_OBJECT

    struct Truth {
        QSet<QString> clients;
        /// Each as its sorted names.
        QStringList deadlocks;
        QStringList lostLeases;
    };

    static bool canStage(const Fleet::Service& service, const QByteArray& kind)
    {
        return (kind != "fair" || service.hasFairLocks) && (kind != "spin" || service.version != OLDEST_REDISSON)
            && (kind != "fenced" || service.version == NEWEST_REDISSON);
    }

    /// A NameMapper's prefix is left off.
    static QString joined(QStringList names)
    {
        names.replaceInStrings("app:", "").sort();
        return names.join(' ');
    }

    static void stageCycles(const Fleet::Service& service, bool isOlder, bool subscribesOnReplicas, Truth& truth)
    {
        for (const auto& kind : cycleKinds) {
            // Its waiters show only when the lease that they saw runs out, which a short trace must see to be sure.
            const bool isTooLate = !isOlder && kind.name == QString("bystanders");
            // With no subscription to be seen, nothing shows when a wait of a few seconds ended.
            if (subscribesOnReplicas && kind.name == QString("multi"))
                continue;
            if (!canStage(service, kind.name) || (isOlder && !kind.mayBeOlder) || isTooLate)
                continue;
            const auto name = QString("%1/%2/%3").arg(service.version, isOlder ? "old" : "new", kind.name);
            QCOMPARE(service.java->ask(QString("cycle %1 %2").arg(kind.name, name).toUtf8()), "ok");
            QStringList names;
            for (int place = 0; place < kind.size; ++place)
                names << QString("%1-%2").arg(name).arg(place);
            if (kind.size > 0)
                truth.deadlocks << joined(names);
            if (kind.name == QString("lost-lease"))
                truth.lostLeases << name + "-0";
        }
    }

    static analysis::TracedPattern patternEnding(const analysis::TraceFacts& facts, const QString& ending)
    {
        const auto found =
            std::ranges::find_if(facts.patterns, [&](const auto& one) { return one.pattern.endsWith(ending); });
        return found == facts.patterns.end() ? analysis::TracedPattern() : *found;
    }

    static void compareWithLogs(const QMap<QByteArray, QByteArray>& logs, const analysis::TraceFacts& facts)
    {
        double worst = 0;
        qint64 total = 0;
        for (const auto& [prefix, log] : logs.asKeyValueRange()) {
            const auto pattern = patternEnding(facts, prefix + '*');
            const auto figures = log.split(' ');
            QVERIFY2(pattern.acquisitions == figures[0].toLongLong(),
                     qPrintable(prefix + log + " against " + QString::number(pattern.acquisitions)));
            const auto error = toMilliseconds(pattern.hold.value().p50 - Duration(figures[1].toLongLong()));
            worst = std::max(worst, std::abs(error));
            total += pattern.acquisitions;
        }
        qInfo("%lld holds were counted as the JVMs logged them, with medians within %.2f ms", total, worst);
        // The server's hold has the JVM's delays in it too, which depend on the machine. scripts/long/trace asks for 2.
        QVERIFY(worst < qEnvironmentVariable("HOLD_ERROR_MS", "100").toDouble());
    }

    static void compareWithTruth(Truth truth, const analysis::TraceFacts& facts)
    {
        QCOMPARE(facts.incompleteBecause, QString());
        QStringList found;
        for (const auto& deadlock : facts.deadlocks)
            found << joined(deadlock.names);
        found.removeDuplicates();
        QStringList mistakes;
        for (const auto& deadlock : std::as_const(truth.deadlocks)) {
            if (!found.removeOne(deadlock))
                mistakes << "missed: " + deadlock;
        }
        for (const auto& lost : facts.lostLeases) {
            if (!truth.lostLeases.removeOne(joined({lost.name})) || lost.inside.size() != 1)
                mistakes << "wrong lost lease: " + lost.name;
        }
        for (const auto& client : facts.clients) {
            if (client.address == "127.0.0.1" && client.name == "fleet")
                truth.clients.remove(client.id);
        }
        mistakes +=
            found.replaceInStrings(QRegularExpression("^"), "false: ") + truth.lostLeases + truth.clients.values();
        QVERIFY2(mistakes.isEmpty(), qPrintable(mistakes.join('\n')));
        qInfo("%lld deadlocks were found, and no false one, among %lld commands", truth.deadlocks.size(),
              facts.commands);
    }

    static Task<Result<trace::TraceResult>> beginTrace(Scheduler& scheduler, const trace::TraceRequest& request,
                                                       TestDeployment& deployment)
    {
        auto task = trace::traceServer(scheduler, request, {});
        const auto isMonitored = [&](const auto& node) {
            return deployment.callOn(*node, "CLIENT", "LIST").bytes.contains("cmd=monitor");
        };
        std::ignore = QTest::qWaitFor([&] { return std::ranges::any_of(deployment.nodes(), isMonitored); });
        letPass(100ms);
        return task;
    }

private Q_SLOTS:
    void findsEveryCycleAndCountsAsTheServicesDo_data()
    {
        QTest::addColumn<Deployment::Kind>("topology");
        for (const auto& [topology, name] : Deployment::kindNames)
            QTest::newRow(name) << topology;
    }

    void findsEveryCycleAndCountsAsTheServicesDo()
    {
        QFETCH(const Deployment::Kind, topology);
        const auto watchdog = parseDuration(qEnvironmentVariable("WATCHDOG", "9s")).value();
        const bool isSentinel = topology == Deployment::Kind::Sentinel;
        TestDeployment deployment({.kind = topology, .replicas = isSentinel ? 1 : 0});
        const Fleet fleet(deployment, std::chrono::round<Milliseconds>(watchdog));
        Truth truth;
        for (const auto& service : fleet.services()) {
            for (const auto& id : service.java->ask("pair").split(' '))
                truth.clients << id;
            stageCycles(service, true, isSentinel, truth);
        }
        // After its first retry, an old version's fair waiter sleeps for minutes.
        letPass(watchdog + 1s);

        Scheduler scheduler;
        // A busy JVM renews out of step with its waiters, who then show only by their second try.
        const auto length = std::max<Duration>(watchdog + 5s, 20s);
        auto tracing = beginTrace(scheduler, {.server = deployment.server(), .length = length}, deployment);
        QList<std::pair<QByteArray, Child*>> timed;
        for (char letter = 'a'; const auto& service : fleet.services()) {
            stageCycles(service, false, isSentinel, truth);
            for (const QByteArray kind : {"reentrant", "fair", "read", "write", "spin", "fenced"}) {
                if (!canStage(service, kind))
                    continue;
                const auto& [prefix, java] =
                    timed.emplace_back("timed-" + kind + '-' + letter + ':', service.java.get());
                QCOMPARE(java->ask("timed " + prefix + ' ' + kind + " 2 3 20 320 50 "
                                   + QByteArray::number(qint64{length / 2 / 1ms})),
                         "ok");
            }
            ++letter;
        }
        QMap<QByteArray, QByteArray> logs;
        for (const auto& [prefix, java] : timed)
            logs[prefix] = java->ask("log " + prefix);
        const auto traced = await(std::move(tracing));
        VERIFY_OK(traced);
        compareWithTruth(truth, traced->facts);
        compareWithLogs(logs, traced->facts);
    }

    void aLoadTestMadeFromATraceBehavesAsTheServiceDid_data()
    {
        QTest::addColumn<QByteArray>("traffic");
        QTest::newRow("one hot lock") << QByteArray("reentrant 4 1 20 40 100");
        QTest::newRow("a fair pool") << QByteArray("fair 8 3 20 60 30");
        QTest::newRow("MultiLocks") << QByteArray("multi 6 5 20 40 40");
    }

    void aLoadTestMadeFromATraceBehavesAsTheServiceDid()
    {
        QFETCH(const QByteArray, traffic);
        const auto length = parseDuration(qEnvironmentVariable("IMITATE_FOR", "5s")).value();
        TestDeployment deployment({});
        const auto java = startJava(NEWEST_REDISSON, "Fleet");
        QCOMPARE(
            java->ask("connect topology=single watchdog=30000 nodes=" + deployment.server().endpoint().label().toUtf8()
                      + " password=" + deployment.server().password),
            "ok");
        QVERIFY(!java->ask("pair").startsWith("error"));
        QCOMPARE(java->ask("timed sku: " + traffic + " 600000"), "ok");
        letPass(2s);
        Scheduler scheduler;
        auto traced = await(trace::traceServer(scheduler, {.server = deployment.server(), .length = length}, {}));
        VERIFY_OK(traced);
        const auto real = load::resultOfTrace(traced->measurements, traced->facts, {});
        const auto scenario = report::scenarioFromTrace(real);
        VERIFY_OK(scenario);
        QCOMPARE(scenario->contenders(), 2 * traffic.split(' ')[1].toInt());
        QCOMPARE(scenario->groups[0].poolSize(), traffic.split(' ')[2].toInt());
        QCOMPARE(scenario->groups[0].namesTaken(), traffic.startsWith("multi") ? 2 : 1);

        load::Run run(*scenario, {});
        QSignalSpy finished(&run, &load::Run::finished);
        run.start();
        QVERIFY(finished.wait(120'000));
        const auto imitated = finished[0][0].value<load::RunResult>();
        const double throughput = imitated.throughput() / real.throughput();
        const double wait = toSeconds(imitated.acquire.value().p50) / toSeconds(real.acquire.value().p50);
        qInfo("Throughput is %.2f of the trace's %.0f/s, and the median wait %.2f of its %.1f ms", throughput,
              real.throughput(), wait, toMilliseconds(real.acquire->p50));
        // A few seconds are too few for a steady median. scripts/long/trace runs longer, and asks for 20 %.
        const double allowed = qEnvironmentVariable("IMITATION_ERROR", "2").toDouble();
        QVERIFY2(std::max({throughput, 1 / throughput, wait, 1 / wait}) < 1 + allowed,
                 load::scenarioText(*scenario).constData());
    }
};

LOCKSCOPE_TEST(TestTracedFleet)

} // namespace lockscope::testing

#include "TestTracedFleet.moc"
