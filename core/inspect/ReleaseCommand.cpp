#include "lockscope/inspect/ReleaseCommand.h"

#include "lockscope/locks/Keys.h"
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

Arguments lockAndQueue(const redis::Client& client, const QByteArray& name)
{
    // Stray braces put the queue in another slot, and no fair lock can have such a name on a cluster.
    if (client.shardOf(keys::fairQueue(name)) != client.shardOf(name))
        return Arguments::of(name);
    return Arguments::of(name, keys::fairQueue(name), keys::fairDeadlines(name));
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

Command hashCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    const auto& name = lock.name;
    const bool hasOwnLayout = lock.kind == Kind::ReadWrite || lock.kind == Kind::Group;
    const auto channel = lock.kind == Kind::ReadWrite ? keys::readWriteChannel(name) : keys::channel(name);
    auto command = evaluation(lua::releaseHash, lockAndQueue(client, name), client.publishesBothWays(name, channel));
    command.add(Arguments::of(channel, keys::fairChannelPrefix(name), keys::readMarkerPrefix(name),
                              hasOwnLayout ? nameOf(lock.kind, kindNames).toLatin1() : "exclusive",
                              deadlineGuard(request)));
    for (const auto& hold : lock.holdsNamed(request.owner, request.mode)) {
        const auto count = request.ifHolds ? QByteArray::number(hold.count) : QByteArray();
        command.add(Arguments::of(hold.field, lock.kind == Kind::Group ? hold.owner : count,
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
    Arguments channels;
    bool bothWays = false;
    if (lock.kind == Kind::Permits) {
        scriptKeys = Arguments::of(keys::permits(name), name);
        channels.add(keys::semaphoreChannel(name));
        bothWays = client.publishesBothWays(name, keys::semaphoreChannel(name));
    }
    // The library's own script could not reach a list in another slot either.
    const auto list = spelledOut(library.signalList, name).value(0);
    if (!list.isEmpty() && client.shardOf(list) == client.shardOf(name))
        scriptKeys.add(list);
    for (const auto& pattern : library.channels) {
        for (const auto& channel : spelledOut(pattern, name))
            channels.add(channel);
    }

    auto command = evaluation(lua::releaseValue, scriptKeys, bothWays);
    command.add(Arguments::of(nameOf(lock.kind, kindNames).toLatin1(), hold.field,
                              hold.mode == Mode::Exclusive ? library.exclusiveMark : QByteArray(),
                              deadlineGuard(request), library.channelsAreOptional ? 1 : 0, channels));
    return command;
}

Command waitersCommand(const redis::Client& client, const QByteArray& name, const ReleaseRequest& request)
{
    const auto channel = keys::channel(name);
    auto command = evaluation(lua::releaseWaiters, lockAndQueue(client, name), client.publishesBothWays(name, channel));
    command.add(Arguments::of(channel, keys::readWriteChannel(name), keys::fairChannelPrefix(name)));
    if (request.target == ReleaseTarget::Waiter)
        command.add(request.owner);
    return command;
}

} // namespace

redis::Command releaseCommand(const redis::Client& client, const LockState& lock, const ReleaseRequest& request)
{
    if (request.target != ReleaseTarget::Holder)
        return waitersCommand(client, lock.name, request);
    return isHash(lock.kind) ? hashCommand(client, lock, request) : valueCommand(client, lock, request);
}

} // namespace lockscope::inspect
