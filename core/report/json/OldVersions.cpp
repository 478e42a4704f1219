#include "lockscope/report/json/OldVersions.h"

#include <QJsonArray>

#include <cmath>

namespace lockscope::report::json {

namespace {

/// Leaves what is no object as it is, for the reader to refuse.
QJsonValue completed(const QJsonValue& old, const QJsonObject& missing)
{
    if (!old.isObject())
        return old;
    auto object = old.toObject();
    for (auto field = missing.begin(); field != missing.end(); ++field)
        object.insert(field.key(), field.value());
    return object;
}

QJsonValue eachCompleted(const QJsonValue& old, const QJsonObject& missing)
{
    if (!old.isArray())
        return old;
    QJsonArray items;
    for (const auto& item : old.toArray())
        items << completed(item, missing);
    return items;
}

/// Version 1 kept the rate of arrivals and its verdict, but not the counts behind them.
QJsonObject arrivalsOf(const QJsonObject& old, const load::Scenario& scenario)
{
    if (!old["offered_per_s"].isDouble())
        return {{"offered", QJsonValue()}, {"carried", 0}, {"arrived_too_late", 0}};
    const double offered = std::round(old["offered_per_s"].toDouble() * old["duration_s"].toDouble());
    double carried = old["acquisitions"].toDouble();
    if (!std::ranges::all_of(scenario.groups, &load::Group::isOpen))
        carried = std::min(carried, std::max(offered - old["unfinished"].toDouble() - old["timeouts"].toDouble(), 0.));
    const double excused = old["passed"].toBool() ? std::max(offered - carried, 0.) : 0;
    return {{"offered", offered}, {"carried", carried}, {"arrived_too_late", excused}};
}

QJsonObject upgradedFromVersion1(const QJsonObject& old, const load::Scenario& scenario)
{
    const QJsonValue null;
    const QJsonObject histogram{{"bins", QJsonArray()}, {"counts", QJsonArray()}, {"max_ms", 0}};
    const auto timeline = old["timeline"].toArray();
    const QJsonObject missing{
        {"elapsed_s", timeline.isEmpty() ? 0 : timeline.last()[QLatin1StringView("end_s")].toDouble()},
        {"error_code", old["error"].isNull() ? null : QJsonValue("unreachable")},
        {"shard", null},
        {"merged_shards", 0},
        {"lost_updates", 0},
        {"stale_writes_refused", 0},
        {"tokens_out_of_order", 0},
        {"starved", 0},
        {"wait_cycles", 0},
        {"acquire_histogram", histogram},
        {"renewal_lateness_histogram", histogram},
        {"lease_left_histogram", histogram},
        {"generator_lag_histogram", histogram},
        {"groups", QJsonArray()},
        {"findings", QJsonArray()},
        {"lanes", QJsonArray()},
        {"hot_keys", QJsonArray()},
        {"utilisation", completed(old["utilisation"], {{"generator_peak", null}, {"server_peak", null}})},
        {"marks", eachCompleted(old["marks"], {{"until_s", null}, {"who", null}})},
        {"timeline", eachCompleted(old["timeline"], {{"rollbacks", null},
                                                     {"waiting", null},
                                                     {"acquire_histogram", histogram},
                                                     {"total_lateness_ms", 0},
                                                     {"worst_lateness_ms", null},
                                                     {"least_lease_left_ms", null}})}};
    return completed(completed(old, missing), arrivalsOf(old, scenario)).toObject();
}

/// Every stock was endless then, and no lock could delete another's.
QJsonObject upgradedFromVersion2(const QJsonObject& old)
{
    return completed(old, {{"oversold", old["lost_updates"]}, {"foreign_releases", 0}, {"stalled", false}}).toObject();
}

} // namespace

QJsonObject upgraded(QJsonObject document, const load::Scenario& scenario)
{
    const int version = document["version"].toInt();
    if (version < 2)
        document = upgradedFromVersion1(document, scenario);
    return version < 3 ? upgradedFromVersion2(document) : document;
}

} // namespace lockscope::report::json
