#include "lockscope/inspect/export/LockColumns.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

#include <QJsonArray>

namespace lockscope::inspect {

namespace {

QJsonArray holdersJson(const LockState& state, const ClientNames& clientNames)
{
    QJsonArray holders;
    for (const auto& holder : state.holders) {
        QJsonObject entry{
            {"owner", escaped(holder.owner)}, {"count", holder.count}, {"mode", nameOf(holder.mode, modeNames)}};
        if (holder.mode == Mode::Read || holder.lease)
            entry.insert("lease_ms", millisecondsOrNull(holder.lease));
        if (hasJavaFraming(holder.owner))
            entry.insert("display_owner", readable(holder.owner));
        if (const auto nickname = clientNames.nicknames().value(holder.client()); !nickname.isEmpty())
            entry.insert("nickname", nickname);
        if (const auto host = clientNames.hosts().value(holder.client()).label(); !host.isEmpty())
            entry.insert("host", host);
        holders << entry;
    }
    return holders;
}

QJsonArray ownersJson(const QByteArrayList& owners)
{
    QJsonArray list;
    for (const auto& owner : owners)
        list << escaped(owner);
    return list;
}

QJsonArray placesJson(const LockState& state)
{
    QJsonArray places;
    for (const auto& place : state.places) {
        places << QJsonObject{{"owner", escaped(state.queue.at(places.size()))},
                              {"deadline_ms", orNull(place.deadlineMs)},
                              {"time_left_ms", millisecondsOrNull(place.timeLeft)},
                              {"listens", orNull(place.listens)}};
    }
    return places;
}

QJsonValue idleTimeJson(const TrackedLock& lock)
{
    const auto idle = lock.history.untouchedFor();
    return lock.state().isHeld() && idle > 0s ? millisecondsOrNull(std::optional(idle)) : QJsonValue();
}

} // namespace

std::span<const OutputColumn> outputColumns()
{
    using enum OutputColumn::ExportedIn;
    using In = const ColumnInput&;
    static const auto columns = std::to_array<OutputColumn>({
        {"name",
         JsonAndCsv,
         [](In in) { return escaped(in.state.name); },
         {1, QT_TRANSLATE_NOOP("lockscope", "NAME"), [](In in) { return readable(in.state.name); }}},
        {"kind",
         JsonAndCsv,
         [](In in) { return nameOf(in.state.kind, kindNames); },
         {2, QT_TRANSLATE_NOOP("lockscope", "KIND"), [](In in) { return kindText(in.state); }}},
        {"library", JsonAndCsv, [](In in) { return in.state.library ? in.state.library->name : "Redisson"; }},
        {"guess", JsonAndCsv, [](In in) { return in.state.isGuess; }},
        {"verdict",
         JsonAndCsv,
         [](In in) { return nameOf(in.lock.verdict, verdictNames); },
         {7, QT_TRANSLATE_NOOP("lockscope", "VERDICT"), [](In in) { return nameOf(in.lock.verdict, verdictNames); }}},
        {"evidence", JsonAndCsv, [](In in) { return evidenceOf(in.lock); }},
        {"holders",
         JsonAndCsv,
         [](In in) { return holdersJson(in.state, in.clientNames); },
         {3, QT_TRANSLATE_NOOP("lockscope", "HOLDER"),
          [](In in) { return in.holder ? holderText(*in.holder, in.clientNames) : unknownValue; }, Qt::AlignLeft,
          true}},
        {"count",
         Neither,
         nullptr,
         {4, QT_TRANSLATE_NOOP("lockscope", "COUNT"),
          [](In in) { return in.holder ? formatCount(in.holder->count) : unknownValue; }, Qt::AlignRight, true}},
        {"queue", JsonAndCsv, [](In in) { return in.state.queueIsHidden ? QJsonValue() : ownersJson(in.state.queue); }},
        {"waiting_clients",
         JsonAndCsv,
         [](In in) { return orNull(in.state.waitingClients); },
         {6, QT_TRANSLATE_NOOP("lockscope", "WAITING"), [](In in) { return waitingText(in.state); }, Qt::AlignRight}},
        {"held_for_ms", JsonAndCsv, [](In in) { return millisecondsOrNull(in.lock.history.heldFor()); }},
        {"blocked_for_ms", JsonAndCsv, [](In in) { return millisecondsOrNull(in.lock.history.blockedFor()); }},
        {"ttl_ms",
         JsonAndCsv,
         [](In in) { return millisecondsOrNull(in.state.ttl); },
         {5, QT_TRANSLATE_NOOP("lockscope", "TTL"), [](In in) { return ttlText(in.state); }, Qt::AlignRight}},
        {"expires_at_ms", JsonAndCsv, [](In in) { return orNull(in.state.expiresAtMs); }},
        {"fencing_token", JsonAndCsv, [](In in) { return orNull(in.state.fencingToken); }},
        {"display_name", JsonAndCsv, [](In in) { return readable(in.state.name); }},
        {"queue_details", Json, [](In in) { return in.state.queueIsHidden ? QJsonValue() : placesJson(in.state); }},
        {"unqueued", Json, [](In in) { return ownersJson(in.state.unqueued); }},
        {"free_permits", Json, [](In in) { return orNull(in.state.freePermits()); }},
        {"latch_count", Json,
         [](In in) { return in.state.kind == LockType::Latch ? orNull(in.state.counter) : QJsonValue(); }},
        {"gave_up", Json, [](In in) { return in.lock.history.blocking().timesGivenUp(); }},
        {"idle_ms", Json, [](In in) { return idleTimeJson(in.lock); }},
        {"health", Json, [](In in) { return nameOf(healthOf(in.lock), healthNames); }},
        {"usual_cause", Json, [](In in) { return usualCauseOf(in.lock); }},
    });
    return columns;
}

QJsonObject toJson(const TrackedLock& lock, const ClientNames& clientNames)
{
    QJsonObject object;
    for (const auto& column : outputColumns()) {
        if (column.exportedIn != OutputColumn::ExportedIn::Neither)
            object.insert(QLatin1StringView(column.key), column.value({lock, lock.state(), clientNames}));
    }
    return object;
}

} // namespace lockscope::inspect
