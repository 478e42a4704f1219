#include "lockscope/load/clients/CrossShardChecker.h"

#include "lockscope/load/context/RunContext.h"

#include "lua/crossShardEnter.h"
#include "lua/crossShardLeave.h"

namespace lockscope::load::engine {

namespace {

QByteArray spelledHolder(analysis::ContenderId who, bool shares)
{
    const QByteArrayList parts{shares ? "shared" : "exclusive", QByteArray::number(who.group),
                               QByteArray::number(who.client), QByteArray::number(who.thread)};
    return parts.join(':');
}

analysis::ContenderId holderIn(const QByteArray& text)
{
    const auto parts = text.split(':');
    return {.group = parts.value(1).toInt(), .client = parts.value(2).toInt(), .thread = parts.value(3).toInt()};
}

} // namespace

CrossShardChecker::CrossShardChecker(const RunContext& context, Scheduler& realTime)
    : m_context(context)
    , m_redis(redis::Client::create(realTime, {.server = context.servers.front(), .access = redis::Access::ReadWrite}))
{
}

// No lock's name has braces.
QByteArray CrossShardChecker::keyOf(const QByteArray& name)
{
    return name + ":witness{" + name + '}';
}

std::unique_ptr<CrossShardHold> CrossShardChecker::enter(std::span<const analysis::LockId> names,
                                                         analysis::ContenderId who, bool shares, bool isCounted)
{
    static const redis::Script script(lua::crossShardEnter);
    auto hold = std::make_unique<CrossShardHold>(CrossShardHold{.holder = spelledHolder(who, shares)});
    const auto arguments = redis::Arguments::of(hold->holder, isCounted ? 1 : 0, companionExpiryOf(m_context.scenario));
    for (const analysis::LockId lockId : names) {
        const auto key = redis::Arguments::of(keyOf(m_context.locks.keys.nameOf(lockId)));
        hold->entries.emplace_back(lockId, m_redis->run(script, key, arguments));
    }
    return hold;
}

Task<Result<CrossShardOverlap>> CrossShardChecker::leave(std::unique_ptr<CrossShardHold> hold)
{
    static const redis::Script script(lua::crossShardLeave);
    m_backlog += std::ssize(hold->entries);
    std::optional<Error> error;
    for (auto& entry : hold->entries) {
        // An entry that failed may have left the notes of an earlier hold in place.
        if (const auto entered = co_await entry.second; !entered)
            error = entered.error();
        const auto key = redis::Arguments::of(keyOf(m_context.locks.keys.nameOf(entry.first)));
        entry.second = m_redis->run(script, key, redis::Arguments::of(hold->holder));
    }

    // Whoever came into several of a MultiLock's sections came in once.
    CrossShardOverlap worst;
    for (auto& entry : hold->entries) {
        const auto notes = co_await entry.second;
        if (!notes) {
            error = notes.error();
        } else if ((*notes)[0].integer > worst.entries) {
            worst = {.entries = (*notes)[0].integer,
                     .lockId = entry.first,
                     .firstAt = now() - std::chrono::microseconds((*notes)[1].integer),
                     .first = holderIn((*notes)[2].bytes)};
        }
    }
    m_backlog -= std::ssize(hold->entries);
    if (error)
        co_return fail(*error);
    co_return worst;
}

} // namespace lockscope::load::engine
