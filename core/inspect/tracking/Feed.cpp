#include "lockscope/inspect/tracking/Feed.h"

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/tracking/PrefixTracking.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

Feed::Feed(redis::Client& client, FeedStatus& status, int budget)
    : m_client(client)
    , m_status(status)
    , m_budget(budget)
{
}

Feed::~Feed() = default;

void Feed::maintain(const QByteArray& match)
{
    if (m_due != never) {
        m_releases.clear();
        m_evictions.reset();
        m_permits.reset();
        m_status.receivesPermits = false;
    }
    if (m_status.state == FeedState::Dropped)
        m_status.droppedAt = now();
    if (now() >= m_due)
        subscribe(m_mayNarrow ? literalStartOf(match).text : QByteArray());
}

void Feed::trackKeys(const NodeReport& nodes, const QByteArray& match)
{
    if (const auto prefix = literalStartOf(match).text; !m_tracking && !prefix.isEmpty()) {
        m_tracking = std::make_unique<PrefixTracking>(m_client, QByteArrayList{prefix}, m_budget.perSecond());
        connect(m_tracking.get(), &PrefixTracking::changed, this, &Feed::changeNotified);
    }
    if (m_tracking) {
        m_tracking->maintain(nodes);
        m_status.tracking = m_tracking->state();
    }
}

// Subscribing to a sharded channel would count as a waiter, and spin locks and most fair locks announce nothing.
void Feed::trackUnlocks(const NodeReport& nodes)
{
    if (!m_unlocks) {
        m_unlocks = std::make_unique<PrefixTracking>(m_client, QByteArrayList{keys::unlockLatchPrefix.toByteArray()},
                                                     m_budget.perSecond());
        connect(m_unlocks.get(), &PrefixTracking::changed, this, [this](const QByteArray& key) {
            for (const auto& name : keys::namesOfUnlockLatch(key))
                Q_EMIT unlockNotified(name);
        });
    }
    m_unlocks->maintain(nodes);
    m_status.receivesUnlocks = m_unlocks->state() == FeedStatus::Tracking::On;
}

// Apart from the releases, which an ACL may allow without it.
void Feed::trackPermits()
{
    using redis::Subscription;
    if (m_status.state != FeedState::Listening || m_permits)
        return;
    m_permits = m_client.subscribe({.name = keys::semaphoreChannelPrefix.toByteArray() + '*', .isPattern = true});
    connect(m_permits.get(), &Subscription::confirmed, this, [this] { m_status.receivesPermits = true; });
    connect(m_permits.get(), &Subscription::ended, this, [this] { m_status.receivesPermits = false; });
    connect(m_permits.get(), &Subscription::messageReceived, this, [this](const QByteArray& channel) {
        if (admit())
            Q_EMIT permitNotified(channel);
    });
}

void Feed::trackSemaphores(const NodeReport& nodes, const QByteArrayList& names)
{
    if (!m_status.missesShardedChannels || names.contains(QByteArray()))
        return;
    if (std::exchange(m_semaphoreNames, names) != names) {
        auto prefixes = names;
        std::ranges::sort(prefixes);
        const auto covers = [](const QByteArray& one, const QByteArray& other) { return other.startsWith(one); };
        prefixes.erase(std::ranges::unique(prefixes, covers).begin(), prefixes.end());
        m_semaphores = std::make_unique<PrefixTracking>(m_client, prefixes, m_budget.perSecond());
        connect(m_semaphores.get(), &PrefixTracking::changed, this, [this](const QByteArray& key) {
            if (m_semaphoreNames.contains(key))
                Q_EMIT permitNotified(keys::semaphoreChannel(key));
        });
    }
    m_semaphores->maintain(nodes);
    m_status.trackedSemaphores = m_semaphores->state() == FeedStatus::Tracking::On ? names : QByteArrayList();
}

void Feed::subscribe(const QByteArray& literalStart)
{
    using redis::Subscription;
    m_due = never;
    m_confirmed = 0;
    m_isNarrowed = !literalStart.isEmpty();
    m_status.state = FeedState::Starting;
    for (const auto prefix : {keys::channelPrefix, keys::readWriteChannelPrefix}) {
        const QByteArray pattern = redis::literalPattern(prefix) + '*'
                                 + (m_isNarrowed ? redis::literalPattern(literalStart) + '*' : QByteArray());
        auto* subscription = m_releases.emplace_back(m_client.subscribe({.name = pattern, .isPattern = true})).get();
        connect(subscription, &Subscription::ended, this, &Feed::end);
        connect(subscription, &Subscription::ended, this, [this] {
            if (m_confirmed > 0)
                Q_EMIT interrupted();
        });
        connect(subscription, &Subscription::confirmed, this, [this] {
            m_status.missesShardedChannels = m_client.topology()->capabilities.hasShardedChannels;
            if (++m_confirmed == m_releases.size() && m_due == never)
                m_status.state = FeedState::Listening;
        });
        connect(subscription, &Subscription::messageReceived, this, [this](const QByteArray& channel) {
            if (admit(channel))
                Q_EMIT releaseNotified(channel);
        });
    }
}

void Feed::trackEvictions(const NodeReport& nodes)
{
    if (m_status.state != FeedState::Listening || m_evictions || nodes.evictionPolicy.isEmpty())
        return;

    const QByteArray channel = "__keyevent@" + QByteArray::number(m_client.options().server.database) + "__:evicted";
    m_evictions = m_client.subscribe({.name = channel, .isPattern = true});
    connect(m_evictions.get(), &redis::Subscription::messageReceived, this,
            [this](const QByteArray&, const QByteArray& key) {
                if (admit())
                    Q_EMIT evictionNotified(key);
            });
}

void Feed::end(const Error& error)
{
    if (m_due != never)
        return;
    const bool isDenied = error.code == ErrorCode::Denied;
    const bool isRefused = isDenied && !m_isNarrowed;
    m_mayNarrow = m_mayNarrow && !isDenied;
    m_status.state = isRefused ? FeedState::Unavailable : FeedState::Starting;
    m_status.refusal = isRefused ? std::optional(error) : std::nullopt;
    m_due = now() + (isRefused ? 10min : 250ms);
}

QHash<QByteArray, double> Feed::highestRates() const
{
    // Fewer say too little of a rate.
    constexpr int fewestReleases = 20;
    QHash<QByteArray, double> rates;
    for (const auto [channel, count] : m_releaseCounts.asKeyValueRange()) {
        if (const auto names = keys::namesOfChannel(channel); count >= fewestReleases && !names.isEmpty())
            rates[names.first()] += count / toSeconds(std::max<Duration>(m_budget.elapsed(), 100ms));
    }
    return rates;
}

bool Feed::admit(const QByteArray& channel)
{
    if (m_due != never)
        return false;
    const bool isWithin = m_budget.admit();
    if (m_budget.count() == 1)
        m_releaseCounts.clear();
    ++m_releaseCounts[channel];
    if (isWithin)
        return true;

    m_status.ratesWhenDropped = highestRates();
    m_status.droppedAt = now();
    m_status.state = FeedState::Dropped;
    m_status.budget = m_budget.perSecond();
    m_status.pause = m_pauseAfterDrop;
    m_due = now() + m_pauseAfterDrop;
    m_pauseAfterDrop = std::min<Duration>(m_pauseAfterDrop * 2, 8min);
    return false;
}

} // namespace lockscope::inspect
