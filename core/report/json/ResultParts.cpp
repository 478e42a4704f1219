#include "lockscope/report/json/ResultParts.h"

namespace lockscope::report::json {

void map(JsonField& cell, std::optional<analysis::Percentiles>& latency)
{
    const auto isNull = [&](const char* name) { return cell.value[QLatin1StringView(name)].isNull(); };
    if (cell.isReading() && !std::ranges::all_of(std::array{"p50", "p90", "p99", "max"}, isNull))
        latency.emplace();
    const auto figure = [&](const char* name, Duration analysis::Percentiles::* member) {
        if (latency)
            cell.field(name, *latency.*member);
        else
            cell.derived(name, std::optional<Duration>());
    };
    figure("p50", &analysis::Percentiles::p50);
    figure("p90", &analysis::Percentiles::p90);
    figure("p99", &analysis::Percentiles::p99);
    figure("max", &analysis::Percentiles::max);
}

void map(JsonField& cell, analysis::LatencyHistogram& histogram)
{
    using Histogram = analysis::LatencyHistogram;
    std::vector<int> indices;
    std::vector<qint64> counts;
    for (const auto& [index, count] : histogram.bins()) {
        indices.push_back(index);
        counts.push_back(count);
    }
    auto max = histogram.max();
    cell.field("bins", indices, Histogram::binCount);
    cell.field("counts", counts, Histogram::binCount);
    cell.field("max_ms", max);
    if (!cell.isReading())
        return;

    QList<Histogram::Bin> bins;
    for (size_t at = 0; at < std::min(indices.size(), counts.size()); ++at)
        bins.push_back({indices[at], counts[at]});
    if (const auto read = Histogram::of(bins, max); read && indices.size() == counts.size())
        histogram = *read;
    else
        cell.refuse(Tr::tr("a histogram: ascending bins below %1, each with a count").arg(Histogram::binCount));
}

void map(JsonField& cell, analysis::ContenderId& who)
{
    std::vector numbers{who.group, who.client, who.thread};
    cell.items(numbers, 3);
    if (numbers.size() == 3)
        who = {numbers[0], numbers[1], numbers[2]};
    else
        cell.refuse(Tr::tr("the numbers of a group, a client and a thread"));
}

void map(JsonField& cell, load::Shard& shard)
{
    cell.field("index", shard.index);
    cell.field("count", shard.count);
    cell.field("run_id", shard.runId);
    cell.field("started_at_ms", shard.startedAtMs);
    if (shard.index >= shard.count)
        cell.refuse(Tr::tr("a shard whose index is below its count"));
}

void map(JsonField& cell, load::ThresholdResult& threshold)
{
    cell.field("name", threshold.name);
    cell.field("limit", threshold.limit);
    cell.field("actual", threshold.actual);
    cell.field("passed", threshold.passed);
    cell.optionalField("group", threshold.group);
    cell.optionalField("percent", threshold.isPercent);
    cell.optionalField("timeouts_as_misses", threshold.timeouts);
}

void map(JsonField& cell, load::Provenance& provenance)
{
    cell.field("started_at_ms", provenance.startedAtMs);
    cell.field("machine", provenance.machine);
    cell.field("server_version", provenance.serverVersion);
    cell.field("lockscope_version", provenance.lockscopeVersion);
}

void map(JsonField& cell, analysis::Stall& stall)
{
    cell.field("from_s", stall.from);
    cell.field("to_s", stall.to);
    cell.field("cycle", stall.isCycle);
    cell.field("cause", stall.cause, analysis::markNames);
}

void map(JsonField& cell, analysis::Unexplained& counts)
{
    cell.field("errors", counts.errors);
    cell.field("leases_lost", counts.leasesLost);
    cell.field("starved", counts.starved);
}

void mapCounter(JsonField& cell, analysis::RunCounts& counts, const analysis::Counter& counter)
{
    if (counter.isOptional)
        cell.optionalField(counter.key, counts.*counter.member);
    else
        cell.field(counter.key, counts.*counter.member);
}

void map(JsonField& cell, analysis::Utilisation& shares)
{
    cell.field("generator", shares.generator);
    cell.field("server", shares.server);
    cell.field("blocked", shares.blocked);
    cell.field("working", shares.working);
    cell.field("generator_peak", shares.generatorPeak);
    cell.field("server_peak", shares.serverPeak);
    if (std::max(
            {shares.generator, shares.server, shares.blocked, shares.working, shares.generatorPeak, shares.serverPeak})
        > 1.0)
        cell.refuse(Tr::tr("shares from 0 to 1"));
}

void map(JsonField& cell, analysis::GroupResult& group)
{
    for (const auto& counter : analysis::counters) {
        if (counter.isPerGroup)
            mapCounter(cell, group, counter);
    }
    cell.optionalField("errors", group.errors);
    cell.optionalField("unexplained", group.unexplained);
    cell.optionalField("stalls", group.stalls, analysis::bounds::stallsOfAGroup);
    cell.field("offered", group.offered);
    cell.derived("acquire_ms", group.waits.percentiles());
    cell.derived("hold_ms", group.holds.percentiles());
    cell.field("acquire_histogram", group.waits);
    cell.field("hold_histogram", group.holds);
    cell.optionalField("timeout_histogram", group.timedOut);
}

void map(JsonField& cell, analysis::Interval& interval)
{
    cell.field("end_s", interval.end);
    cell.field("acquisitions", interval.acquisitions);
    cell.field("timeouts", interval.timeouts);
    cell.field("rollbacks", interval.rollbacks);
    cell.field("waiting", interval.waiting);
    cell.field("acquire_ms", interval.acquire);
    cell.field("acquire_histogram", interval.waits);
    cell.field("oldest_wait_ms", interval.oldestWait);
    cell.field("renewals", interval.renewals);
    cell.field("total_lateness_ms", interval.totalLateness);
    cell.field("worst_lateness_ms", interval.worstLateness);
    cell.field("least_lease_left_ms", interval.leastLeaseLeft);
    cell.field("shortest_ttl_ms", interval.shortestTtl);
    cell.field("longest_ttl_ms", interval.longestTtl);
}

void map(JsonField& cell, analysis::TimelineMark& mark)
{
    cell.field("kind", mark.kind, analysis::markNames);
    cell.field("at_s", mark.at);
    cell.field("until_s", mark.until);
    cell.field("who", mark.who);
}

void map(JsonField& cell, analysis::LockSpan& span)
{
    cell.field("kind", span.kind, analysis::spanNames);
    cell.field("who", span.who);
    cell.field("from_s", span.from);
    cell.field("to_s", span.to);
    cell.field("count", span.count);
    cell.field("busy_s", span.busy);
}

void map(JsonField& cell, analysis::Lane& lane)
{
    cell.field("lock", lane.lock);
    cell.field("since_s", lane.since);
    cell.field("spans", lane.spans, analysis::bounds::spansInALane);
}

void map(JsonField& cell, analysis::LockAttempt& attempt)
{
    cell.field("who", attempt.who);
    cell.field("lock", attempt.lock);
    cell.field("shared", attempt.shared);
    cell.field("asked_s", attempt.asked);
    cell.field("gathered_s", attempt.gathered);
    cell.field("entered_s", attempt.entered);
    cell.field("lease_lost_s", attempt.leaseLost);
    cell.field("ended_s", attempt.ended);
    cell.field("ending", attempt.ending, analysis::endingNames);
    cell.field("token", attempt.token);
}

void map(JsonField& cell, analysis::Finding& finding)
{
    cell.field("kind", finding.kind, analysis::findingNames);
    cell.field("at_s", finding.at);
    cell.field("locks", finding.locks, analysis::bounds::attemptsInAFinding);
    cell.field("contenders", finding.contenders, analysis::bounds::attemptsInAFinding);
    cell.field("amount", finding.amount);
    cell.field("bound", finding.bound);
    cell.field("lasted_s", finding.lasted);
    cell.field("after_forced_release", finding.afterForcedRelease);
    cell.field("across_shards", finding.acrossShards);
    cell.field("turns", finding.attempts, analysis::bounds::attemptsInAFinding);
    cell.field("marks", finding.marks, analysis::bounds::faultMarks);
    if (finding.locks.isEmpty()
        || (finding.contenders.isEmpty() && finding.kind != analysis::Finding::Kind::LeakedLock))
        cell.refuse(Tr::tr("a finding that names its locks and contenders"));
}

void map(JsonField& cell, analysis::HotKey& key)
{
    cell.field("lock", key.lock);
    cell.field("requests", key.requests);
    cell.field("acquisitions", key.acquisitions);
    cell.field("waited_s", key.waited);
    cell.field("held_s", key.held);
}

} // namespace lockscope::report::json
