#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/tracking/Feed.h"
#include "lockscope/inspect/verdicts/Verdict.h"

#include <QSet>

namespace lockscope::inspect {

/// What has become of the hold that was shown.
enum class HoldStatus {
    Unchanged,
    Extended,    ///< The deadline has moved: renewed, or taken again with no notification. It can be released.
    Unreachable, ///< The server does not answer just now.
    Withdrawn,   ///< The hold that was shown has ended or changed. This is final.
};

/// Polls a lock while someone decides whether to release it.
///
/// A thread that unlocks and locks again writes an identical hash, so this also listens for the lock's releases, by a
/// pattern, which does not count as a waiter. It runs on the thread that made it, and never blocks it.
class ReleaseWatch : public QObject {
    Q_OBJECT

public:
    ReleaseWatch(const redis::Server& server, const TrackedLock& shown, QObject* parent = nullptr);

    [[nodiscard]] Task<> close();

    /// Up to date, with the history that it came with.
    [[nodiscard]] const TrackedLock& lock() const { return m_lock; }
    /// Of one of the owners that were shown. A semaphore has one that is empty.
    [[nodiscard]] HoldStatus holdStatus(const QByteArray& owner) const;
    /// Whether release notifications arrive. An ACL can forbid that, and PSUBSCRIBE misses a cluster's sharded
    /// channels.
    [[nodiscard]] bool isListening() const;
    [[nodiscard]] bool isStarting() const { return m_feedStatus.state == FeedState::Starting && !m_error; }
    /// A sentence on that status. Empty while it is unchanged.
    [[nodiscard]] QString remark(const QByteArray& owner) const;

Q_SIGNALS:
    /// After each sample. No slot may destroy the watch, except through deleteLater().
    void changed();

private:
    Task<> poll();
    void take(LockState state);
    void withdrawAll();
    void onRelease(const QByteArray& channel);

    LockState m_shown;
    TrackedLock m_lock;
    QSet<QByteArray> m_withdrawnOwners;
    bool m_wasExtended = false;
    std::optional<Error> m_error;

    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    FeedStatus m_feedStatus;
    Feed m_feed;
    Scope m_scope;
};

} // namespace lockscope::inspect
