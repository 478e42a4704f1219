#pragma once

#include "lockscope/trace/follow/WaitTracker.h"

namespace lockscope::trace {

/// A cycle of waits, and how long each of its parts has stood.
struct OpenCycle {
    analysis::Deadlock deadlock;
    std::vector<std::shared_ptr<const Wait>> waits;
    std::optional<Duration> brokenAt;
};

/// Finds cycles as they form. One counts as a deadlock once all its members are proven to have waited at one moment,
/// which may be shown only after it has broken up.
class DeadlockDetector {
public:
    /// The thread has been found to wait, or to hold a lock.
    void lookFrom(ThreadRecord& thread, Duration now);
    /// Call it before the thread's wait ends, or its hold on `lost`.
    void leave(ThreadRecord& thread, Duration at, const LockRecord* lost = nullptr);
    /// Judges the cycles that have broken up, as far as that can be done yet.
    void review(Duration now);
    /// `waiting` are all who still have a wait, each proven as far as it can be.
    void finish(const std::vector<ThreadRecord*>& waiting, Duration end, analysis::TraceFacts& facts);

private:
    void open(const std::vector<ThreadRecord*>& members);
    /// False if it is not proven.
    bool count(const OpenCycle& cycle, Duration end);

    std::deque<std::shared_ptr<OpenCycle>> m_broken;
    /// Those that a process may have died in, or just before.
    std::vector<analysis::Deadlock> m_cutShort;
    std::map<std::pair<QStringList, QStringList>, analysis::Deadlock> m_deadlocks;
};

} // namespace lockscope::trace
