#include "lockscope/base/text/Units.h"
#include "lockscope/locks/Keys.h"
#include "soak/Referee.h"
#include "soak/ServerFaults.h"

#include <QDir>
#include <QRandomGenerator>

#include <malloc.h>

namespace lockscope::testing {

/// $SEED decides the faults, their targets and every contender's waits and holds. Each topology runs for $SOAK.
class TestMixedFaults : public QObject {
    Q_OBJECT

    static qint64 heapInUse() { return static_cast<qint64>(mallinfo2().uordblks + mallinfo2().hblkhd); }
    static qint64 openFiles() { return QDir("/proc/self/fd").count(); }

    static qint64 leastOfSecondQuarter(const QList<qint64>& samples)
    {
        return std::ranges::min(samples.sliced(samples.size() / 4, samples.size() / 4));
    }

    /// From the second quarter to the last. The least of each, since buffers come and go.
    static qint64 growthOf(const QList<qint64>& samples)
    {
        return std::ranges::min(samples.last(samples.size() / 4)) - leastOfSecondQuarter(samples);
    }

    /// Each key with the owners in it. A fencing token is meant to stay.
    static QByteArrayList keysIn(TestDeployment& deployment)
    {
        constexpr auto members = "local read = ({hash = {'HKEYS', KEYS[1]}, list = {'LRANGE', KEYS[1], 0, -1}, "
                                 "zset = {'ZRANGE', KEYS[1], 0, -1}})[redis.call('TYPE', KEYS[1]).ok] "
                                 "return read and table.concat(redis.call(unpack(read)), ' ') or ''";
        QByteArrayList found;
        for (const auto* node : primariesOf(deployment)) {
            for (const auto& key : deployment.callOn(*node, "KEYS", "*").elements) {
                if (!key.bytes.startsWith(keys::fencingTokenPrefix))
                    found << key.bytes + ' ' + deployment.callOn(*node, "EVAL", members, 1, key.bytes).bytes;
            }
        }
        return found;
    }

private Q_SLOTS:
    void nobodyOverlapsSticksLeaksOrGrows_data()
    {
        QTest::addColumn<Deployment::Kind>("topology");
        for (const auto& [topology, name] : Deployment::kindNames)
            QTest::newRow(name) << topology;
    }

    void nobodyOverlapsSticksLeaksOrGrows()
    {
        QFETCH(const Deployment::Kind, topology);
        const auto seed = qEnvironmentVariable("SEED", "1").toUInt();
        const auto length = parseDuration(qEnvironmentVariable("SOAK", "3m"));
        VERIFY_OK(length);
        TestDeployment deployment({.kind = topology, .replicas = 1});
        Crowd crowd(deployment, seed);
        Referee referee(crowd);
        QCOMPARE(referee.awaitEveryone().join("; "), "");

        QRandomGenerator random(seed);
        const auto names = Crowd::lockNames();
        QList<qint64> heap;
        QList<qint64> files;
        for (const auto end = now() + *length; now() < end || heap.size() < 8;) {
            auto faults = serverFaultsOf(topology);
            std::ranges::shuffle(faults, random);
            for (const auto fault : std::as_const(faults)) {
                const auto& name = names[random.bounded(names.size())];
                const auto start = now();
                QVERIFY(inflict(fault, deployment, name));
                if (losesData(fault))
                    referee.noteLossOfData(start, now());
                const auto complaints = referee.awaitEveryone();
                heap << heapInUse();
                files << openFiles();
                qInfo("%s at %s: %s, %lld KiB, %lld files", qPrintable(nameOf(fault, serverFaultNames)),
                      name.constData(), qPrintable(formatDuration(now() - start)), heap.back() / 1024, files.back());
                QVERIFY2(complaints.isEmpty(),
                         qPrintable(complaints.join("; ") + '\n' + crowd.withProfiles(keysIn(deployment).join('\n'))));
            }
        }
        QCOMPARE(referee.awaitEveryone().join("; "), "");
        qInfo("%lld faults, %s; the heap grew by %lld KiB", heap.size(), qPrintable(referee.summary()),
              growthOf(heap) / 1024);
        // Each node that is used for the first time adds two connections of each of our two clients. Their buffers
        // outlast the node, so it is the most that were ever open which counts.
        const auto newConnections = std::ranges::max(files) - leastOfSecondQuarter(files);
        QCOMPARE_LE(newConnections, 4 * std::ssize(deployment.nodes()) / 2);
        QCOMPARE_LT(growthOf(heap) / 1024, 100 + 64 * newConnections);

        QVERIFY(crowd.stop());
        letPass(1s);
        for (const auto& key : keysIn(deployment))
            QVERIFY2(crowd.withProfiles(key) == QString::fromUtf8(key), qPrintable(crowd.withProfiles(key)));
        // What Redisson entered twice, and the receipts for its unlocks, have to expire.
        QTRY_COMPARE_WITH_TIMEOUT(keysIn(deployment).join("; "), "", 60'000);
    }
};

LOCKSCOPE_TEST(TestMixedFaults)

} // namespace lockscope::testing

#include "TestMixedFaults.moc"
