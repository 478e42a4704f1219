#include "bench/Competitor.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <numeric>

namespace lockscope::bench {

namespace {

std::vector<qint64> countsOf(const QJsonValue& array)
{
    std::vector<qint64> counts;
    for (const auto count : array.toArray())
        counts.push_back(count.toInteger());
    return counts;
}

qint64 sumOf(const std::vector<qint64>& counts)
{
    return std::accumulate(counts.begin(), counts.end(), qint64{0});
}

Duration percentile(const std::vector<qint64>& buckets, double share)
{
    auto left = static_cast<qint64>(std::ceil(share * static_cast<double>(sumOf(buckets))));
    const auto bucket = std::ranges::find_if(buckets, [&](qint64 count) { return (left -= count) <= 0; });
    return latencyOf(bucket - buckets.begin());
}

} // namespace

Competitor::Competitor(Side side, Servers& servers, Timing timing)
    : m_side(side)
    , m_servers(servers)
    , m_timing(timing)
{
}

void Competitor::begin(bool onCluster)
{
    m_servers.prepare(onCluster);
    if (m_process)
        return;
    if (m_side == Side::Java) {
        m_process = testing::startJava(NEWEST_REDISSON, "Bench");
        return;
    }
    const QStringList arguments{m_side == Side::RedissonProfile ? "redisson" : "native",
                                m_side == Side::Blocking ? "blocking" : "awaiting"};
    m_process =
        std::make_unique<testing::Child>(QCoreApplication::applicationDirPath() + "/bench_contenders", arguments);
}

template <typename T>
Result<T> Competitor::end(T measurement)
{
    ask("close");
    waitUntilIdle();
    if (m_failure.isEmpty())
        return measurement;
    m_process.reset();
    m_warmUpPairs = 0;
    return fail(ErrorCode::Process, QString::fromUtf8(std::exchange(m_failure, {})));
}

QByteArray Competitor::ask(const QString& request)
{
    if (!m_failure.isEmpty())
        return {};
    m_process->send(request.toUtf8());
    auto answer = m_process->receive(2min + (3 * m_timing.run));
    if (answer.startsWith("error"))
        m_failure = std::exchange(answer, {});
    return answer;
}

Result<Measurement> Competitor::measure(const Workload& workload)
{
    begin(workload.isOnCluster);
    const auto urls = m_servers.urls(QByteArrayView(workload.kind) == "redlock" ? redLockNodes : 1);
    ask(QString::asprintf("open urls=%s watchdog=30000 id=%s kind=%s clients=%d threads=%d take=%d pool=%d sorted=%d "
                          "hold=%d lease=%d async=%d cluster=%d",
                          urls.constData(), workload.id, workload.kind, workload.clients, workload.threads,
                          workload.take, workload.pool, static_cast<int>(workload.isSorted),
                          static_cast<int>(workload.hold / 1ms), static_cast<int>(workload.lease / 1ms),
                          static_cast<int>(workload.isAsync), static_cast<int>(workload.isOnCluster)));

    // A stall lasts 4.5 s, so nothing warms up in it, and a short run would show only its start.
    if (workload.stalls() && (m_side == Side::Java || m_side == Side::RedissonProfile))
        return end(measureRun(3 * m_timing.run));

    const bool wasSteady = warmUp();
    std::vector<Measurement> runs(m_timing.runs);
    std::ranges::generate(runs, [this] { return measureRun(m_timing.run); });
    std::ranges::sort(runs, {}, &Measurement::pairsPerSecond);
    auto median = runs[runs.size() / 2];
    median.wasSteady = wasSteady;
    return end(median);
}

QJsonObject Competitor::run(Milliseconds length)
{
    return QJsonDocument::fromJson(ask(QString("run millis=%1").arg(length.count()))).object();
}

Measurement Competitor::measureRun(Milliseconds length)
{
    m_servers.resetStatistics();
    const auto serverBefore = m_servers.cpuTime();
    const auto clientBefore = cpuTimeOf(m_process->processId());
    const auto tally = run(length);
    const auto clientCpu = cpuTimeOf(m_process->processId()) - clientBefore;
    const auto serverCpu = m_servers.cpuTime() - serverBefore;

    const auto served = countsOf(tally["served"]);
    const auto latencies = countsOf(tally["latencies"]);
    const auto pairs = sumOf(latencies);
    if (pairs == 0)
        return {};
    return {.pairsPerSecond = static_cast<double>(sumOf(served)) / toSeconds(length),
            .p50 = percentile(latencies, 0.5),
            .p99 = percentile(latencies, 0.99),
            .hold = Duration(tally["held_ns"].toInteger()) / pairs,
            .fewest = std::ranges::min(served),
            .most = std::ranges::max(served),
            .clientCpuPerPair = clientCpu / pairs,
            .serverCpuPerPair = serverCpu / pairs,
            .residentMebibytes = residentMebibytesOf(m_process->processId()),
            .scripts = m_servers.scriptTimes()};
}

// In bursts, since the compiler's threads hardly get a core while 64 contenders run.
bool Competitor::warmUp()
{
    constexpr qint64 settledJitMs = 150;
    // The compiler also falls quiet between its tiers, until methods have been called often enough.
    constexpr qint64 leastPairsOfAJvm = 150'000;
    if (m_side != Side::Java) {
        run(200ms);
        return true;
    }
    qint64 bestPairs = 0;
    qint64 jitMs = 0;
    int steadyBursts = 0;
    for (const auto limit = now() + m_timing.warmUpLimit; steadyBursts < 2 && now() < limit && m_failure.isEmpty();) {
        // Over an added round trip, those calls would take minutes.
        const bool isCold = m_warmUpPairs < leastPairsOfAJvm && m_servers.network().added() > 0ms;
        m_servers.network().setDelayed(!isCold);
        const auto tally = run(1s);
        m_servers.network().setDelayed(true);
        const auto pairs = sumOf(countsOf(tally["served"]));
        const auto jitMsBefore = std::exchange(jitMs, tally["jit_ms"].toInteger());
        m_warmUpPairs += pairs;
        const bool isSteady =
            m_warmUpPairs >= leastPairsOfAJvm && pairs * 100 <= bestPairs * 105 && jitMs - jitMsBefore <= settledJitMs;
        steadyBursts = isSteady ? steadyBursts + 1 : 0;
        bestPairs = isCold ? 0 : std::max(bestPairs, pairs);
        waitUntilIdle();
    }
    return steadyBursts == 2;
}

void Competitor::waitUntilIdle()
{
    constexpr auto step = 50ms;
    for (const auto limit = now() + 3s; now() < limit;) {
        const auto before = cpuTimeOf(m_process->processId());
        testing::letPass(step);
        if (cpuTimeOf(m_process->processId()) - before < step / 10)
            return;
    }
}

Result<UpkeepMeasurement> Competitor::measure(const Upkeep& upkeep)
{
    begin(false);
    ask(QString("keep urls=%1 cluster=0 watchdog=%2 locks=%3")
            .arg(QString::fromUtf8(m_servers.urls(1)))
            .arg(upkeep.watchdog.count())
            .arg(upkeep.locks));

    // Longer than a lease, so that only renewals can carry a lock through.
    const auto length = upkeep.watchdog * 3 / 2;
    const auto perSecond = [=](Duration time) { return fromSeconds(toSeconds(time) / toSeconds(length)); };
    m_servers.resetStatistics();
    const auto serverBefore = m_servers.cpuTime();
    const auto clientBefore = cpuTimeOf(m_process->processId());
    const auto reportedLost = ask(QString("idle millis=%1").arg(length.count())).toLongLong();
    UpkeepMeasurement measurement{.renewalsPerSecond = m_servers.renewals() / toSeconds(length),
                                  .clientCpuPerSecond = perSecond(cpuTimeOf(m_process->processId()) - clientBefore),
                                  .serverCpuPerSecond = perSecond(m_servers.cpuTime() - serverBefore),
                                  .residentMebibytes = residentMebibytesOf(m_process->processId()),
                                  .scripts = m_servers.scriptTimes()};
    measurement.lost = std::max(reportedLost, upkeep.locks - m_servers.keyCount());
    return end(measurement);
}

} // namespace lockscope::bench
