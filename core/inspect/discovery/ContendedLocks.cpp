#include "lockscope/inspect/discovery/ContendedLocks.h"

namespace lockscope::inspect {

ContendedLocks::ContendedLocks(Channels& channels, Status& status, NeedsSample needsSample)
    : m_channels(channels)
    , m_status(status)
    , m_needsSample(std::move(needsSample))
{
}

Task<Result<>> ContendedLocks::poll(std::optional<QByteArray> onlyName)
{
    constexpr Duration pauseAfterRefusal = 30s;
    const auto startedAt = now();
    if (startedAt < m_pollDue)
        co_return Result<>();

    auto listing = m_channels.list(onlyName.value_or(QByteArray()));
    auto names = co_await listing;
    if (!names && names.error().code != ErrorCode::Denied)
        co_return fail(names.error());
    m_status.channelError = names ? std::nullopt : std::optional(names.error());
    m_status.nodes.lockChannels = m_channels.countsByNode();
    if (!names) {
        m_pollDue = now() + pauseAfterRefusal;
        co_return Result<>();
    }

    // The server walks all of its channels for this, ours or not.
    const auto pause = std::max<Duration>((now() - startedAt) * 10, names->size() * 50us);
    m_pollDue = startedAt + std::clamp<Duration>(pause, 50ms, 5s);
    if (onlyName)
        co_return Result<>();

    // A name that turned out to be no lock, or had just lost its waiter, is retried now and then.
    const bool retriesAll = startedAt >= m_retryDue && m_unread.isEmpty();
    if (retriesAll)
        m_retryDue = startedAt + std::max<Duration>(1s, names->size() * 500us);
    for (const auto& name : std::as_const(*names)) {
        if ((retriesAll || !m_names.contains(name)) && m_needsSample(name))
            m_unread << name;
    }
    m_names = std::move(*names);
    m_forbidden.intersect(m_names);
    co_return Result<>();
}

QByteArrayList ContendedLocks::takeUnread(qsizetype most)
{
    QByteArrayList names;
    for (auto name = m_unread.cbegin(); name != m_unread.cend() && names.size() < most; name = m_unread.erase(name)) {
        // The scan may have read it meanwhile.
        if (m_needsSample(*name))
            names << *name;
    }
    return names;
}

void ContendedLocks::setForbidden(const QByteArray& name, bool isForbidden)
{
    if (isForbidden)
        m_forbidden << name;
    else
        m_forbidden.remove(name);
}

} // namespace lockscope::inspect
