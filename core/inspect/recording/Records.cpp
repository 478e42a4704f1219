#include "lockscope/inspect/recording/Records.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/recording/Fields.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

void visitFields(auto& visit, LockState& state, std::optional<QString>& library)
{
    visit.named(state.kind, kindNames);
    visit(library, state.isGuess, state.modeValue, state.queueName, state.queueIsHidden, state.headListens,
          state.counter, state.fencingToken, state.waitingClients);
    for (auto* owners : {&state.queue, &state.leftovers, &state.unqueued})
        visit.list(*owners, [&](QByteArray& owner) { visit(owner); });
    visit.list(state.places, [&](QueuePlace& place) { visit(place.deadlineMs, place.timeLeft, place.listens); });
    visit.list(state.holders, [&](Holder& holder) {
        visit(holder.field, holder.owner, holder.count, holder.lease, holder.process);
        visit.named(holder.mode, modeNames);
    });
    visit(state.ttl, state.expiresAtMs);
}

/// What seldom differs stands together, so that it compresses well.
void visitFields(auto& visit, RecordedLock& lock, std::optional<QString>& library)
{
    auto& facts = lock.facts;
    visit.named(lock.verdict, verdictNames);
    visit(lock.isHeldOnPurpose, lock.blocksTooLong, lock.isOutOfReach, facts.wasHeld, facts.isBlocking,
          facts.showsWatchdog, facts.renewalsMayBeReentries, facts.mayBeReentered, facts.mayBeRetaken,
          facts.mayMissReleases, facts.cannotBeRenewed, facts.repeatLoser, facts.leasesLost, facts.lostLease,
          facts.untouchedFor, facts.timesGivenUp, facts.lowestCount, facts.highestCount);
    visitFields(visit, lock.state, library);
    visit(facts.lease, facts.heldFor, facts.blockedFor, facts.unrenewedFor, facts.handOvers, facts.renewals,
          facts.renewalPeriod);
}

void visitFields(auto& visit, QList<ObservedEvent>& events, qint64 timeMs)
{
    visit.list(events, [&](ObservedEvent& event) {
        auto detail = detailOf(event);
        Milliseconds age(timeMs - event.timeMs);
        visit.named(event.kind, eventKindNames);
        visit.named(event.verdict, verdictNames);
        visit(detail, event.count, event.name, event.owner, event.heldFor, age);
        event.detail = detail;
        event.timeMs = timeMs - age.count();
    });
}

} // namespace

void RecordedLock::advance(Duration passed)
{
    if (isOutOfReach)
        return;
    const auto step = std::chrono::round<Milliseconds>(passed);
    const auto countDown = [step](std::optional<Milliseconds>& left) {
        if (left)
            left = std::max(*left - step, 0ms);
    };
    countDown(state.ttl);
    for (auto& holder : state.holders)
        countDown(holder.lease);
    for (auto& place : state.places) {
        if (place.timeLeft)
            *place.timeLeft -= step;
    }
    if (facts.heldFor)
        *facts.heldFor += passed;
    if (facts.blockedFor && state.hasWaiters())
        *facts.blockedFor += passed;
    if (state.ttl)
        facts.unrenewedFor += passed;
}

QByteArray encodeLock(const TrackedLock& lock, bool isOutOfReach, TimePoint moment)
{
    RecordedLock record{lock.state(),         lock.history.facts(), lock.verdict,
                        lock.isHeldOnPurpose, lock.blocksTooLong,   isOutOfReach};
    record.advance(moment - lock.state().readAt);
    if (record.state.isGuess) {
        for (auto& holder : record.state.holders) {
            holder.field = holder.owner = secretTag(holder.owner);
            holder.process.clear();
        }
    }
    auto library = record.state.library ? std::optional(record.state.library->name) : std::nullopt;
    FieldWriter writer;
    visitFields(writer, record, library);
    return writer.finish();
}

std::optional<RecordedLock> decodeLock(const QByteArray& bytes)
{
    RecordedLock record;
    std::optional<QString> library;
    FieldReader reader(bytes);
    visitFields(reader, record, library);
    if (!reader.isSound() || record.state.places.size() > record.state.queue.size())
        return std::nullopt;
    if (library)
        record.state.library = std::make_shared<const Library>(Library{.name = printable(*library)});
    return record;
}

QByteArray encodeEvents(const QList<ObservedEvent>& events, qint64 timeMs)
{
    const InEnglish inEnglish;
    auto stored = events;
    for (auto& event : stored) {
        if (event.isOfGuess && !event.owner.isEmpty())
            event.owner = secretTag(event.owner);
    }
    FieldWriter writer;
    visitFields(writer, stored, timeMs);
    return writer.finish();
}

std::optional<QList<ObservedEvent>> decodeEvents(const QByteArray& bytes, qint64 timeMs)
{
    QList<ObservedEvent> events;
    FieldReader reader(bytes);
    visitFields(reader, events, timeMs);
    for (auto& event : events)
        event.detail = printable(detailOf(event));
    return reader.isSound() ? std::optional(events) : std::nullopt;
}

} // namespace lockscope::inspect
