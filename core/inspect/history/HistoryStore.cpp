#include "lockscope/inspect/history/HistoryStore.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

Schema historySchema()
{
    return {.refusal = Tr::tr("The history %1 cannot be used: %2."),
            .version = 1,
            .table = "events",
            .statements = {R"(CREATE TABLE events (
    id INTEGER PRIMARY KEY, time_ms INTEGER NOT NULL, server TEXT NOT NULL, event TEXT NOT NULL, name TEXT, owner TEXT,
    count INTEGER NOT NULL, held_ms INTEGER, verdict TEXT, detail TEXT, routine INTEGER NOT NULL))"}};
}

/// A key can be as large as the whole file may be.
QString historyText(const QByteArray& bytes)
{
    constexpr qsizetype longest = 1024;
    return escaped(bytes.left(longest));
}

QVariantList columnsOf(const ObservedEvent& event)
{
    const InEnglish inEnglish;
    return {event.timeMs,
            event.server,
            nameOf(event.kind, eventKindNames),
            historyText(event.name),
            historyText(event.isOfGuess && !event.owner.isEmpty() ? secretTag(event.owner) : event.owner),
            event.count,
            event.heldFor ? QVariant(qint64{*event.heldFor / 1ms}) : QVariant(),
            event.verdict ? QVariant(nameOf(*event.verdict, verdictNames)) : QVariant(),
            detailOf(event),
            event.isRoutine()};
}

ObservedEvent eventAt(const QSqlQuery& row)
{
    // In the table's order. By name, each value would cost a copy of the query's record.
    enum HistoryColumn { Id, TimeMs, Server, Event, Name, Owner, Count, HeldMs, ItsVerdict, Detail };
    const auto text = [&](HistoryColumn column) { return row.value(column).toString(); };
    const auto number = [&](HistoryColumn column) { return row.value(column).toLongLong(); };
    return {
        .id = number(Id),
        .timeMs = number(TimeMs),
        .kind = valueNamed(text(Event), eventKindNames).value_or(EventKind::Gone),
        .server = text(Server),
        .name = storedBytes(text(Name)),
        .owner = storedBytes(text(Owner)),
        .count = number(Count),
        .heldFor = row.isNull(HeldMs) ? std::nullopt : std::optional(toDuration(Milliseconds(number(HeldMs)))),
        .verdict = valueNamed(text(ItsVerdict), verdictNames),
        .detail = text(Detail),
    };
}

/// Gives the deduplicator the rows that other programs have stored since our last write.
Result<> catchUp(Database& database, Deduplicator& deduplicator, const QList<ObservedEvent>& events)
{
    // Counted releases are held back, so a later write may have older events than this one.
    const auto sinceMs = std::ranges::min(events, {}, &ObservedEvent::timeMs).timeMs - 3 * Deduplicator::toleranceMs;
    deduplicator.forgetBefore(sinceMs);
    const QVariantList bounds{deduplicator.lastId(), sinceMs};
    return database.execute("SELECT * FROM events WHERE id > ? AND time_ms >= ? ORDER BY id", bounds).map([&] {
        while (database.query().next())
            deduplicator.note(eventAt(database.query()));
    });
}

bool mayBeOneEvent(const ObservedEvent& one, const ObservedEvent& other)
{
    if (one.kind == EventKind::ForceReleased) {
        return (other.kind == EventKind::Released || other.kind == EventKind::Gone) && one.server == other.server
            && (one.owner == other.owner || other.isOfGuess) && other.timeMs >= one.timeMs && other.count == 1;
    }
    // Only one of the two programs may have sampled the holder, and each has its own tags for guesses.
    const bool ownersAgree =
        one.owner == other.owner || other.isOfGuess || one.owner.isEmpty() || other.owner.isEmpty();
    return one.server == other.server && one.kind == other.kind && one.verdict == other.verdict && ownersAgree
        && (one.count > 1) == (other.count > 1);
}

} // namespace

QString HistoryStore::defaultPath()
{
    return dataPath("history.sqlite");
}

HistoryStore::HistoryStore(QString path, qint64 mostBytes)
    : m_path(std::move(path))
    , m_mostBytes(mostBytes)
{
}

Result<> HistoryStore::append(const QList<ObservedEvent>& events, Deduplicator* deduplicator) const
{
    const QString insert = "INSERT INTO events (time_ms, server, event, name, owner, count, held_ms, verdict, detail, "
                           "routine) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    return Database::write(m_path, historySchema(), [&](Database& database) {
        if (deduplicator != nullptr && !events.isEmpty()) {
            if (auto read = catchUp(database, *deduplicator, events); !read)
                return read;
        }
        for (const auto& event : events) {
            if (deduplicator != nullptr && deduplicator->claim(event))
                continue;
            if (auto inserted = database.execute(insert, columnsOf(event)); !inserted)
                return inserted;
            if (deduplicator != nullptr)
                deduplicator->skipTo(database.query().lastInsertId().toLongLong());
        }
        return database.trim(m_mostBytes, "routine");
    });
}

Result<> HistoryStore::addForced(const QList<ObservedEvent>& releases) const
{
    // A watcher's row is among the last, so no index is needed. Each program has its own tags for guesses.
    const QString insert = R"(
WITH forced (time_ms, server, event, name, owner, count, held_ms, verdict, detail, routine, is_guess)
    AS (VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))
INSERT OR REPLACE INTO events SELECT (
    SELECT min(id) FROM events seen WHERE id > (SELECT max(id) - 1000 FROM events) AND seen.time_ms >= forced.time_ms
        AND seen.server = forced.server AND seen.name = forced.name AND (seen.owner = forced.owner OR is_guess)
        AND seen.count = 1 AND seen.event IN ('released', 'gone')
    ), time_ms, server, event, name, owner, count, held_ms, verdict, detail, routine FROM forced)";
    return Database::write(m_path, historySchema(), [&](Database& database) {
        return database.executeForEach(insert, releases,
                                       [](const ObservedEvent& event) { return columnsOf(event) << event.isOfGuess; });
    });
}

Result<QList<ObservedEvent>> HistoryStore::find(const StoreQuery& query) const
{
    Conditions conditions;
    if (query.name)
        conditions.add("(name = ? OR event = 'interrupted')", historyText(*query.name));
    if (query.sinceMs)
        conditions.add("time_ms >= ?", *query.sinceMs);
    if (query.untilMs)
        conditions.add("time_ms <= ?", *query.untilMs);
    if (!query.events.isEmpty())
        conditions.add("instr(?, ',' || event || ',')", ',' + query.events.join(',') + ',');

    QList<ObservedEvent> events;
    const auto select = [&](Database& database) {
        return database.select(query, conditions, [&](const QSqlQuery& row) { events << eventAt(row); });
    };
    return Database::read(m_path, historySchema(), select).map([&] { return events; });
}

Deduplicator::Deduplicator(qint64 watchingSinceMs)
    : m_watchingSinceMs(watchingSinceMs)
{
}

void Deduplicator::note(const ObservedEvent& stored)
{
    m_lastId = stored.id;
    if (stored.timeMs >= m_watchingSinceMs)
        m_unclaimed.emplace(stored.name, stored);
}

void Deduplicator::forgetBefore(qint64 timeMs)
{
    std::erase_if(m_unclaimed, [timeMs](const auto& entry) { return entry.second.timeMs < timeMs; });
}

bool Deduplicator::claim(const ObservedEvent& ours)
{
    const auto [first, last] = m_unclaimed.equal_range(ours.name);
    auto nearest = last;
    auto shortest = toleranceMs;
    for (auto theirs = first; theirs != last; ++theirs) {
        const auto apart = std::abs(theirs->second.timeMs - ours.timeMs);
        if (apart <= shortest && mayBeOneEvent(theirs->second, ours)) {
            nearest = theirs;
            shortest = apart;
        }
    }
    if (nearest == last)
        return false;
    m_unclaimed.erase(nearest);
    return true;
}

} // namespace lockscope::inspect
