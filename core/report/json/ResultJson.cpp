#include "lockscope/report/json/ResultJson.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/ScenarioRules.h"
#include "lockscope/report/json/ResultParts.h"
#include "lockscope/report/json/TraceParts.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Fidelity.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::report {

namespace {

constexpr int resultVersion = 3;
constexpr int traceVersion = 1;
constexpr int mostThresholds = 16 * (1 + load::limits::groups);
constexpr Names<ErrorCode, 14> errorCodeNames{{{ErrorCode::InvalidInput, "invalid-input"},
                                               {ErrorCode::Unreachable, "unreachable"},
                                               {ErrorCode::OutcomeUnknown, "outcome-unknown"},
                                               {ErrorCode::Authentication, "authentication"},
                                               {ErrorCode::Denied, "denied"},
                                               {ErrorCode::WrongType, "wrong-type"},
                                               {ErrorCode::NoScript, "no-script"},
                                               {ErrorCode::Refused, "refused"},
                                               {ErrorCode::ReadOnlyClient, "read-only-client"},
                                               {ErrorCode::NotOwner, "not-owner"},
                                               {ErrorCode::LeaseLost, "lease-lost"},
                                               {ErrorCode::Cancelled, "cancelled"},
                                               {ErrorCode::Storage, "storage"},
                                               {ErrorCode::Process, "process"}}};

void mapSetting(json::JsonField& root, load::RunResult& result)
{
    auto prefix = escaped(result.prefix);
    root.field("prefix", prefix);
    result.prefix = unescaped(prefix.toUtf8()).value_or(prefix.toUtf8());

    root.derived("version", resultVersion);
    root.derived("name", result.scenario.name);
    root.derived("seed", result.scenario.seed);
    root.derived("rtt_ms", result.scenario.rtt);
    root.field("server", result.server);
    root.field("topology", result.topology, load::topologyNames);
    root.optionalField("provenance", result.provenance);
    root.field("shard", result.shard);
    root.field("merged_shards", result.mergedShards);
    root.field("duration_s", result.measured);
    root.field("elapsed_s", result.elapsed);
}

void mapOutcome(json::JsonField& root, load::RunResult& result)
{
    auto message = result.error ? std::optional(result.error->message) : std::nullopt;
    auto code = result.error ? std::optional(result.error->code) : std::nullopt;
    root.field("error", message);
    root.field("error_code", code, errorCodeNames);
    if (message)
        result.error = Error{code.value_or(ErrorCode::Refused), *message};

    root.field("stopped_early", result.stoppedEarly);
    root.field("stalled", result.stalled);
    root.field("limited_by", result.limitedBy, load::bottleneckNames);
    root.field("utilisation", result.utilisation);
    root.derived("generator_lag_ms", result.generatorLag.percentiles());
    root.field("thresholds", result.thresholds, mostThresholds);
    root.optionalField("implied_thresholds", result.impliedThresholds, mostThresholds);
    root.optionalField("allowed_misses", result.allowedMisses);
    root.derived("server_latency_ms", result.serverLatency.percentiles());
    const auto stall = root.isReading() ? std::nullopt : result.worstStall();
    root.derived("stall_ms", stall ? std::optional(stall->length()) : std::nullopt);

    // A run that was stopped has not passed, however well it was going.
    bool passed = result.passed && !result.stoppedEarly;
    root.field("passed", passed);
    bool passedSoFar = result.passed;
    root.optionalField("passed_so_far", passedSoFar);
    if (root.isReading())
        result.passed = passed || passedSoFar;
}

void mapCounts(json::JsonField& root, load::RunResult& result)
{
    for (const auto& counter : analysis::counters)
        json::mapCounter(root, result, counter);
    auto firstError = result.errors > 0 ? std::optional(result.firstError) : std::nullopt;
    root.field("first_error", firstError);
    result.firstError = firstError.value_or(QString());

    root.derived("throughput_per_s", result.throughput());
    root.field("offered", result.offered);
    root.derived("offered_per_s", result.offered ? std::optional(result.perSecond(*result.offered)) : std::nullopt);
    root.field("acquire_ms", result.acquire);
    root.derived("acquire_p999_ms", result.acquire ? std::optional(result.waits.quantile(0.999)) : std::nullopt);
    root.derived("renewal_lateness_ms", result.renewalLateness.percentiles());
    root.field("locks_left", result.locksLeft);
    root.field("groups", result.groups, load::limits::groups);
}

void mapDetails(json::JsonField& root, load::RunResult& result)
{
    namespace bounds = analysis::bounds;
    root.field("acquire_histogram", result.waits);
    root.field("renewal_lateness_histogram", result.renewalLateness);
    root.field("lease_left_histogram", result.leaseLeft);
    root.field("generator_lag_histogram", result.generatorLag);
    root.optionalField("server_latency_histogram", result.serverLatency);
    root.field("timeline", result.timeline, bounds::intervals);
    root.field("marks", result.marks, bounds::faultMarks + bounds::leaseMarks);
    root.field("findings", result.findings, bounds::findingsOfAKind * int{analysis::findingNames.size()});
    root.field("lanes", result.lanes, bounds::lanes);
    root.field("hot_keys", result.hotKeys, bounds::hotKeys);
}

enum class Extent { Figures, Whole };

/// It has only the counters that watching from outside can fill.
void mapTrace(json::JsonField& root, load::RunResult& result, Extent extent)
{
    root.derived("source", QStringLiteral("trace"));
    root.derived("version", traceVersion);
    root.field("server", result.server);
    root.field("duration_s", result.elapsed);
    for (const auto& counter : analysis::counters) {
        if (counter.isTraced)
            root.field(counter.key, result.*counter.member);
    }
    root.derived("throughput_per_s", result.throughput());
    root.field("acquire_ms", result.acquire);
    json::mapTraceFacts(root, *result.trace);
    if (extent == Extent::Whole)
        root.field("groups", result.groups, 1);
}

void mapResult(json::JsonField& root, load::RunResult& result, Extent extent)
{
    if (result.trace) {
        mapTrace(root, result, extent);
    } else {
        mapSetting(root, result);
        mapOutcome(root, result);
        mapCounts(root, result);
    }
    if (extent == Extent::Whole)
        mapDetails(root, result);
}

QJsonObject jsonOf(const load::RunResult& result, Extent extent)
{
    json::JsonField root;
    auto copy = result;
    mapResult(root, copy, extent);
    auto document = root.written().toObject();
    document["summary"] = summaryOf(result);
    if (result.trace) {
        json::addTraceShares(document, result);
        return document;
    }
    document["verdict"] = nameOf(outcomeOf(result), outcomeNames);
    document["not_compared"] = QJsonArray::fromStringList(notComparedIn(result));
    document["timer_too_coarse"] = !timerWarningOf(result).isEmpty();
    const auto advice = adviceOf(result);
    document["advice"] =
        advice ? QJsonValue(QJsonObject{{"text", advice->text}, {"set", advice->setting}}) : QJsonValue();

    auto groups = document["groups"].toArray();
    for (qsizetype index = 0; index < groups.size(); ++index) {
        const auto& asked = result.scenario.groups[index];
        auto group = groups.at(index).toObject();
        group["name"] = asked.name;
        group["lock"] = nameOf(asked.lock, load::lockingNames);
        group["profile"] = nameOf(asked.profile, profileNames);
        group["throughput_per_s"] = result.perSecond(result.groups[index].acquisitions);
        if (extent == Extent::Figures) {
            group.remove("acquire_histogram");
            group.remove("hold_histogram");
            group.remove("timeout_histogram");
        }
        groups[index] = group;
    }
    document["groups"] = groups;
    return document;
}

bool namesOnlyItsOwnContenders(const load::RunResult& result)
{
    bool all = true;
    const auto isKnown = [&](const analysis::ContenderId& who) {
        return result.trace ? who.group == 0 && who.client < std::ssize(result.trace->clients)
                            : result.scenario.has(who);
    };
    const auto check = [&](const auto& items, auto who) {
        for (const auto& item : items) {
            const std::optional<analysis::ContenderId> contender = std::invoke(who, item);
            all = all && (!contender || isKnown(*contender));
        }
    };
    check(result.marks, &analysis::TimelineMark::who);
    for (const auto& lane : result.lanes)
        check(lane.spans, &analysis::LockSpan::who);
    for (const auto& finding : result.findings) {
        check(finding.contenders, std::identity());
        check(finding.attempts, &analysis::LockAttempt::who);
        check(finding.marks, &analysis::TimelineMark::who);
    }
    return all;
}

/// What the fields cannot tell one by one. Empty if there is nothing.
QString contradictionIn(const load::RunResult& result)
{
    if (!result.groups.empty() && result.groups.size() != result.scenario.groups.size())
        return Tr::tr("Its groups are not those of its scenario.");
    const auto isOfAnotherGroup = [&](const auto& one) { return one.group >= std::ssize(result.scenario.groups); };
    if (!namesOnlyItsOwnContenders(result) || std::ranges::any_of(result.thresholds, isOfAnotherGroup)
        || std::ranges::any_of(result.impliedThresholds, isOfAnotherGroup))
        return Tr::tr("It names a contender that its scenario does not have.");
    if (std::ranges::any_of(result.timeline, [](const analysis::Interval& interval) { return interval.length <= 0s; }))
        return Tr::tr("Its timeline is out of order.");
    if (result.passed && result.isViolated() && !result.trace)
        return Tr::tr("It is said to have passed, yet has a violation.");
    return {};
}

tl::unexpected<Error> damaged(const QString& cause)
{
    return fail(ErrorCode::InvalidInput, Tr::tr("This result is damaged. %1").arg(cause));
}

tl::unexpected<Error> tooNew(double version, int known)
{
    return fail(ErrorCode::InvalidInput,
                Tr::tr("This result has version %1 of the format, and this lockscope reads up to version %2. "
                       "Open it with a newer lockscope.")
                    .arg(version)
                    .arg(known));
}

tl::unexpected<Error> onlyFigures()
{
    return fail(ErrorCode::InvalidInput,
                Tr::tr("This has only the figures of a run, as --json prints them. Save the run with --out."));
}

Result<load::RunResult> blankTraceFor(const QJsonObject& document)
{
    const double version = document["version"].toDouble();
    if (version > traceVersion)
        return tooNew(version, traceVersion);
    if (version != traceVersion)
        return damaged(Tr::tr("“version” must be %1.").arg(traceVersion));
    if (!document.contains("timeline"))
        return onlyFigures();
    return load::resultOfTrace({}, {}, {});
}

Result<load::RunResult> blankRunFor(const QJsonObject& document)
{
    const double version = document["version"].toDouble();
    if (version > resultVersion)
        return tooNew(version, resultVersion);
    if (!document.contains("acquisitions"))
        return fail(ErrorCode::InvalidInput, Tr::tr("This is not the result of a load test."));
    if (version == 1 || version == 2) {
        return fail(
            ErrorCode::InvalidInput,
            Tr::tr("This result has version %1 of the format, which lockscope no longer reads. Run its scenario again.")
                .arg(version));
    }
    if (version != resultVersion)
        return damaged(Tr::tr("“version” must be %1.").arg(resultVersion));
    if (!document["scenario"].isString())
        return onlyFigures();
    auto scenario = load::parseScenario(document["scenario"].toString().toUtf8());
    if (!scenario)
        return damaged(Tr::tr("Its scenario cannot be read: %1").arg(scenario.error().message));
    return load::RunResult{.scenario = *scenario, .phase = load::RunPhase::Finished};
}

} // namespace

QJsonObject resultJson(const load::RunResult& result)
{
    return jsonOf(result, Extent::Figures);
}

QJsonObject fullResultJson(const load::RunResult& result)
{
    auto document = jsonOf(result, Extent::Whole);
    if (!result.trace)
        document["scenario"] = QString::fromUtf8(load::scenarioText(result.scenario));
    document["histogram_scale"] = QJsonObject{{"bins", analysis::LatencyHistogram::binCount},
                                              {"from_s", analysis::LatencyHistogram::shortestSeconds},
                                              {"to_s", analysis::LatencyHistogram::longestSeconds}};
    return document;
}

Result<load::RunResult> readResult(const QJsonObject& document)
{
    auto blank = document["source"] == "trace" ? blankTraceFor(document) : blankRunFor(document);
    if (!blank)
        return blank;

    auto result = *std::move(blank);
    json::JsonField root(document);
    mapResult(root, result, Extent::Whole);
    if (!root.problem().isEmpty())
        return damaged(root.problem());
    if (result.trace) {
        result.measured = result.elapsed;
        result = load::resultOfTrace(static_cast<const analysis::Measurements&>(result), *result.trace, result.server);
    }
    for (Duration start{}; auto& interval : result.timeline)
        interval.length = interval.end - std::exchange(start, interval.end);
    if (const auto contradiction = contradictionIn(result); !contradiction.isEmpty())
        return damaged(contradiction);
    return result;
}

} // namespace lockscope::report
