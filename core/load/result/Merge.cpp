
#include "lockscope/analysis/HotKeys.h"
#include "lockscope/analysis/Lanes.h"
#include "lockscope/analysis/Timeline.h"
#include "lockscope/load/result/RunResult.h"

namespace lockscope::load {

namespace {

/// Empty if they are of one run.
QString mismatchOf(const RunResult& first, const RunResult& other)
{
    const auto& left = *first.shard;
    const auto& right = *other.shard;
    if (left.runId != right.runId)
        return Tr::tr("their run ids are “%1” and “%2”").arg(left.runId, right.runId);
    if (left.count != right.count)
        return Tr::tr("one is of %1 shards and the other of %2").arg(left.count).arg(right.count);
    if (first.scenario.seed != other.scenario.seed)
        return Tr::tr("their seeds differ");
    if (first.scenario != other.scenario)
        return Tr::tr("their scenarios differ");
    // One that failed before the start has seen nothing of the server.
    if (left.startedAtMs == 0 || right.startedAtMs == 0)
        return {};
    if (left.startedAtMs != right.startedAtMs || first.prefix != other.prefix || first.topology != other.topology)
        return Tr::tr("they did not start together on one server");
    return {};
}

/// The shards are sorted, and none is there twice.
QString missingAmong(const std::vector<RunResult>& shards)
{
    constexpr qsizetype mostNamed = 10;
    const int count = shards.front().shard->count;
    QStringList missing;
    auto present = shards.begin();
    for (int index = 0; index < count && missing.size() <= mostNamed; ++index) {
        if (present != shards.end() && present->shard->index == index)
            ++present;
        else
            missing << (missing.size() < mostNamed ? QString::number(index) : QStringLiteral("…"));
    }
    if (missing.isEmpty())
        return {};
    const auto sentence = missing.size() == 1 ? Tr::tr("Shard %1 of %2 is missing. Shards count from 0.")
                                              : Tr::tr("Shards %1 of %2 are missing. Shards count from 0.");
    return sentence.arg(missing.join(", ")).arg(count);
}

/// Sorts them, and says what keeps them from being one whole run, if anything does.
QString objectionTo(std::vector<RunResult>& shards)
{
    if (shards.empty())
        return Tr::tr("There are no results to merge.");
    for (int place = 1; const auto& result : shards) {
        if (!result.shard)
            return Tr::tr("Result %1 is of a whole run. Only those of run --shard can be merged.").arg(place);
        ++place;
    }
    std::ranges::sort(shards, {}, [](const RunResult& result) { return result.shard->index; });
    const auto& first = *std::ranges::max_element(shards, {}, [](auto& one) { return one.shard->startedAtMs != 0; });
    for (const auto& other : shards) {
        if (const auto mismatch = mismatchOf(first, other); !mismatch.isEmpty()) {
            return Tr::tr("Shards %1 and %2 are not of the same run: %3.")
                .arg(QString::number(first.shard->index), QString::number(other.shard->index), mismatch);
        }
    }
    const auto twice = std::ranges::adjacent_find(shards, {}, [](const RunResult& one) { return one.shard->index; });
    if (twice != shards.end())
        return Tr::tr("Shard %1 is given more than once.").arg(twice->shard->index);
    return missingAmong(shards);
}

std::optional<qint64> sumIfKnown(std::optional<qint64> left, std::optional<qint64> right)
{
    return left && right ? std::optional(*left + *right) : std::nullopt;
}

void addTotals(RunResult& whole, const RunResult& part)
{
    if (part.error && !whole.error) {
        whole.error = part.error;
        whole.error->message = Tr::tr("Shard %1: %2").arg(QString::number(part.shard->index), part.error->message);
        whole.limitedBy = part.limitedBy;
    }
    if (whole.errors == 0)
        whole.firstError = part.firstError;
    analysis::addCounts(whole, part);
    for (const auto histogram :
         {&RunResult::renewalLateness, &RunResult::leaseLeft, &RunResult::generatorLag, &RunResult::serverLatency})
        whole.*histogram += part.*histogram;
    for (size_t group = 0; group < part.groups.size(); ++group)
        whole.groups[group] += part.groups[group];
    whole.elapsed = std::max(whole.elapsed, part.elapsed);
    whole.measured = std::max(whole.measured, part.measured);
    whole.stoppedEarly = whole.stoppedEarly || part.stoppedEarly;
    whole.stalled = whole.stalled || part.stalled;
    whole.locksLeft = sumIfKnown(whole.locksLeft, part.locksLeft);
}

void addUtilisation(RunResult& whole, const RunResult& part)
{
    auto& shares = whole.utilisation;
    for (const auto busiest : {&analysis::Utilisation::generator, &analysis::Utilisation::server,
                               &analysis::Utilisation::generatorPeak, &analysis::Utilisation::serverPeak})
        shares.*busiest = std::max(shares.*busiest, part.utilisation.*busiest);
    const double weight = static_cast<double>(part.contenders()) / whole.contenders();
    for (const auto ofContenders : {&analysis::Utilisation::blocked, &analysis::Utilisation::working}) {
        if (const auto share = part.utilisation.*ofContenders)
            shares.*ofContenders = std::min((shares.*ofContenders).value_or(0) + *share * weight, 1.0);
    }
}

// The shards started together and cut time alike. Only one that stopped early has fewer intervals.
void addTimeline(std::vector<analysis::Interval>& timeline, const std::vector<analysis::Interval>& part)
{
    if (timeline.size() < part.size())
        timeline.resize(part.size(), {.waiting = 0});
    for (auto sum = timeline.begin(); const auto& interval : part) {
        const auto waiting = sumIfKnown(sum->waiting, interval.waiting);
        *sum += interval;
        sum->waiting = waiting;
        ++sum;
    }
}

void addLanes(std::vector<analysis::Lane>& lanes, const std::vector<analysis::Lane>& part)
{
    for (const auto& lane : part) {
        if (const auto known = std::ranges::find(lanes, lane.lock, &analysis::Lane::lock); known != lanes.end()) {
            known->since = std::max(known->since, lane.since);
            known->spans += lane.spans;
            analysis::fitIntoLane(known->spans);
        } else if (std::ssize(lanes) < analysis::bounds::lanes) {
            lanes.push_back(lane);
        }
    }
}

std::vector<analysis::HotKey> hotKeysOf(const std::vector<RunResult>& shards)
{
    QHash<QString, analysis::HotKey> uses;
    for (const auto& shard : shards) {
        for (const auto& key : shard.hotKeys) {
            auto& use = uses[key.lock];
            use.lock = key.lock;
            use.requests += key.requests;
            use.acquisitions += key.acquisitions;
            analysis::addUp(use.waited, key.waited);
            analysis::addUp(use.held, key.held);
        }
    }
    std::vector keys(uses.cbegin(), uses.cend());
    analysis::keepHottest(keys);
    return keys;
}

std::vector<analysis::Finding> findingsOf(const std::vector<RunResult>& shards)
{
    std::vector<analysis::Finding> all;
    for (const auto& shard : shards)
        all.insert(all.end(), shard.findings.begin(), shard.findings.end());
    analysis::sortByTime(all);
    std::vector<analysis::Finding> first;
    for (const auto& finding : all) {
        if (std::ranges::count(first, finding.kind, &analysis::Finding::kind) < analysis::bounds::findingsOfAKind)
            first.push_back(finding);
    }
    return first;
}

/// A group stood still only while it did in every shard that has some of it. Any shard's cycle is real.
std::vector<analysis::Stall> commonStalls(const std::vector<RunResult>& shards, size_t group)
{
    std::vector<analysis::Stall> cycles;
    std::optional<std::vector<analysis::Stall>> common;
    for (const auto& shard : shards) {
        if (!shard.hasStarted() || shard.groups[group].waits.isEmpty())
            continue;
        std::vector<analysis::Stall> narrowed;
        for (const auto& own : shard.groups[group].stalls) {
            if (own.isCycle) {
                keepLongest(cycles, own);
                continue;
            }
            for (const auto& known : common.value_or(std::vector{own})) {
                keepLongest(narrowed, {.from = std::max(own.from, known.from),
                                       .to = std::min(own.to, known.to),
                                       .cause = own.cause ? own.cause : known.cause});
            }
        }
        common = narrowed;
    }
    for (const auto& stall : common.value_or(std::vector<analysis::Stall>()))
        keepLongest(cycles, stall);
    return cycles;
}

// Every shard sees each failover, so those of one stand for all.
void takeMarks(RunResult& whole, const std::vector<RunResult>& shards)
{
    const auto& observer = *std::ranges::max_element(shards, {}, &RunResult::failovers);
    analysis::Timeline timeline(whole.scenario.length());
    for (const auto& shard : shards) {
        for (const auto& mark : shard.marks) {
            if (mark.kind != analysis::TimelineMark::Kind::Failover || &shard == &observer)
                timeline.add(mark);
        }
    }
    whole.failovers = observer.failovers;
    whole.marks = timeline.marks();
}

} // namespace

Result<RunResult> merge(std::vector<RunResult> shards)
{
    if (const auto objection = objectionTo(shards); !objection.isEmpty())
        return fail(ErrorCode::InvalidInput, objection);

    const auto& first = shards.front();
    RunResult whole{.scenario = first.scenario,
                    .server = first.server,
                    .topology = first.topology,
                    .prefix = first.prefix,
                    .provenance = first.provenance,
                    .mergedShards = first.shard->count,
                    .phase = RunPhase::Finished};
    whole.locksLeft = 0;
    whole.groups.resize(whole.scenario.groups.size());
    for (const auto& shard : shards) {
        addTotals(whole, shard);
        addUtilisation(whole, shard);
        addTimeline(whole.timeline, shard.timeline);
        addLanes(whole.lanes, shard.lanes);
    }
    whole.addUpGroups();
    for (size_t group = 0; group < whole.groups.size(); ++group)
        whole.groups[group].stalls = commonStalls(shards, group);
    takeMarks(whole, shards);
    whole.findings = findingsOf(shards);
    whole.hotKeys = hotKeysOf(shards);
    assess(whole);
    return whole;
}

} // namespace lockscope::load
