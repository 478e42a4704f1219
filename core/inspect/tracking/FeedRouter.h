#pragma once

#include "lockscope/inspect/tracking/Feed.h"
#include "lockscope/inspect/tracking/LockSampler.h"
#include "lockscope/inspect/tracking/WatchOptions.h"

namespace lockscope::inspect {

/// Subscribes the live feed to what the tracked locks need, and applies each notification to its lock.
class FeedRouter : public QObject {
public:
    /// All must outlive it, and the scope must be drained before it is destroyed.
    FeedRouter(const WatchOptions& options, Feed& feed, TrackedLocks& table, LockSampler& sampler, Scope& scope);

    /// Call it in each round.
    void updateSubscriptions(const NodeReport& nodes);

private:
    void onRelease(const QByteArray& channel);
    void onPermit(const QByteArray& channel);
    void onKeyChange(const QByteArray& key);
    Task<> sampleNow(QByteArray name);

    const WatchOptions& m_options;
    Feed& m_feed;
    TrackedLocks& m_table;
    LockSampler& m_sampler;
    Scope& m_scope;
    /// Keys that are being read because they changed.
    QSet<QByteArray> m_changed;
    RateLimit m_immediateSamples{200};
};

} // namespace lockscope::inspect
