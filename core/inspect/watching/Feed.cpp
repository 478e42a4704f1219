#include "lockscope/inspect/watching/Feed.h"

#include "lockscope/base/Units.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// What all names that match start with, still in the spelling of a glob.
QByteArray literalStartOf(const QByteArray& glob)
{
    qsizetype length = 0;
    while (length < glob.size() && !QByteArrayView("*?[").contains(glob[length]))
        length += glob[length] == '\\' ? 2 : 1;
    return length > glob.size() ? QByteArray() : glob.first(length);
}

} // namespace

Feed::Feed(redis::Client& client, FeedStatus& status, int budget)
    : m_client(client)
    , m_status(status)
    , m_budget(budget)
{
}

void Feed::tend(const NodeReport& nodes, const QByteArray& match)
{
    m_status.missesShardedChannels = nodes.topology.hasShardedChannels;
    if (m_due != never) {
        m_releases.clear();
        m_evictions.reset();
    }
    if (now() >= m_due)
        subscribe(m_mayNarrow ? literalStartOf(match) : QByteArray());
    if (m_status.state == FeedStatus::State::Listening && !m_evictions && !nodes.evictionPolicy.isEmpty())
        listenForEvictions();
}

void Feed::subscribe(const QByteArray& literalStart)
{
    using redis::Subscription;
    m_due = never;
    m_confirmed = 0;
    m_isNarrowed = !literalStart.isEmpty();
    m_status.state = FeedStatus::State::Starting;
    m_status.cause.clear();
    for (const auto prefix : {keys::channelPrefix, keys::readWriteChannelPrefix}) {
        const QByteArray pattern =
            redis::literalPattern(prefix) + '*' + (m_isNarrowed ? literalStart + '*' : QByteArray());
        auto* subscription = m_releases.emplace_back(m_client.subscribe({.name = pattern, .isPattern = true})).get();
        connect(subscription, &Subscription::ended, this, &Feed::end);
        connect(subscription, &Subscription::confirmed, this, [this] {
            if (++m_confirmed == m_releases.size() && m_due == never)
                m_status.state = FeedStatus::State::Listening;
        });
        connect(subscription, &Subscription::messageReceived, this, [this](const QByteArray& channel) {
            if (admit())
                Q_EMIT releaseHeard(channel);
        });
    }
}

void Feed::listenForEvictions()
{
    const QByteArray channel = "__keyevent@" + QByteArray::number(m_client.options().server.database) + "__:evicted";
    m_evictions = m_client.subscribe({.name = channel, .isPattern = true});
    connect(m_evictions.get(), &redis::Subscription::messageReceived, this,
            [this](const QByteArray&, const QByteArray& key) {
                if (admit())
                    Q_EMIT evictionHeard(key);
            });
}

void Feed::end(const Error& error)
{
    if (m_due != never)
        return;
    const bool isDenied = error.code == ErrorCode::Denied;
    const bool isRefused = isDenied && !m_isNarrowed;
    m_mayNarrow = m_mayNarrow && !isDenied;
    m_status.state = isRefused ? FeedStatus::State::Unavailable : FeedStatus::State::Starting;
    m_status.cause = isRefused
                       ? tr("Releases cannot be heard without PSUBSCRIBE to the locks' channels. %1").arg(error.message)
                       : QString();
    m_due = now() + (isRefused ? 10min : 250ms);
}

bool Feed::admit()
{
    if (m_due != never)
        return false;
    if (const auto moment = now(); moment >= m_secondEndsAt) {
        m_secondEndsAt = moment + 1s;
        m_heardInSecond = 0;
    }
    if (++m_heardInSecond <= m_budget)
        return true;

    m_status.state = FeedStatus::State::Dropped;
    m_status.cause =
        tr("The live feed passed its budget of %1 messages a second, and was dropped for %2 to spare the server.")
            .arg(formatCount(m_budget), formatDuration(m_pauseAfterDrop));
    m_due = now() + m_pauseAfterDrop;
    m_pauseAfterDrop = std::min<Duration>(m_pauseAfterDrop * 2, 8min);
    return false;
}

} // namespace lockscope::inspect
