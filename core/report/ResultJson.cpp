#include "lockscope/report/ResultJson.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/load/ScenarioFile.h"
#include "lockscope/report/Summary.h"

#include <QJsonArray>

namespace lockscope::report {

namespace {

constexpr int resultVersion = 1;

template <typename T, typename Convert = std::identity>
QJsonValue orNull(const std::optional<T>& value, Convert convert = {})
{
    return value ? QJsonValue(std::invoke(convert, *value)) : QJsonValue();
}

QJsonObject latencyJson(const std::optional<load::Percentiles>& latency)
{
    const auto figure = [&](Duration load::Percentiles::* member) {
        return orNull(latency, [=](const load::Percentiles& known) { return toMilliseconds(known.*member); });
    };
    return {{"p50", figure(&load::Percentiles::p50)},
            {"p90", figure(&load::Percentiles::p90)},
            {"p99", figure(&load::Percentiles::p99)},
            {"max", figure(&load::Percentiles::max)}};
}

QJsonObject intervalJson(const load::Interval& interval)
{
    return {{"end_s", toSeconds(interval.end)},
            {"acquisitions", interval.acquisitions},
            {"timeouts", interval.timeouts},
            {"renewals", interval.renewals},
            {"acquire_ms", latencyJson(interval.acquire)},
            {"oldest_wait_ms", orNull(interval.oldestWait, toMilliseconds)},
            {"shortest_ttl_ms", orNull(interval.shortestTtl, toMilliseconds)},
            {"longest_ttl_ms", orNull(interval.longestTtl, toMilliseconds)}};
}

} // namespace

QJsonObject resultJson(const load::RunResult& result)
{
    QJsonArray thresholds;
    for (const auto& [name, limit, actual, passed] : result.thresholds)
        thresholds << QJsonObject{{"name", name}, {"limit", limit}, {"actual", orNull(actual)}, {"passed", passed}};
    const auto& [generator, server, blocked, working] = result.utilisation;

    return {{"version", resultVersion},
            {"name", result.scenario.name},
            {"summary", summaryOf(result)},
            {"server", result.server},
            {"prefix", escaped(result.prefix)},
            {"seed", orNull(result.scenario.seed)},
            {"topology", nameOf(result.topology, load::topologyNames)},
            {"rtt_ms", toMilliseconds(result.scenario.rtt)},
            {"duration_s", toSeconds(result.measured)},
            {"stopped_early", result.stoppedEarly},
            {"error", orNull(result.error, &Error::message)},
            {"acquisitions", result.acquisitions},
            {"throughput_per_s", result.throughput()},
            {"offered_per_s", orNull(result.offered, [&](qint64 count) { return result.perSecond(count); })},
            {"acquire_ms", latencyJson(result.acquire)},
            {"timeouts", result.timeouts},
            {"errors", result.errors},
            {"first_error", result.errors > 0 ? QJsonValue(result.firstError) : QJsonValue()},
            {"rollbacks", result.rollbacks},
            {"unfinished", result.unfinished},
            {"renewals", result.renewals},
            {"leases_lost", result.leasesLost},
            {"failovers", result.failovers},
            {"violations", result.violations},
            {"violations_after_forced_release", result.violationsAfterForcedRelease},
            {"locks_left", orNull(result.locksLeft)},
            {"limited_by", orNull(result.limitedBy, [](auto limit) { return nameOf(limit, load::bottleneckNames); })},
            {"utilisation", QJsonObject{{"generator", orNull(generator)},
                                        {"server", orNull(server)},
                                        {"blocked", orNull(blocked)},
                                        {"working", orNull(working)}}},
            {"thresholds", thresholds},
            {"passed", result.passed}};
}

QJsonObject fullResultJson(const load::RunResult& result)
{
    QJsonArray timeline;
    for (const auto& interval : result.timeline)
        timeline << intervalJson(interval);
    QJsonArray marks;
    for (const auto& mark : result.marks)
        marks << QJsonObject{{"kind", nameOf(mark.kind, load::markNames)}, {"at_s", toSeconds(mark.at)}};

    auto json = resultJson(result);
    json["scenario"] = QString::fromUtf8(load::scenarioText(result.scenario));
    json["timeline"] = timeline;
    json["marks"] = marks;
    return json;
}

} // namespace lockscope::report
