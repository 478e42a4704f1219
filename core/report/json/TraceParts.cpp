#include "lockscope/report/json/TraceParts.h"

#include "lockscope/report/json/ResultParts.h"

namespace lockscope::report::json {

namespace {

constexpr int longestRing = 1'000'000;

void mapUsage(JsonField& cell, analysis::LockUsage& usage)
{
    cell.field("acquisitions", usage.acquisitions);
    cell.field("timeouts", usage.timeouts);
    cell.field("renewals", usage.renewals);
    cell.field("leases_lost", usage.leasesLost);
    cell.field("expired", usage.expired);
    cell.field("stray_unlocks", usage.strayUnlocks);
    cell.field("hold_ms", usage.hold);
    cell.field("wait_ms", usage.wait);
    cell.field("held_s", usage.held);
    cell.field("lease_used", usage.leaseUsed);
}

} // namespace

void map(JsonField& cell, analysis::TracedClient& client)
{
    for (auto [key, text] : {std::pair("address", &client.address), std::pair("name", &client.name)}) {
        auto known = text->isEmpty() ? std::nullopt : std::optional(*text);
        cell.field(key, known);
        *text = known.value_or(QString());
    }
    cell.field("id", client.id);
    cell.field("label", client.label);
    cell.field("connections", client.connections, analysis::bounds::connectionsOfAClient);
    mapUsage(cell, client);
}

void map(JsonField& cell, analysis::Behaviour& behaviour)
{
    cell.field("kind", behaviour.kind, analysis::behaviourNames);
    cell.field("take", behaviour.take);
    cell.field("takes_in_order", behaviour.takesInOrder);
    cell.field("clients", behaviour.clients);
    cell.field("threads", behaviour.threads);
    cell.field("attempts", behaviour.attempts);
    cell.field("timeouts", behaviour.timeouts);
    cell.field("from_s", behaviour.from);
    cell.field("mean_wait_ms", behaviour.meanWait);
    cell.field("mean_hold_ms", behaviour.meanHold);
    cell.field("hold_ms", behaviour.hold);
    cell.field("think_ms", behaviour.think);
    cell.field("patience_ms", behaviour.patience);
    cell.field("lease_ms", behaviour.lease);
    cell.field("renewed", behaviour.isRenewed);
}

void map(JsonField& cell, analysis::TracedPattern& pattern)
{
    cell.field("pattern", pattern.pattern);
    cell.field("names", pattern.names);
    cell.field("collision_chance", pattern.collisionChance);
    cell.field("busiest_share", pattern.busiestShare);
    cell.field("shared", pattern.isShared);
    cell.field("guess", pattern.isGuess);
    cell.field("behaviours", pattern.behaviours, int{analysis::behaviourNames.size()});
    mapUsage(cell, pattern);
}

void map(JsonField& cell, analysis::TracedWait& wait)
{
    cell.field("name", wait.name);
    cell.field("waiter", wait.waiter);
    cell.field("holders", wait.holders, analysis::bounds::holdersOfAWait);
    cell.field("shared", wait.isShared);
    cell.field("since_s", wait.since);
}

void map(JsonField& cell, analysis::Deadlock& deadlock)
{
    cell.field("owners", deadlock.owners, longestRing);
    cell.field("names", deadlock.names, longestRing);
    cell.field("since_s", deadlock.since);
    cell.field("lasted_s", deadlock.lasted);
    cell.field("times", deadlock.times);
    cell.field("open", deadlock.isOpen);
    if (deadlock.owners.isEmpty() || deadlock.owners.size() != deadlock.names.size())
        cell.refuse(Tr::tr("a deadlock with a name for each of its owners"));
}

void map(JsonField& cell, analysis::OrderConflict& conflict)
{
    cell.field("first", conflict.first);
    cell.field("second", conflict.second);
    cell.field("owner", conflict.oneOwner);
    cell.field("other_owner", conflict.otherOwner);
    cell.field("of_patterns", conflict.isOfPatterns);
}

void map(JsonField& cell, analysis::LostLease& lost)
{
    cell.field("name", lost.name);
    cell.field("owner", lost.owner);
    cell.field("inside", lost.inside, analysis::bounds::attemptsInAFinding);
    cell.field("at_s", lost.at);
    cell.field("overrun_s", lost.overrun);
    cell.field("removed", lost.wasRemoved);
}

void mapTraceFacts(JsonField& root, analysis::TraceFacts& facts)
{
    namespace bounds = analysis::bounds;
    auto reason = facts.isComplete() ? std::nullopt : std::optional(facts.incompleteBecause);
    root.derived("complete", facts.isComplete());
    root.field("incomplete_because", reason);
    facts.incompleteBecause = reason.value_or(QString());
    root.field("started_at_ms", facts.startedAtMs);
    root.field("commands", facts.commands);
    root.field("lacks_names", facts.lacksNames);
    root.field("clients", facts.clients, bounds::tracedClients);
    root.field("patterns", facts.patterns, bounds::tracedPatterns);
    root.field("waits", facts.waits, bounds::tracedWaits);
    root.field("deadlocks", facts.deadlocks, bounds::deadlocks);
    root.field("possible_deadlocks", facts.possibleDeadlocks, bounds::deadlocks);
    root.field("order_conflicts", facts.orderConflicts, bounds::orderConflicts);
    root.field("lost_leases", facts.lostLeases, bounds::lostLeases);
}

void addTraceShares(QJsonObject& document, const load::RunResult& result)
{
    double held = 0;
    for (const auto& client : result.trace->clients)
        held += toSeconds(client.held);
    for (const char* key : {"clients", "patterns"}) {
        QJsonArray items;
        for (const auto& value : document[key].toArray()) {
            auto item = value.toObject();
            item["per_s"] = result.perSecond(item["acquisitions"].toInteger());
            item["share_of_holds"] = held > 0 ? QJsonValue(item["held_s"].toDouble() / held) : QJsonValue();
            items << item;
        }
        document[key] = items;
    }
}

} // namespace lockscope::report::json
