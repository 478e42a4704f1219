#include "lockscope/locks/engine/Transitions.h"

#include "lockscope/locks/Keys.h"

#include "lua/force.h"
#include "lua/handOver.h"
#include "lua/raiseToken.h"
#include "lua/takeAll.h"

namespace lockscope::engine {

TimePoint Outcome::retryAt(TimePoint askedAt) const
{
    if (status < 0)
        return never;
    // A reply that was held up, or read after a pause, may be as old as its request.
    const auto age = now() - askedAt;
    return deadlineAfter(Milliseconds(status) + 1ms - (age > 100ms ? std::chrono::floor<Milliseconds>(age) : 0ms));
}

std::vector<FencingToken> Outcome::tokensOf(const Members& locks) const
{
    std::vector<FencingToken> tokens;
    for (const auto& lock : locks) {
        if (lock->traits.drawsToken)
            tokens.push_back({lock->name, details.value(std::ssize(tokens))});
    }
    return tokens;
}

namespace transitions {

namespace {

using redis::Arguments;

template <typename... Values>
Operation call(const redis::Script* script, const SingleLock& lock, Values&&... arguments)
{
    return {script, Arguments::of(lock.name), Arguments::of(std::forward<Values>(arguments)...), lock.channel};
}

Milliseconds companionExpiry(const SingleLock& lock)
{
    return lock.client->options.companionExpiry.value_or(0ms);
}

void addCounter(Operation& operation, const SingleLock& lock)
{
    operation.keys.add(keys::fencingToken(lock.name));
    operation.arguments.add(companionExpiry(lock));
}

void addQueueIfFair(Operation& operation, const SingleLock& lock)
{
    if (lock.traits.isFair())
        operation.keys.add(Arguments::of(keys::fairQueue(lock.name), keys::fairDeadlines(lock.name)));
}

void addMarkersIfShared(Operation& operation, const SingleLock& lock)
{
    if (lock.traits.isShared())
        operation.arguments.add(keys::readMarkerPrefix(lock.name));
}

Operation onTime(Operation operation)
{
    operation.mustBeOnTime = true;
    return operation;
}

} // namespace

Operation take(const Hold& hold, Milliseconds lease, const QByteArray& writer)
{
    const auto& lock = *hold.lock;
    auto operation = call(lock.traits.take, lock, hold.field, lease);
    addQueueIfFair(operation, lock);
    addMarkersIfShared(operation, lock);
    if (lock.traits.drawsToken)
        addCounter(operation, lock);
    if (lock.traits.isFair())
        operation.arguments.add(Arguments::of(hold.waitTimeout, companionExpiry(lock)));
    if (lock.traits.isShared())
        operation.arguments.add(writer);
    return onTime(std::move(operation));
}

Operation takeAll(std::span<const CommandSlot> members, Milliseconds lease, size_t checkFirst)
{
    const auto& first = *members.front().hold();
    auto operation = call(compiled<lua::takeAll>(), *first.lock, first.field, lease, members.size(), checkFirst,
                          companionExpiry(*first.lock));
    for (const auto& member : members.subspan(1))
        operation.keys.add(member.hold()->lock->name);
    for (const auto& member : members) {
        if (const auto& lock = *member.hold()->lock; lock.traits.drawsToken)
            operation.keys.add(keys::fencingToken(lock.name));
    }
    return onTime(std::move(operation));
}

Operation handOver(const Hold& holder, const Hold& successor, Milliseconds lease)
{
    const auto& lock = *successor.lock;
    auto operation = call(compiled<lua::handOver>(), lock, holder.field, successor.field, lease, lock.channel);
    if (lock.traits.drawsToken)
        addCounter(operation, lock);
    return onTime(std::move(operation));
}

Operation reenter(const Hold& hold, const SingleLock& lock, Milliseconds lease)
{
    auto operation = extend(hold, hold.count() + 1, lease);
    if (lock.traits.drawsToken)
        addCounter(operation, lock);
    return onTime(std::move(operation));
}

Operation extend(const Hold& hold, qsizetype count, Milliseconds lease)
{
    auto operation = call(hold.lock->traits.extend, *hold.lock, hold.field, count, lease);
    addMarkersIfShared(operation, *hold.lock);
    return operation;
}

Operation setLease(const Hold& hold, Milliseconds lease)
{
    const auto& lock = *hold.lock;
    auto operation = call(lock.traits.setLease, lock, hold.field, lease, lock.channel);
    addQueueIfFair(operation, lock);
    addMarkersIfShared(operation, lock);
    return onTime(std::move(operation));
}

Operation raiseToken(const Hold& hold, qint64 token)
{
    auto operation = call(compiled<lua::raiseToken>(), *hold.lock, hold.field, token);
    addCounter(operation, *hold.lock);
    return operation;
}

Operation release(const Hold& hold)
{
    const auto& lock = *hold.lock;
    auto operation = call(lock.traits.release, lock, hold.field, lock.traits.polls() ? QByteArray() : lock.channel);
    addQueueIfFair(operation, lock);
    if (lock.traits.side != Side::Exclusive)
        operation.arguments.add(keys::readMarkerPrefix(lock.name));
    if (lock.traits.isFair())
        operation.arguments.add(hold.waitTimeout);
    return operation;
}

Operation force(const SingleLock& lock)
{
    auto operation =
        call(compiled<lua::force>(), lock, lock.traits.mode, lock.channel, keys::readMarkerPrefix(lock.name));
    addQueueIfFair(operation, lock);
    return onTime(std::move(operation));
}

} // namespace transitions

} // namespace lockscope::engine
