#include "lockscope/locks/engine/Transitions.h"

#include "lockscope/locks/Keys.h"

#include "lua/fairRelease.h"
#include "lua/fairTake.h"
#include "lua/force.h"
#include "lua/handOver.h"
#include "lua/readRecount.h"
#include "lua/readRenew.h"
#include "lua/readTake.h"
#include "lua/recount.h"
#include "lua/release.h"
#include "lua/renew.h"
#include "lua/take.h"
#include "lua/takeAll.h"
#include "lua/writeRecount.h"
#include "lua/writeRelease.h"
#include "lua/writeTake.h"

namespace lockscope::engine::transitions {

namespace {

using redis::Arguments;

template <const char* const& Source>
const redis::Script* compiled()
{
    static const redis::Script script(Source);
    return &script;
}

template <const char* const& Source, typename... Values>
Operation call(const SingleLock& lock, Arguments keys, Values&&... arguments)
{
    return {compiled<Source>(), std::move(keys), Arguments::of(std::forward<Values>(arguments)...), lock.channel};
}

Milliseconds companionExpiry(const SingleLock& lock)
{
    return lock.home->options.companionExpiry.value_or(0ms);
}

Arguments withCounter(const SingleLock& lock)
{
    return lock.kind == LockKind::Fenced ? Arguments::of(lock.name, keys::fencingToken(lock.name))
                                         : Arguments::of(lock.name);
}

Arguments withQueue(const SingleLock& lock)
{
    return lock.kind == LockKind::Fair
             ? Arguments::of(lock.name, keys::fairQueue(lock.name), keys::fairDeadlines(lock.name))
             : Arguments::of(lock.name);
}

Arguments alone(const SingleLock& lock)
{
    return Arguments::of(lock.name);
}

QByteArray markers(const SingleLock& lock)
{
    return keys::readMarkerPrefix(lock.name);
}

} // namespace

Operation take(const Hold& hold, Milliseconds lease)
{
    const auto& lock = *hold.lock;
    switch (lock.kind) {
    case LockKind::Fair:
        return call<lua::fairTake>(lock, withQueue(lock), hold.field, lease, hold.patience, companionExpiry(lock));
    case LockKind::Read:
        return call<lua::readTake>(lock, alone(lock), hold.field, lease, markers(lock));
    case LockKind::Write:
        return call<lua::writeTake>(lock, alone(lock), hold.field, lease);
    case LockKind::Fenced:
        return call<lua::take>(lock, withCounter(lock), hold.field, lease, companionExpiry(lock));
    default:
        return call<lua::take>(lock, alone(lock), hold.field, lease);
    }
}

Operation takeAll(std::span<const Turn> turns, Milliseconds lease, size_t checkFirst)
{
    Arguments names;
    for (const auto& turn : turns)
        names.add(turn.hold()->lock->name);
    for (const auto& turn : turns) {
        if (const auto& lock = *turn.hold()->lock; lock.kind == LockKind::Fenced)
            names.add(keys::fencingToken(lock.name));
    }
    const auto& first = *turns.front().hold();
    return call<lua::takeAll>(*first.lock, std::move(names), first.field, lease, turns.size(), checkFirst,
                              companionExpiry(*first.lock));
}

Operation handOver(const QByteArray& holder, const Hold& heir, Milliseconds lease)
{
    return call<lua::handOver>(*heir.lock, withCounter(*heir.lock), holder, heir.field, lease,
                               companionExpiry(*heir.lock));
}

Operation recount(const Hold& hold, qsizetype count, Milliseconds lease, const SingleLock* entering)
{
    const auto& lock = *hold.lock;
    switch (lock.kind) {
    case LockKind::Read:
        return call<lua::readRecount>(lock, alone(lock), hold.field, count, lease, markers(lock), lock.channel);
    case LockKind::Write:
        return call<lua::writeRecount>(lock, alone(lock), hold.field, count, lease, markers(lock));
    default:
        return call<lua::recount>(lock, entering != nullptr ? withCounter(*entering) : alone(lock), hold.field, count,
                                  lease, companionExpiry(lock));
    }
}

Operation renew(const Hold& hold, Milliseconds lease)
{
    const auto& lock = *hold.lock;
    switch (lock.kind) {
    case LockKind::Read:
        return call<lua::readRenew>(lock, alone(lock), hold.field, lease, markers(lock));
    case LockKind::Write:
        return recount(hold, hold.count(), lease, nullptr);
    default:
        return call<lua::renew>(lock, alone(lock), hold.field, lease);
    }
}

Operation release(const Hold& hold)
{
    const auto& lock = *hold.lock;
    switch (lock.kind) {
    case LockKind::Fair:
        return call<lua::fairRelease>(lock, withQueue(lock), hold.field, hold.patience, lock.channel);
    case LockKind::Read:
        return recount(hold, 0, 0ms, nullptr);
    case LockKind::Write:
        return call<lua::writeRelease>(lock, alone(lock), hold.field, lock.channel);
    default:
        return call<lua::release>(lock, alone(lock), hold.field,
                                  lock.kind == LockKind::Spin ? QByteArray() : lock.channel);
    }
}

Operation force(const SingleLock& lock)
{
    const auto mode = lock.side() == Side::Exclusive ? QByteArray() : nameOf(lock.kind, lockKindNames).toLatin1();
    return call<lua::force>(lock, withQueue(lock), mode, lock.channel, markers(lock));
}

} // namespace lockscope::engine::transitions
