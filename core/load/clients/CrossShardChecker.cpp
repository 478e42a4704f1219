#include "lockscope/load/clients/CrossShardChecker.h"

#include "lockscope/load/run/RunContext.h"

#include "lua/witnessEnter.h"
#include "lua/witnessLeave.h"

namespace lockscope::load::engine {

namespace {

QByteArray spelledVisitor(ContenderId who, bool shares)
{
    const QByteArrayList parts{shares ? "shared" : "exclusive", QByteArray::number(who.group),
                               QByteArray::number(who.client), QByteArray::number(who.thread)};
    return parts.join(':');
}

ContenderId visitorIn(const QByteArray& text)
{
    const auto parts = text.split(':');
    return {.group = parts.value(1).toInt(), .client = parts.value(2).toInt(), .thread = parts.value(3).toInt()};
}

} // namespace

CrossShardChecker::CrossShardChecker(const RunContext& stage, Scheduler& realTime)
    : m_stage(stage)
    , m_redis(redis::Client::create(realTime, {.server = stage.servers.front(), .access = redis::Access::ReadWrite}))
{
}

// No lock's name has braces.
QByteArray CrossShardChecker::keyOf(const QByteArray& name)
{
    return name + ":witness{" + name + '}';
}

std::unique_ptr<Visit> CrossShardChecker::enter(std::span<const Slot> names, ContenderId who, bool shares,
                                                bool isCounted)
{
    static const redis::Script script(lua::witnessEnter);
    auto visit = std::make_unique<Visit>(Visit{.visitor = spelledVisitor(who, shares)});
    const auto arguments = redis::Arguments::of(visit->visitor, isCounted ? 1 : 0, companionExpiryOf(m_stage.scenario));
    for (const Slot slot : names) {
        const auto key = redis::Arguments::of(keyOf(m_stage.arena.keys.nameOf(slot)));
        visit->entries.emplace_back(slot, m_redis->run(script, key, arguments));
    }
    return visit;
}

Task<Result<Intrusion>> CrossShardChecker::leave(std::unique_ptr<Visit> visit)
{
    static const redis::Script script(lua::witnessLeave);
    m_backlog += std::ssize(visit->entries);
    std::optional<Error> error;
    for (auto& entry : visit->entries) {
        // An entry that failed may have left the notes of an earlier stay in place.
        if (const auto entered = co_await entry.second; !entered)
            error = entered.error();
        const auto key = redis::Arguments::of(keyOf(m_stage.arena.keys.nameOf(entry.first)));
        entry.second = m_redis->run(script, key, redis::Arguments::of(visit->visitor));
    }

    // Whoever came into several of a MultiLock's sections came in once.
    Intrusion worst;
    for (auto& entry : visit->entries) {
        const auto notes = co_await entry.second;
        if (!notes) {
            error = notes.error();
        } else if ((*notes)[0].integer > worst.entries) {
            worst = {.entries = (*notes)[0].integer,
                     .slot = entry.first,
                     .firstAt = now() - std::chrono::microseconds((*notes)[1].integer),
                     .first = visitorIn((*notes)[2].bytes)};
        }
    }
    m_backlog -= std::ssize(visit->entries);
    if (error)
        co_return fail(*error);
    co_return worst;
}

} // namespace lockscope::load::engine
