#include "bench/Report.h"
#include "lockscope/base/text/Units.h"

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
    Judge(const Results& results, Side side, double wantedMean)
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
        judgeMean(wantedMean);
        judgeUpkeep();
    }

    Verdict mean;
    Verdict eachWorkload;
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
        judgeScripts(workload.id, ours.scripts);
    }

    void judgeScripts(const char* id, const ScriptTimes& times)
    {
        scripts.add(1.5 / toMilliseconds(times.p99), QString("`%1` %2").arg(id, formatDuration(times.p99)));
    }

    /// Either way of meeting the target will do.
    void judgeRate(const Workload& workload, const Measurement& ours, const Measurement& peer)
    {
        const double ratio = ours.pairsPerSecond / peer.pairsPerSecond;
        const auto bound = boundOf(workload, ours, m_results);
        const double share = bound ? ours.pairsPerSecond / *bound : 0;
        const auto ofBound = bound ? QString(", %1 of its bound").arg(percent(share)) : QString();
        eachWorkload.add(std::max(ratio / 2, share / 0.85), on(workload, formatRatio(ratio) + ofBound));
    }

    /// Redisson stalls in random order, so the peer is Redisson in sorted order.
    void judgeRandomOrder(const Workload& workload, const Measurement& ours)
    {
        for (const auto& [other, sides] : m_results.runs) {
            const bool isSortedTwin = other->isSorted && other->pool == workload.pool && other->hold == workload.hold;
            if (isSortedTwin && sides.contains(Side::Java))
                judgeRate(workload, ours, sides.at(Side::Java));
        }
    }

    void judgeAgainstPeer(const Workload& workload, const Measurement& ours, const Measurement& peer)
    {
        judgeRate(workload, ours, peer);
        const double ratio = ours.pairsPerSecond / peer.pairsPerSecond;
        const auto bound = boundOf(workload, ours, m_results);
        m_allRatios.push_back(ratio);
        if (ratio >= 2 || !bound || *bound >= 2 * peer.pairsPerSecond)
            m_unboundedRatios.push_back(ratio);

        const double cpuShare = toSeconds(ours.clientCpuPerPair) / toSeconds(peer.clientCpuPerPair);
        cpu.add(0.25 / cpuShare, on(workload, percent(cpuShare)));
        const double memoryShare = ours.residentMebibytes / peer.residentMebibytes;
        memory.add(0.1 / memoryShare, on(workload, percent(memoryShare)));
        if (workload.isHot()) {
            hotLatency.add(toSeconds(peer.p99) / toSeconds(ours.p99),
                           on(workload, formatDuration(ours.p99) + " against " + formatDuration(peer.p99)));
        }
    }

    static double geometricMean(const std::vector<double>& ratios)
    {
        const auto addLog = [](double sum, double ratio) { return sum + std::log(ratio); };
        return std::exp(std::accumulate(ratios.begin(), ratios.end(), 0.0, addLog)
                        / static_cast<double>(ratios.size()));
    }

    void judgeMean(double wanted)
    {
        if (m_unboundedRatios.empty())
            return;
        const double ratio = geometricMean(m_unboundedRatios);
        auto figure = QString("%1 over %2 workloads").arg(formatRatio(ratio)).arg(m_unboundedRatios.size());
        if (m_allRatios.size() > m_unboundedRatios.size())
            figure += QString(" (%1 over all %2)").arg(formatRatio(geometricMean(m_allRatios))).arg(m_allRatios.size());
        mean.add(ratio / wanted, figure);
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
    std::vector<double> m_allRatios;
    /// Of the workloads whose bound allows 2x.
    std::vector<double> m_unboundedRatios;
};

} // namespace

std::optional<double> boundOf(const Workload& workload, const Measurement& measurement, const Results& results)
{
    // Between two holders, the release travels to the server and the grant travels back.
    const auto handOver = results.roundTrip ? results.roundTrip->added() : Duration();
    const bool isContended = workload.isHot() || workload.pool > 1;
    if (isContended && (workload.hold > 0ms || handOver > 0ms)) {
        const int holdersAtOnce = workload.pool / workload.take;
        return holdersAtOnce / toSeconds(measurement.hold + handOver);
    }
    // Each contender waits for one call at a time. On plain loopback, several run out of processors long before that.
    if (!isContended && results.limit && (workload.contenders() == 1 || results.roundTrip))
        return workload.contenders() * results.limit->lone;
    return std::nullopt;
}

QString targetsOf(const Results& results)
{
    static constexpr auto targets = std::to_array<std::pair<const char*, Verdict Judge::*>>({
        {"As the geometric mean where a bound allows 2x: 5x Redisson awaitable, 3.5x blocking", &Judge::mean},
        {"Each workload at 2x Redisson, or within 15 % of its bound", &Judge::eachWorkload},
        {"At most 25 % of Redisson's client CPU for a pair", &Judge::cpu},
        {"At most 10 % of Redisson's memory", &Judge::memory},
        {"On a hot lock, a p99 no worse than Redisson's", &Judge::hotLatency},
        {"On a hot lock, every contender served", &Judge::served},
        {"100,000 locks under one watchdog, none lost", &Judge::upkeep},
        {"Scripts of about a millisecond: p99 under 1.5 ms", &Judge::scripts},
    });
    const Judge awaitable(results, Side::Native, 5);
    const Judge blocking(results, Side::Blocking, 3.5);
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
