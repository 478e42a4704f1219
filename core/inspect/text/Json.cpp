#include "lockscope/inspect/text/Json.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/discovery/NodeHealth.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::inspect {

namespace {

/// What was pasted may hold a terminal's escapes. Unlike a name, it keeps its lines and its backslashes.
QString withControlsSpelled(const QString& text)
{
    auto lines = text.split(u'\n');
    for (auto& line : lines)
        line = escaped(line.toUtf8()).replace(R"(\\)", R"(\)");
    return lines.join(u'\n');
}

template <std::integral Number>
QJsonValue orNull(std::optional<Number> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

template <typename Span>
QJsonValue millisecondsOrNull(std::optional<Span> span)
{
    return span ? QJsonValue(qint64{std::chrono::floor<Milliseconds>(*span).count()}) : QJsonValue();
}

QString isoTime(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs, Qt::UTC).toString(Qt::ISODateWithMs);
}

QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

} // namespace

QJsonObject toJson(const TrackedLock& lock, const Nicknames& nicknames)
{
    const auto& state = lock.state();
    QJsonArray holders;
    for (const auto& holder : state.holders) {
        QJsonObject entry{
            {"owner", escaped(holder.owner)}, {"count", holder.count}, {"mode", nameOf(holder.mode, modeNames)}};
        if (holder.mode == Mode::Read || holder.lease)
            entry.insert("lease_ms", millisecondsOrNull(holder.lease));
        if (hasJavaFraming(holder.owner))
            entry.insert("display_owner", readable(holder.owner));
        if (const auto nickname = nicknames.value(holder.client()); !nickname.isEmpty())
            entry.insert("nickname", nickname);
        holders << entry;
    }
    QJsonArray queue;
    for (const auto& waiter : state.queue)
        queue << escaped(waiter);
    QJsonArray unqueued;
    for (const auto& waiter : state.unqueued)
        unqueued << escaped(waiter);
    QJsonArray places;
    for (const auto& place : state.places) {
        places << QJsonObject{{"owner", queue.at(places.size())},
                              {"deadline_ms", orNull(place.deadlineMs)},
                              {"time_left_ms", millisecondsOrNull(place.timeLeft)},
                              {"listens", orNull(place.listens)}};
    }

    return {
        {"name", escaped(state.name)},
        {"display_name", readable(state.name)},
        {"kind", nameOf(state.kind, kindNames)},
        {"library", state.library ? state.library->name : "Redisson"},
        {"guess", state.isGuess},
        {"ttl_ms", millisecondsOrNull(state.ttl)},
        {"expires_at_ms", orNull(state.expiresAtMs)},
        {"holders", holders},
        {"queue", state.queueIsHidden ? QJsonValue() : queue},
        {"queue_details", state.queueIsHidden ? QJsonValue() : places},
        {"free_permits", orNull(state.freePermits())},
        {"latch_count", state.kind == Kind::Latch ? orNull(state.counter) : QJsonValue()},
        {"unqueued", unqueued},
        {"gave_up", lock.history.blocking().timesGivenUp()},
        {"idle_ms", state.isHeld() && lock.history.untouchedFor() > 0s
                        ? millisecondsOrNull(std::optional(lock.history.untouchedFor()))
                        : QJsonValue()},
        {"waiting_clients", orNull(state.waitingClients)},
        {"fencing_token", orNull(state.fencingToken)},
        {"held_for_ms", millisecondsOrNull(lock.history.heldFor())},
        {"blocked_for_ms", millisecondsOrNull(lock.history.blockedFor())},
        {"verdict", nameOf(lock.verdict, verdictNames)},
        {"evidence", lock.evidence()},
        {"usual_cause", usualCauseOf(lock)},
    };
}

QJsonObject toJson(const AuditEntry& entry)
{
    return {
        {"id", entry.id},
        {"time", entry.time.toUTC().toString(Qt::ISODateWithMs)},
        {"actor", entry.actor},
        {"server", entry.server},
        {"name", escaped(entry.name)},
        {"owner", escaped(entry.owner)},
        {"reason", withControlsSpelled(entry.reason)},
        {"outcome", nameOf(entry.outcome, releaseOutcomeNames)},
        {"message", entry.message},
        {"held", toJson(entry.held)},
        {"ttl_ms", millisecondsOrNull(entry.ttl)},
    };
}

QJsonObject toJson(const ObservedEvent& event)
{
    return {
        {"time", isoTime(event.timeMs)},
        {"time_ms", event.timeMs},
        {"server", event.server},
        {"name", escaped(event.name)},
        {"event", nameOf(event.kind, eventKindNames)},
        {"owner", textOrNull(escaped(event.owner))},
        {"count", event.count},
        {"held_for_ms", millisecondsOrNull(event.heldFor)},
        {"verdict", event.verdict ? nameOf(*event.verdict, verdictNames) : QJsonValue()},
        {"detail", textOrNull(event.detail)},
    };
}

QJsonObject toJson(const HotLock& lock)
{
    QJsonArray timeline;
    for (const auto& span : lock.timeline) {
        timeline << QJsonObject{{"owner", escaped(span.owner)},
                                {"from", isoTime(span.fromMs)},
                                {"to", span.toMs ? isoTime(*span.toMs) : QJsonValue()}};
    }
    return {{"name", escaped(lock.name)},
            {"releases_per_s", lock.basis == HotLock::Basis::Polled ? QJsonValue() : lock.releasesPerSecond},
            {"basis", nameOf(lock.basis, HotLock::basisNames)},
            {"releases", lock.releases},
            {"timeline", timeline}};
}

QJsonObject toJson(const LockGroup& group)
{
    QJsonArray names;
    for (const auto& lock : group.locks)
        names << escaped(lock->state().name);
    return {
        {"key", textOrNull(escaped(group.key))},
        {"label", group.label},
        {"count", group.counts.all},
        {"verdict", nameOf(group.verdict, verdictNames)},
        {"summary", group.counts.summary()},
        {"waiting", group.waiting},
        {"blocked_for_ms", millisecondsOrNull(group.blockedFor)},
        {"locks", names},
    };
}

QJsonObject toJson(const Counts& counts)
{
    QJsonObject object;
    for (const auto& [verdict, name] : verdictNames) {
        if (verdict != Verdict::Free)
            object.insert(QLatin1StringView(name), counts.of(verdict));
    }
    return object;
}

QJsonObject toJson(const HashFields& fields)
{
    QJsonObject object;
    for (const auto& [field, value] : fields)
        object.insert(escaped(field), escaped(value));
    return object;
}

QJsonArray toJson(const NodeReport& nodes)
{
    QJsonArray list;
    for (const auto& node : allNodes(nodes.topology)) {
        const bool isReplica = nodes.isReplica || std::ranges::count(nodes.topology.replicas, node) > 0;
        const QJsonValue role = isReplica ? "replica" : "primary";
        const auto* outage = nodes.outageOf(node);
        list << QJsonObject{{"address", node.label()},
                            {"role", nodes.withholdsInfo && !nodes.isCluster() ? QJsonValue() : role},
                            {"lock_channels", nodes.lockChannels.contains(node.label())
                                                  ? nodes.lockChannels.value(node.label())
                                                  : QJsonValue()},
                            {"error", outage ? outage->message : QJsonValue()}};
    }
    return list;
}

} // namespace lockscope::inspect
