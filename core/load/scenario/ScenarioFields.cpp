#include "lockscope/load/scenario/ScenarioFields.h"

namespace lockscope::load::format {

namespace {

Result<toml::table> parseValue(const QString& text)
{
    return parseToml("value = " + text);
}

} // namespace

Result<> ScenarioField::assign(const QString& typed) const
{
    const auto table = parseValue(typed);
    const auto asText = [&] { return read(toml::value(typed.trimmed().toStdString())); };
    if (!table || table->size() != 1)
        return asText();
    // `name=2024` is a number to TOML.
    auto asToml = read(table->at("value"));
    return asToml || asText() ? Result<>() : asToml;
}

QString ScenarioField::typed() const
{
    auto text = spell();
    if (!text.startsWith('"'))
        return text;
    return QString::fromStdString(parseValue(text)->at("value").value_or(std::string()));
}

// A member is held by reference, and a wrapper of one by value.
template <typename T>
void ScenarioFields::add(const char* key, T&& value)
{
    const std::tuple<T> held(std::forward<T>(value));
    push_back({.key = QString::fromLatin1(key),
               .read = [held](const toml::node& node) { return format::read(node, std::get<0>(held)); },
               .spell = [held] { return format::spell(std::get<0>(held)); }});
}

ScenarioFields::ScenarioFields(Scenario& scenario)
{
    add("name", scenario.name);
    add("duration", scenario.duration);
    add("warmup", scenario.warmup);
    add("seed", scenario.seed);
    add("rtt", scenario.rtt);
    add("topology", Choice{scenario.topology, topologyNames});
    add("stock", scenario.stock);
    add("stall", scenario.stall);
    add("stop_latency", scenario.stopLatency);
    add("stop_after", scenario.stopAfter);
}

ScenarioFields::ScenarioFields(Group& group)
{
    add("name", group.name);
    add("lock", group.lock);
    add("member", Choice{group.member, lockKindNames});
    add("clients", group.clients);
    add("threads", group.threads);
    add("profile", Choice{group.profile, profileNames});
    add("key", group.key);
    add("keys", PoolSize{group.keys});
    add("pick", group.pick);
    add("take", group.take);
    add("order", Choice{group.order, orderNames});
    add("hold", group.hold);
    add("think", group.think);
    add("delay", group.delay);
    add("follows", group.follows);
    add("turns", group.turns);
    add("reenter", group.reenter);
    add("unlocks", group.unlocks);
    add("watchdog", group.watchdog);
    add("lease", LeaseTerm{group.lease});
    add("wait", group.wait);
    add("rate", group.rate);
    add("arrivals", Choice{group.arrivals, arrivalNames});
    add("ramp", group.ramp);
    add("every", group.every);
    add("skew", group.skew);
}

ScenarioFields::ScenarioFields(Fault& fault)
{
    add("kind", Choice{fault.kind, faultNames});
    add("at", fault.at);
    add("after", fault.after);
    add("every", fault.every);
    add("group", fault.group);
    add("for", fault.lasting);
    add("until", fault.until);
    add("delay", fault.delay);
    add("jitter", fault.jitter);
    add("node", fault.node);
}

ScenarioFields::ScenarioFields(Thresholds& thresholds)
{
    add("acquire_p50", thresholds.acquireP50);
    add("acquire_p90", thresholds.acquireP90);
    add("acquire_p99", thresholds.acquireP99);
    add("acquire_max", thresholds.acquireMax);
    add("min_throughput", thresholds.minThroughput);
    add("max_timeouts", thresholds.maxTimeouts);
    add("max_errors", thresholds.maxErrors);
}

Result<ScenarioField> ScenarioFields::find(const QString& key) const
{
    QStringList known;
    for (const auto& field : *this) {
        if (field.key == key)
            return field;
        known << field.key;
    }
    return fail(ErrorCode::InvalidInput,
                Tr::tr("Unknown key “%1”. The keys here are %2.").arg(excerptOf(key.toStdString()), known.join(", ")));
}

} // namespace lockscope::load::format
