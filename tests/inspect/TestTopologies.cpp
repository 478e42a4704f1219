#include "Surveying.h"
#include "lockscope/inspect/release/ReleaseWatch.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "lockscope/locks/LockClient.h"
#include "support/TestDeployment.h"

#include <QTcpSocket>
#include <QThreadPool>

#include <csignal>

namespace lockscope::testing {

using namespace inspect;

namespace {

/// On the first, second and third primary of a new cluster.
const QByteArrayList spreadNames{"b", "c", "d"};
constexpr auto failoverPatienceMs = 60'000;

/// Subscribes on one node and in one way, as a Redisson does.
class OneWayListener {
public:
    OneWayListener(const Sandbox& node, const char* subscribe, const QByteArray& channel)
    {
        QByteArray bytes;
        redis::Command("AUTH", node.server().password).appendWireFormat(bytes);
        redis::Command(subscribe, channel).appendWireFormat(bytes);
        m_socket.connectToHost(node.server().host, node.server().port);
        m_socket.write(bytes);
        if (!QTest::qWaitFor([this] { return hasReceived("subscribe"); }, failoverPatienceMs))
            qFatal("Could not subscribe: %s", m_received.constData());
    }

    [[nodiscard]] bool hasReceived(const char* text) { return (m_received += m_socket.readAll()).contains(text); }

private:
    QTcpSocket m_socket;
    QByteArray m_received;
};

void storeLock(TestDeployment& deployment, const QByteArray& name)
{
    const auto& primary = deployment.primaryOf(name);
    deployment.callOn(primary, "HSET", name, ada, 1);
    deployment.callOn(primary, "PEXPIRE", name, storedLease);
}

void storeSpreadLocks(TestDeployment& deployment)
{
    for (const auto& name : spreadNames)
        storeLock(deployment, name);
}

redis::Server addUser(TestDeployment& deployment, const QByteArray& rules)
{
    const auto [words, login] = limitedUser(deployment.server(), rules);
    for (const auto& node : deployment.nodes())
        deployment.callOn(*node, "ACL", "SETUSER", words);
    return login;
}

QString releaseOn(const redis::Server& server, const QByteArray& name, const QByteArray& owner = ada)
{
    Scheduler scheduler;
    const auto attempt =
        await(forceRelease(scheduler, {.server = server}, {.name = name, .owner = owner, .reason = "stuck"})).value();
    return attempt.outcome == ReleaseOutcome::Released ? "released" : messageOf(attempt);
}

QString troubleOf(const Survey& found)
{
    return found.error ? found.error->message : QString();
}

} // namespace

class TestTopologies : public QObject {
    Q_OBJECT

    using Layout = Deployment::Kind;

private Q_SLOTS:
    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }

    void listsAWholeClusterWithTheDocumentedRights()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        storeSpreadLocks(cluster);
        for (const auto& rules :
             {QByteArray(lookingRules), QByteArray("%R~* +scan +hscan +pttl +cluster|slots +exists +asking")}) {
            auto login = addUser(cluster, rules);
            login.alternates.clear();
            const auto found = surveyOf({.options = {.server = login}});
            QCOMPARE(troubleOf(found), "");
            QCOMPARE(namesIn(found.snapshot), spreadNames);
            QCOMPARE(summaryOf(found.snapshot.status.nodes), "cluster 3/3");
            QCOMPARE(limitationsOf(found.snapshot.status).isEmpty(), rules == lookingRules);
        }
    }

    void countsAndWakesWaitersOfBothSortsOnAnyNode()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        storeSpreadLocks(cluster);
        OneWayListener first(cluster.primaryOf("c"), "SUBSCRIBE", "redisson_lock__channel:{b}");
        const OneWayListener second(cluster.primaryOf("d"), "SUBSCRIBE", "redisson_lock__channel:{b}");
        OneWayListener sharded(cluster.primaryOf("c"), "SSUBSCRIBE", "redisson_lock__channel:{c}");

        const auto login = addUser(cluster, QByteArray(lookingRules) + releasingRules);
        const auto found = surveyOf({.options = {.server = login, .discovery = DiscoveryScope::Contended}}).snapshot;
        QCOMPARE(namesIn(found), QByteArrayList({"b", "c"}));
        QCOMPARE(found.find("b")->state().waitingClients, 2);
        QCOMPARE(found.find("c")->state().waitingClients, 1);

        const ReleaseWatch watch(login, *found.find("c"));
        QTRY_VERIFY(cluster.callOn(cluster.primaryOf("redisson_lock__channel:*c*"), "PUBSUB", "NUMPAT").integer > 0);
        QTRY_VERIFY(!watch.isStarting());
        QVERIFY(!watch.isListening());

        QCOMPARE(releaseOn(login, "b"), "released");
        QCOMPARE(releaseOn(login, "c"), "released");
        QTRY_VERIFY(first.hasReceived("message") && sharded.hasReceived("smessage"));

        const auto muted = addUser(cluster, QByteArray(lookingRules) + releasingRules + " -spublish");
        QVERIFY(releaseOn(muted, "d").contains("failed"));
        QVERIFY(sampleLock(cluster.server(), "d").lock->state().isHeld());
    }

    void releasesEveryKindOnACluster()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        const auto login = addUser(cluster, QByteArray(lookingRules) + releasingRules);
        const LockClient holder({.server = cluster.server()});
        const LockClient waiter({.server = cluster.server()});
        for (const auto& [kind, name] : lockKindNames) {
            VERIFY_OK(await(holder.lock(name, kind).lock(Owner(), storedLease)));
            const auto waiting = waiter.lock(name, kind == LockKind::Read ? LockKind::Write : kind).lock(Owner());
            QTRY_COMPARE(sampleLock(login, name).lock->state().waitingClients, kind == LockKind::Spin ? 0 : 1);
            QCOMPARE(releaseOn(login, name, sampleLock(login, name).lock->state().holders.front().owner), "released");
            QTRY_VERIFY(waiting.isReady());
        }
        storeLock(cluster, "stray}brace");
        QCOMPARE(releaseOn(login, "stray}brace"), "released");
    }

    void findsAndReleasesTheOtherFormatsOnACluster()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        const auto login = addUser(cluster, QByteArray(lookingRules) + releasingRules);
        const QByteArray token = "q83vEjRWeJq83vEjRWeJq83v";
        const QByteArray permit(32, 'c');
        cluster.callOn(cluster.primaryOf("lock:a"), "SET", "lock:a", token);
        cluster.callOn(cluster.primaryOf("c"), "RPUSH", "redisson_lock_queue:{c}", ada);
        cluster.callOn(cluster.primaryOf("d"), "SET", "d", 0);
        cluster.callOn(cluster.primaryOf("d"), "ZADD", "{d}:timeout", "4102444800000", permit);
        OneWayListener sharded(cluster.primaryOf("d"), "SSUBSCRIBE", "redisson_sc:{d}");
        const SurveyRequest listing{.options = {.server = login, .paced = false}};
        QCOMPARE(namesIn(surveyOf(listing).snapshot), QByteArrayList({"c", "d", "lock:a"}));

        Scheduler scheduler;
        for (auto request : QList<ReleaseRequest>{{.name = "lock:a", .owner = token, .confirmsGuess = true},
                                                  {.name = "c", .target = ReleaseTarget::Waiter, .owner = ada},
                                                  {.name = "d", .owner = permit}}) {
            request.reason = "stuck";
            QCOMPARE(await(forceRelease(scheduler, {.server = login}, request)).value().outcome,
                     ReleaseOutcome::Released);
        }
        QTRY_VERIFY(sharded.hasReceived("smessage"));
        // Its waiter still listens.
        QCOMPARE(namesIn(surveyOf(listing).snapshot), QByteArrayList{"d"});
    }

    void followsALockWhileItsSlotMoves()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        storeSpreadLocks(cluster);
        const Inspector inspector({.server = cluster.server()});
        QTRY_COMPARE(namesIn(*inspector.snapshot()), spreadNames);
        bool wasMissed = false;
        connect(&inspector, &Inspector::snapshotTaken, &inspector,
                [&](const SnapshotPointer& snapshot) { wasMissed = wasMissed || !snapshot->find("b"); });
        const auto isReadAgain = [&](TimePoint since) {
            return inspector.snapshot()->find("b")->state().askedAt > since;
        };

        const auto& target = cluster.primaryOf("d");
        cluster.beginMigration("b", target);
        auto since = now();
        QTRY_VERIFY(wasMissed || isReadAgain(since));
        cluster.finishMigration("b", target);
        since = now();
        QTRY_VERIFY(wasMissed || isReadAgain(since));
        QVERIFY(!wasMissed);
        QCOMPARE(releaseOn(cluster.server(), "b"), "released");
    }

    void releasesALockThatItsSlotHasYetToTakeAlong()
    {
        TestDeployment cluster({.kind = Layout::Cluster});
        const auto& source = cluster.primaryOf("b");
        const QByteArray name = "lock:{b}";
        cluster.callOn(source, "SET", name, ada, "PX", storedLease);
        cluster.openMigration(name, cluster.primaryOf("d"));

        Scheduler scheduler;
        const ReleaseRequest request{.name = name, .owner = ada, .reason = "stuck", .confirmsGuess = true};
        const auto attempt = await(forceRelease(scheduler, {.server = cluster.server()}, request)).value();
        QCOMPARE(cluster.callOn(source, "DBSIZE").integer, 0);
        QVERIFY2(attempt.outcome == ReleaseOutcome::Released, qPrintable(messageOf(attempt)));
    }

    void showsThatANodeIsDown_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("dead") << SIGKILL;
        QTest::newRow("silent") << SIGSTOP;
    }

    void showsThatANodeIsDown()
    {
        QFETCH(int, signal);
        TestDeployment cluster({.kind = Layout::Cluster, .configuration = "cluster-require-full-coverage no\n"});
        storeSpreadLocks(cluster);
        const Inspector inspector({.server = cluster.server()});
        QTRY_COMPARE(namesIn(*inspector.snapshot()), spreadNames);
        const auto& victim = cluster.primaryOf("c");
        QCOMPARE(::kill(static_cast<pid_t>(victim.processId()), signal), 0);

        QTRY_COMPARE_WITH_TIMEOUT(summaryOf(inspector.snapshot()->status.nodes), "cluster 2/3", failoverPatienceMs);
        const auto isStale = [&](const char* name) {
            return inspector.snapshot()->status.isStaleAt(now(), inspector.snapshot()->find(name)->state());
        };
        QTRY_VERIFY(isStale("c") && !isStale("b") && !isStale("d"));
        QVERIFY(inspector.snapshot()->status.gap().value().message.contains(victim.endpoint().label()));

        const auto found = surveyOf({.options = {.server = cluster.server()}});
        QCOMPARE(namesIn(found.snapshot), QByteArrayList({"b", "d"}));
        QVERIFY2(troubleOf(found).contains(victim.endpoint().label()), qPrintable(troubleOf(found)));
        QVERIFY(sampleLock(cluster.server(), "b").lock);
        QVERIFY(sampleLock(cluster.server(), "c").problem);
    }

    void showsThatASlotIsUnserved()
    {
        TestDeployment cluster({.kind = Layout::Cluster, .configuration = "cluster-require-full-coverage no\n"});
        storeSpreadLocks(cluster);
        for (const auto& node : cluster.nodes())
            cluster.callOn(*node, "CLUSTER", "DELSLOTS", 0);
        const auto found = surveyOf({.options = {.server = cluster.server()}});
        QCOMPARE(namesIn(found.snapshot), spreadNames);
        QVERIFY2(troubleOf(found).contains("no node"), qPrintable(troubleOf(found)));
    }

    void followsAFailover_data()
    {
        QTest::addColumn<Layout>("layout");
        QTest::newRow("sentinel") << Layout::Sentinel;
        QTest::newRow("cluster") << Layout::Cluster;
    }

    void followsAFailover()
    {
        QFETCH(Layout, layout);
        TestDeployment deployment({.kind = layout, .replicas = 1});
        storeLock(deployment, "job");
        auto& first = deployment.primaryOf("job");
        const auto place = std::ranges::find(deployment.nodes(), &first, &std::unique_ptr<Sandbox>::get);
        const auto& replica = *place[std::ssize(deployment.nodes()) / 2];
        QTRY_COMPARE(deployment.callOn(replica, "DBSIZE").integer, 1);
        const Inspector inspector({.server = deployment.server()});
        QTRY_VERIFY(inspector.snapshot()->find("job"));

        first.stop();
        QTRY_VERIFY_WITH_TIMEOUT(&deployment.primaryOf("job") != &first, failoverPatienceMs);
        const auto isWhole = [&] {
            const auto& status = inspector.snapshot()->status;
            return !status.isStaleAt(now()) && !status.gap()
                && std::ranges::count(status.nodes.topology.primaries, first.endpoint()) == 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isWhole(), failoverPatienceMs);
        storeLock(deployment, "{job}:later");
        QTRY_COMPARE_WITH_TIMEOUT(namesIn(*inspector.snapshot()), QByteArrayList({"job", "{job}:later"}),
                                  failoverPatienceMs);
        QCOMPARE(releaseOn(deployment.server(), "job"), "released");
    }

    void labelsAReplica()
    {
        TestDeployment deployment({.kind = Layout::Sentinel, .replicas = 1});
        storeLock(deployment, "job");
        const auto& replica = *deployment.nodes().back();
        QTRY_VERIFY(deployment.callOn(replica, "PTTL", "job").integer > 0);

        const auto found = surveyOf({.options = {.server = replica.server()}}).snapshot;
        QCOMPARE(summaryOf(found.status.nodes), "replica");
        QCOMPARE(found.locks.at(0)->state().waitingClients, std::nullopt);
        const auto refusal = releaseOn(replica.server(), "job");
        QVERIFY2(refusal.contains("replica"), qPrintable(refusal));
    }
};

LOCKSCOPE_TEST(TestTopologies)

} // namespace lockscope::testing

#include "TestTopologies.moc"
