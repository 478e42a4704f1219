#include "lockscope/inspect/release/ReleaseScript.h"

#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/locks/Keys.h"
#include "lua/releaseCounter.h"
#include "lua/releaseHash.h"
#include "lua/releaseValue.h"
#include "lua/releaseWaiters.h"

namespace lockscope::inspect {

namespace {

using redis::Arguments;
using redis::Command;

Command evaluation(const char* script, const Arguments& scriptKeys, bool publishesBothWays)
{
    return Command("EVAL", script, scriptKeys.size(), scriptKeys, publishesBothWays ? 1 : 0);
}

QByteArray deadlineGuard(const ReleaseRequest& request)
{
    return request.ifExpiresAtMs ? QByteArray::number(*request.ifExpiresAtMs) : QByteArray();
}

Arguments lockAndQueue(const redis::Client& client, const LockState& lock)
{
    const auto queue = keys::fairQueue(lock.queueGoesBy());
    // Stray braces put the queue in another slot, and no fair lock can have such a name on a cluster.
    if (client.shardOf(queue) != client.shardOf(lock.name))
        return Arguments::of(lock.name);
    return Arguments::of(lock.name, queue, keys::fairDeadlines(lock.queueGoesBy()));
}

/// What a library's pattern stands for: `<name>` is the key, `<rest>` what follows its first colon, and `<prefix>` what
/// comes before a colon. A prefix may have colons of its own, so each is tried.
QByteArrayList spelledOut(const QByteArray& pattern, const QByteArray& name)
{
    constexpr qsizetype mostPrefixes = 8;
    const auto with = [&](const QByteArray& prefix) {
        const QHash<QByteArray, QByteArray> values{
            {"name", name}, {"rest", name.mid(name.indexOf(':') + 1)}, {"prefix", prefix}};
        auto parts = pattern.split('<');
        auto text = parts.takeFirst();
        for (const auto& part : std::as_const(parts)) {
            const auto end = part.indexOf('>');
            const auto value = values.constFind(part.left(end));
            text += end > 0 && value != values.cend() ? *value + part.sliced(end + 1) : '<' + part;
        }
        return text;
    };
    if (!pattern.contains("<prefix>"))
        return {with({})};
    QByteArrayList texts;
    for (auto colon = name.indexOf(':'); colon >= 0 && texts.size() < mostPrefixes;
         colon = name.indexOf(':', colon + 1))
        texts << with(name.first(colon));
    return texts;
}

/// The list of a library, if its own script could reach that.
QByteArray signalListOf(const redis::Client& client, const Library& library, const QByteArray& name)
{
    const auto list = spelledOut(library.signalList, name).value(0);
    return client.shardOf(list) == client.shardOf(name) ? list : QByteArray();
}

// Waiters are woken by what the key is, whichever rule listed it. python-redis-lock's holders may choose any value,
// and Spring Integration's registries any name.
QByteArray possibleSignalList(const redis::Client& client, const QByteArray& name)
{
    static const auto library = builtInRules().libraryNamed("python-redis-lock").value();
    return name.startsWith("lock:") ? signalListOf(client, *library, name) : QByteArray();
}

QByteArrayList possibleChannels(const QByteArray& value)
{
    static const auto library = builtInRules().libraryNamed("UUID token").value();
    return isOwner(withoutFraming(value) + ":1") ? library->channels : QByteArrayList();
}

Command hashCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    const auto& name = lock.name;
    const bool hasOwnLayout = lock.kind == LockType::ReadWrite || lock.kind == LockType::Group;
    const auto channel = lock.kind == LockType::ReadWrite ? keys::readWriteChannel(name) : keys::channel(name);
    auto command = evaluation(lua::releaseHash, lockAndQueue(client, lock), client.publishesBothWays(name, channel));
    command.add(Arguments::of(channel, keys::fairChannelPrefix(name), keys::readMarkerPrefix(name),
                              hasOwnLayout ? nameOf(lock.kind, kindNames).toLatin1() : "exclusive",
                              deadlineGuard(request), lock.unqueued.join(' ')));
    for (const auto& hold : lock.holdsNamed(request.owner, request.mode)) {
        const auto count = request.ifHolds ? QByteArray::number(hold.count) : QByteArray();
        command.add(Arguments::of(hold.field, lock.kind == LockType::Group ? hold.owner : count,
                                  nameOf(hold.mode, modeNames).toLatin1()));
    }
    return command;
}

Command valueCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    const auto& name = lock.name;
    const auto hold = lock.holdsNamed(request.owner, request.mode).constFirst();
    const auto library = lock.library ? *lock.library : Library();
    auto scriptKeys = Arguments::of(name);
    QByteArrayList channels;
    bool bothWays = false;
    if (lock.kind == LockType::Permits) {
        scriptKeys = Arguments::of(keys::permits(name), name);
        channels << keys::semaphoreChannel(name);
        bothWays = client.publishesBothWays(name, keys::semaphoreChannel(name));
    }
    const auto list = signalListOf(client, library, name);
    if (!list.isEmpty())
        scriptKeys.add(list);
    for (const auto& pattern : library.channels)
        channels += spelledOut(pattern, name);
    const auto neededChannels = library.channelsAreOptional ? 0 : channels.size();
    const bool isString = lock.kind == LockType::String;
    for (const auto& pattern : isString ? possibleChannels(hold.field) : QByteArrayList()) {
        if (!library.channels.contains(pattern))
            channels += spelledOut(pattern, name);
    }

    auto command = evaluation(lua::releaseValue, scriptKeys, bothWays);
    command.add(
        Arguments::of(nameOf(lock.kind, kindNames).toLatin1(), hold.field,
                      hold.mode == Mode::Exclusive ? library.exclusiveMark : QByteArray(), deadlineGuard(request),
                      isString && list.isEmpty() ? possibleSignalList(client, name) : QByteArray(), neededChannels));
    for (const auto& channel : std::as_const(channels))
        command.add(channel);
    return command;
}

Command waitersCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    const auto& name = lock.name;
    const auto channel = keys::channel(name);
    auto command = evaluation(lua::releaseWaiters, lockAndQueue(client, lock), client.publishesBothWays(name, channel));
    command.add(Arguments::of(channel, keys::readWriteChannel(name), keys::fairChannelPrefix(name),
                              request.target == ReleaseTarget::Waiter ? request.owner : QByteArray(),
                              lock.unqueued.join(' '), possibleSignalList(client, name)));
    return command;
}

Command counterCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    const auto channel =
        lock.kind == LockType::Latch ? keys::latchChannel(lock.name) : keys::semaphoreChannel(lock.name);
    auto command =
        evaluation(lua::releaseCounter, Arguments::of(lock.name), client.publishesBothWays(lock.name, channel));
    command.add(Arguments::of(channel, lock.counter ? QByteArray::number(*lock.counter) : QByteArray(),
                              request.target == ReleaseTarget::Permit ? 1 : 0));
    return command;
}

} // namespace

redis::Command releaseCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    if (isCounter(lock.kind))
        return counterCommand(client, lock, request);
    if (request.target != ReleaseTarget::Holder)
        return waitersCommand(client, lock, request);
    return isHash(lock.kind) ? hashCommand(client, lock, request) : valueCommand(client, lock, request);
}

} // namespace lockscope::inspect
