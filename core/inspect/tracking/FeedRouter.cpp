#include "lockscope/inspect/tracking/FeedRouter.h"

#include "lockscope/inspect/model/Glob.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

FeedRouter::FeedRouter(const WatchOptions& options, Feed& feed, TrackedLocks& table, LockSampler& sampler, Scope& scope)
    : m_options(options)
    , m_feed(feed)
    , m_table(table)
    , m_sampler(sampler)
    , m_scope(scope)
{
    connect(&feed, &Feed::releaseNotified, this, &FeedRouter::onRelease);
    connect(&feed, &Feed::permitNotified, this, &FeedRouter::onPermit);
    connect(&feed, &Feed::changeNotified, this, &FeedRouter::onKeyChange);
    connect(&feed, &Feed::unlockNotified, this, [this](const QByteArray& name) { m_table.noteUnlock(name); });
    connect(&feed, &Feed::evictionNotified, this, [this](const QByteArray& key) { m_table.noteEviction(key); });
}

void FeedRouter::updateSubscriptions(const NodeReport& nodes)
{
    const bool isOneName = m_options.discovery == DiscoveryScope::FocusOnly && m_table.focus();
    m_feed.maintain(isOneName ? redis::literalPattern(m_table.focus()->name) : m_options.match);
    m_feed.trackEvictions(nodes);
    if (m_options.discovery == DiscoveryScope::Scan)
        m_feed.trackKeys(nodes, m_options.match);
    if (m_table.hasSeenRenewal())
        m_feed.trackUnlocks(nodes);
    if (!m_table.semaphores().isEmpty()) {
        m_feed.trackPermits();
        m_feed.trackSemaphores(nodes, m_table.semaphores());
    }
}

void FeedRouter::onRelease(const QByteArray& channel)
{
    const auto names = keys::namesOfChannel(channel);
    const auto wasHeld = [this](const QByteArray& name) {
        const auto known = m_table.find(name);
        return known && (known->history.lastHeldAt() || m_table.isFocus(name));
    };
    if (const auto known = std::ranges::find_if(names, wasHeld); known != names.end())
        m_table.noteRelease(*known);
    else if (!names.isEmpty() && m_options.discovery != DiscoveryScope::FocusOnly
             && matchesGlob(names.first(), m_options.match))
        m_table.noteRelease(names.first());
}

void FeedRouter::onPermit(const QByteArray& channel)
{
    for (const auto& name : keys::namesOfChannel(channel)) {
        if (const auto known = m_table.find(name); known && known->state().kind == LockType::Semaphore)
            m_table.noteRelease(name);
    }
}

void FeedRouter::onKeyChange(const QByteArray& key)
{
    // Among many locks, the renewals of the known ones would use up what is meant for new ones.
    const bool isPolled = m_table.size() > ReadBudget::fewLocks && m_table.isHeld(key);
    if (!isPolled && !m_changed.contains(key) && matchesGlob(key, m_options.match) && !m_scope.isStopping()
        && m_immediateSamples.admit())
        m_scope.spawn(sampleNow(key));
}

Task<> FeedRouter::sampleNow(QByteArray name)
{
    m_changed << name;
    qsizetype readCount = 0;
    // A failure is left for the next round to report.
    auto reading = m_sampler.sample({name}, readCount);
    [[maybe_unused]] const auto read = co_await reading;
    m_changed.remove(name);
}

} // namespace lockscope::inspect
