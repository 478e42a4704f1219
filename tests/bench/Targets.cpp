#include "bench/Report.h"
#include "lockscope/base/Units.h"

#include <numeric>

namespace lockscope::bench {

namespace {

/// The cases to which a target applies, each with how far it is on the right side of the line.
class Verdict {
public:
    /// A margin of 1 or more meets the target.
    void add(double margin, const QString& figure) { m_cases.emplace(margin, figure); }

    [[nodiscard]] QString text() const
    {
        if (m_cases.empty())
            return "not measured";
        QStringList missed;
        for (const auto& [margin, figure] : m_cases) {
            if (margin < 1)
                missed << figure;
        }
        if (m_cases.size() == 1)
            return (missed.isEmpty() ? "met: " : "**missed**: ") + m_cases.begin()->second;
        if (missed.isEmpty())
            return QString("met on all %1; closest: %2").arg(m_cases.size()).arg(m_cases.begin()->second);
        return QString("**missed** on %1 of %2: %3").arg(missed.size()).arg(m_cases.size()).arg(missed.join("; "));
    }

private:
    std::multimap<double, QString> m_cases;
};

/// Holds one of our sides to the targets.
class Judge {
public:
    Judge(const Results& results, Side side)
        : m_results(results)
        , m_side(side)
    {
        for (const auto& [workload, sides] : results.runs) {
            if (!sides.contains(side))
                continue;
            judgeAlone(*workload, sides.at(side));
            if (workload->stalls())
                judgeRandomOrder(*workload, sides.at(side));
            else if (sides.contains(Side::Java))
                judgeAgainstPeer(*workload, sides.at(side), sides.at(Side::Java));
        }
        judgeMean();
        judgeUpkeep();
    }

    Verdict inFlight;
    Verdict randomOrder;
    Verdict eachWorkload;
    Verdict cluster;
    Verdict bounded;
    Verdict mean;
    Verdict serverLimit;
    Verdict cpu;
    Verdict memory;
    Verdict hotLatency;
    Verdict served;
    Verdict upkeep;
    Verdict scripts;

private:
    static QString on(const Workload& workload, const QString& figure)
    {
        return QString("`%1` %2").arg(workload.id, figure);
    }

    static QString percent(double share) { return QString::number(share * 100, 'f', 0) + " %"; }

    void judgeAlone(const Workload& workload, const Measurement& ours)
    {
        if (workload.isHot())
            served.add(static_cast<double>(ours.fewest), on(workload, "fewest " + formatCount(ours.fewest)));
        if (workload.isAsync && !workload.isOnCluster && m_results.limit) {
            const double ratio = ours.pairsPerSecond / m_results.limit->pipelined;
            serverLimit.add(ratio, formatRatio(ratio));
        }
        judgeScripts(workload.id, ours.scripts);
    }

    void judgeScripts(const char* id, const ScriptTimes& times)
    {
        scripts.add(1.5 / toMilliseconds(times.p99), QString("`%1` %2").arg(id, formatDuration(times.p99)));
    }

    void judgeRandomOrder(const Workload& workload, const Measurement& ours)
    {
        for (const auto& [other, sides] : m_results.runs) {
            const bool isSortedTwin = other->isSorted && other->pool == workload.pool && other->hold == workload.hold;
            if (isSortedTwin && sides.contains(Side::Java)) {
                const double ratio = ours.pairsPerSecond / sides.at(Side::Java).pairsPerSecond;
                randomOrder.add(ratio / 2, on(workload, formatRatio(ratio)));
            }
        }
    }

    void judgeAgainstPeer(const Workload& workload, const Measurement& ours, const Measurement& peer)
    {
        const double ratio = ours.pairsPerSecond / peer.pairsPerSecond;
        const auto bound = boundOf(workload, ours, m_results);
        if (ratio < 2 && bound && *bound < 2 * peer.pairsPerSecond) {
            bounded.add(ours.pairsPerSecond / *bound / 0.85, on(workload, percent(ours.pairsPerSecond / *bound)));
        } else {
            eachWorkload.add(ratio / 2, on(workload, formatRatio(ratio)));
            m_logRatios.push_back(std::log(ratio));
        }
        if (workload.isOnCluster)
            cluster.add(ratio / 2, on(workload, formatRatio(ratio)));
        else if (workload.isAsync)
            inFlight.add(ratio / 2, formatRatio(ratio));

        const double cpuShare = toSeconds(ours.clientCpuPerPair) / toSeconds(peer.clientCpuPerPair);
        cpu.add(0.25 / cpuShare, on(workload, percent(cpuShare)));
        const double memoryShare = ours.residentMebibytes / peer.residentMebibytes;
        memory.add(0.1 / memoryShare, on(workload, percent(memoryShare)));
        if (workload.isHot()) {
            hotLatency.add(toSeconds(peer.p99) / toSeconds(ours.p99),
                           on(workload, formatDuration(ours.p99) + " against " + formatDuration(peer.p99)));
        }
    }

    void judgeMean()
    {
        if (m_logRatios.empty())
            return;
        const double sum = std::accumulate(m_logRatios.begin(), m_logRatios.end(), 0.0);
        const double ratio = std::exp(sum / static_cast<double>(m_logRatios.size()));
        mean.add(ratio / 5, QString("%1 over %2 workloads").arg(formatRatio(ratio)).arg(m_logRatios.size()));
    }

    void judgeUpkeep()
    {
        for (const auto& [row, sides] : m_results.upkeep) {
            if (!sides.contains(m_side))
                continue;
            const auto& ours = sides.at(m_side);
            judgeScripts(row->id, ours.scripts);
            if (row == &upkeeps.back())
                upkeep.add(ours.lost == 0 ? 1 : 0, formatCount(ours.lost) + " lost");
        }
    }

    const Results& m_results;
    Side m_side;
    std::vector<double> m_logRatios;
};

} // namespace

std::optional<double> boundOf(const Workload& workload, const Measurement& measurement, const Results& results)
{
    if (workload.hold > 0ms) {
        const int holdersAtOnce = workload.pool / workload.take;
        return holdersAtOnce / toSeconds(measurement.hold);
    }
    if (workload.contenders() == 1 && results.limit)
        return results.limit->lone;
    return std::nullopt;
}

QString targetsOf(const Results& results)
{
    static constexpr auto targets = std::to_array<std::pair<const char*, Verdict Judge::*>>({
        {"2x Redisson with 256 locks in flight", &Judge::inFlight},
        {"On MultiLocks in random order, 2x Redisson in sorted order", &Judge::randomOrder},
        {"2x Redisson on each workload", &Judge::eachWorkload},
        {"2x Redisson on a cluster", &Judge::cluster},
        {"Where a bound rules out 2x, 85 % of the bound", &Judge::bounded},
        {"5x Redisson as the geometric mean", &Judge::mean},
        {"With 256 in flight, the rate of pipelined `redis-benchmark`", &Judge::serverLimit},
        {"At most 25 % of Redisson's client CPU for a pair", &Judge::cpu},
        {"At most 10 % of Redisson's memory", &Judge::memory},
        {"On a hot lock, a p99 no worse than Redisson's", &Judge::hotLatency},
        {"On a hot lock, every contender served", &Judge::served},
        {"100,000 locks under one watchdog, none lost", &Judge::upkeep},
        {"Scripts of about a millisecond: p99 under 1.5 ms", &Judge::scripts},
    });
    const Judge awaitable(results, Side::Native);
    const Judge blocking(results, Side::Blocking);
    auto text = markdownHead("Targets", {"Target for `native`", "Awaitable API", "Blocking API"}, 3);
    for (const auto& [title, verdict] : targets)
        text += markdownRow({title, (awaitable.*verdict).text(), (blocking.*verdict).text()});

    const auto hadColdPeer = [](const auto& row) {
        return row.second.contains(Side::Java) && !row.second.at(Side::Java).wasSteady;
    };
    if (std::ranges::any_of(results.runs, hadColdPeer))
        text += "\nThe JVM's warm-up ran out before it was steady on the rows marked †, so those flatter lockscope.\n";
    return text;
}

} // namespace lockscope::bench
