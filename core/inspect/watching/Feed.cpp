#include "lockscope/inspect/watching/Feed.h"

#include "lockscope/base/Units.h"
#include "lockscope/inspect/watching/PrefixTracking.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// What all names that match start with.
QByteArray literalStartOf(const QByteArray& glob)
{
    QByteArray start;
    for (qsizetype index = 0; index < glob.size() && !QByteArrayView("*?[").contains(glob[index]); ++index) {
        index += glob[index] == '\\' && index + 1 < glob.size() ? 1 : 0;
        start += glob[index];
    }
    return start;
}

} // namespace

Feed::Feed(redis::Client& client, FeedStatus& status, int budget)
    : m_client(client)
    , m_status(status)
    , m_budget(budget)
    , m_trackingBudget(budget)
{
}

Feed::~Feed() = default;

void Feed::tend(const QByteArray& match)
{
    if (m_due != never) {
        m_releases.clear();
        m_evictions.reset();
    }
    if (now() >= m_due)
        subscribe(m_mayNarrow ? literalStartOf(match) : QByteArray());
}

void Feed::trackKeys(const NodeReport& nodes, const QByteArray& match)
{
    using Tracking = FeedStatus::Tracking;
    if (m_tracking && (m_tracking->wasRefused() || m_status.tracking == Tracking::Dropped)) {
        const bool wasRefused = std::exchange(m_tracking, nullptr)->wasRefused();
        m_status.tracking = wasRefused ? Tracking::Off : Tracking::Dropped;
        m_trackingDue = now() + (wasRefused ? 10min : 2min);
    }
    if (const auto prefix = literalStartOf(match); !m_tracking && !prefix.isEmpty() && now() >= m_trackingDue) {
        m_tracking = std::make_unique<PrefixTracking>(m_client, prefix);
        connect(m_tracking.get(), &PrefixTracking::changed, this, [this](const QByteArray& key) {
            if (m_status.tracking == Tracking::Dropped || !m_trackingBudget.admit())
                m_status.tracking = Tracking::Dropped;
            else
                Q_EMIT changeHeard(key);
        });
    }
    if (m_tracking) {
        m_tracking->tend(nodes);
        m_status.tracking = m_tracking->isListening() ? Tracking::On : Tracking::Off;
    }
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
        const QByteArray pattern = redis::literalPattern(prefix) + '*'
                                 + (m_isNarrowed ? redis::literalPattern(literalStart) + '*' : QByteArray());
        auto* subscription = m_releases.emplace_back(m_client.subscribe({.name = pattern, .isPattern = true})).get();
        connect(subscription, &Subscription::ended, this, &Feed::end);
        connect(subscription, &Subscription::confirmed, this, [this] {
            m_status.missesShardedChannels = m_client.topology()->hasShardedChannels;
            if (++m_confirmed == m_releases.size() && m_due == never)
                m_status.state = FeedStatus::State::Listening;
        });
        connect(subscription, &Subscription::messageReceived, this, [this](const QByteArray& channel) {
            if (admit())
                Q_EMIT releaseHeard(channel);
        });
    }
}

void Feed::trackEvictions(const NodeReport& nodes)
{
    if (m_status.state != FeedStatus::State::Listening || m_evictions || nodes.evictionPolicy.isEmpty())
        return;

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
    if (m_budget.admit())
        return true;

    m_status.state = FeedStatus::State::Dropped;
    m_status.cause =
        tr("The live feed passed its budget of %1 messages a second, and was dropped for %2 to spare the server.")
            .arg(formatCount(m_budget.perSecond()), formatDuration(m_pauseAfterDrop));
    m_due = now() + m_pauseAfterDrop;
    m_pauseAfterDrop = std::min<Duration>(m_pauseAfterDrop * 2, 8min);
    return false;
}

} // namespace lockscope::inspect
