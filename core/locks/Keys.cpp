#include "lockscope/locks/Keys.h"

#include <QRegularExpression>

namespace lockscope::keys {

namespace {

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
    return tagged("redisson_lock_queue:", name);
}

QByteArray fairDeadlines(const QByteArray& name)
{
    return tagged("redisson_lock_timeout:", name);
}

QByteArray fencingToken(const QByteArray& name)
{
    return tagged("redisson_lock_token:", name);
}

QByteArray readMarkerPrefix(const QByteArray& name)
{
    return tagged({}, name, ":");
}

QByteArrayList namesOfChannel(const QByteArray& channel)
{
    static const QRegularExpression fairWaiter(R"(:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}:-?[0-9]+\z)");
    if (!channel.startsWith(channelPrefix) && !channel.startsWith(readWriteChannelPrefix))
        return {};

    auto tag = channel.sliced(channel.indexOf(':') + 1);
    tag.chop(fairWaiter.match(QString::fromLatin1(tag)).capturedLength());
    if (!tag.contains('{'))
        return {};
    if (tag.lastIndexOf('{') == 0 && tag.endsWith('}'))
        return {tag.sliced(1, tag.size() - 2), tag};
    return {tag};
}

} // namespace lockscope::keys
