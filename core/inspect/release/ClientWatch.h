#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/release/ReleasePlan.h"
#include "lockscope/inspect/tracking/Feed.h"

namespace lockscope::inspect {

/// Notices which of a plan's holds end while someone decides: their threads may lock again, and write identical hashes.
/// It subscribes to releases, and reads only TTLs, 500 in a round and any that is about to run out, so it suits
/// thousands of locks.
class ClientWatch : public QObject {
public:
    ClientWatch(const redis::Server& server, const ReleasePlan& plan);

    [[nodiscard]] Task<> close();

    [[nodiscard]] bool isStarting() const { return m_feedStatus.state == FeedState::Starting; }
    [[nodiscard]] bool hasEnded(const QByteArray& name) const { return m_deadlines.value(name) <= now(); }
    /// Whether a deadline that has moved can only mean a renewal.
    [[nodiscard]] bool hasReceivedAll() const { return !m_hadGap && m_feedStatus.receivesReleases(); }

private:
    Task<> poll(QByteArray match);
    Task<> readTtl(QByteArray name);

    /// Of the holds that have not been seen to end.
    QHash<QByteArray, TimePoint> m_deadlines;
    bool m_hadGap = false;

    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    FeedStatus m_feedStatus;
    Feed m_feed;
    Scope m_scope;
};

} // namespace lockscope::inspect
