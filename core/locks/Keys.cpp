#include "lockscope/locks/Keys.h"

#include <QRegularExpression>

namespace lockscope::keys {

namespace {

constexpr QByteArrayView fairDeadlinesPrefix = "redisson_lock_timeout:";
constexpr QByteArrayView readMarkerInfix = ":rwlock_timeout:";
constexpr QByteArrayView permitsSuffix = ":timeout";

/// The braces keep a companion in its lock's cluster slot.
QByteArray tagged(QByteArrayView prefix, const QByteArray& name, QByteArrayView suffix = {})
{
    QByteArray key;
    key.reserve(prefix.size() + name.size() + 2 + suffix.size());
    key.append(prefix);
    if (name.contains('{'))
        key.append(name);
    else
        key.append('{').append(name).append('}');
    return key.append(suffix);
}

QByteArrayList namesOfTag(const QByteArray& tag)
{
    if (!tag.contains('{'))
        return {};
    if (tag.lastIndexOf('{') == 0 && tag.endsWith('}'))
        return {tag.sliced(1, tag.size() - 2), tag};
    return {tag};
}

} // namespace

QByteArray channel(const QByteArray& name)
{
    return tagged(channelPrefix, name);
}

QByteArray readWriteChannel(const QByteArray& name)
{
    return tagged(readWriteChannelPrefix, name);
}

QByteArray fairChannelPrefix(const QByteArray& name)
{
    return tagged(channelPrefix, name, ":");
}

QByteArray fairQueue(const QByteArray& name)
{
    return tagged(fairQueuePrefix, name);
}

QByteArray fairDeadlines(const QByteArray& name)
{
    return tagged(fairDeadlinesPrefix, name);
}

QByteArray fencingToken(const QByteArray& name)
{
    return tagged(fencingTokenPrefix, name);
}

QByteArray readMarkerPrefix(const QByteArray& name)
{
    return tagged({}, name, ":");
}

QByteArray readMarker(const QByteArray& name, const QByteArray& reader, qint64 hold)
{
    return readMarkerPrefix(name).append(reader).append(readMarkerInfix).append(QByteArray::number(hold));
}

QByteArray semaphoreChannel(const QByteArray& name)
{
    return tagged(semaphoreChannelPrefix, name);
}

QByteArray permits(const QByteArray& name)
{
    return tagged({}, name, permitsSuffix);
}

QByteArray latchChannel(const QByteArray& name)
{
    return latchChannelPrefix.toByteArray() + '{' + name + '}';
}

bool isCompanion(QByteArrayView key)
{
    return key.startsWith(fairQueuePrefix) || key.startsWith(fairDeadlinesPrefix) || key.startsWith(fencingTokenPrefix)
        || key.startsWith(unlockLatchPrefix) || key.startsWith("redisson__") || key.contains(readMarkerInfix);
}

QByteArrayList namesOfQueueOrPermits(QByteArrayView key)
{
    if (key.startsWith(fairQueuePrefix))
        return namesOfTag(key.sliced(fairQueuePrefix.size()).toByteArray());
    return key.endsWith(permitsSuffix) ? namesOfTag(key.chopped(permitsSuffix.size()).toByteArray()) : QByteArrayList();
}

QByteArrayList namesOfChannel(const QByteArray& channel)
{
    if (channel.startsWith(latchChannelPrefix.toByteArray() + '{') && channel.endsWith('}'))
        return {channel.sliced(latchChannelPrefix.size() + 1).chopped(1)};
    if (!channel.startsWith(channelPrefix) && !channel.startsWith(readWriteChannelPrefix)
        && !channel.startsWith(semaphoreChannelPrefix))
        return {};

    auto tag = channel.sliced(channel.indexOf(':') + 1);
    if (const auto waiter = waiterOfChannel(channel); !waiter.isEmpty())
        tag.chop(waiter.size() + 1);
    return namesOfTag(tag);
}

QByteArray waiterOfChannel(const QByteArray& channel)
{
    static const QRegularExpression fairWaiter(R"(:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}:-?[0-9]+)\z)");
    return channel.endsWith('}') ? QByteArray() : fairWaiter.match(QString::fromLatin1(channel)).captured(1).toLatin1();
}

QByteArrayList namesOfUnlockLatch(const QByteArray& key)
{
    return namesOfTag(key.left(key.lastIndexOf(':')).mid(unlockLatchPrefix.size()));
}

} // namespace lockscope::keys
