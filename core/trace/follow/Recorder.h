#pragma once

#include "lockscope/analysis/HotKeys.h"
#include "lockscope/analysis/Lanes.h"
#include "lockscope/analysis/Metrics.h"
#include "lockscope/trace/follow/LapsedHolds.h"
#include "lockscope/trace/follow/WaitTracker.h"

namespace lockscope::trace {

/// Measures holds and waits once it is clear what they were: as lock events for the whole, and for each pattern and
/// each client.
class Recorder {
public:
    Recorder();

    /// The hold is the latest of its thread.
    void grant(Hold& hold, std::string_view connection);
    void giveUp(const Wait& wait, Duration at);
    /// A refusal with no owner to follow.
    void refuse(LockRecord& lock, Duration at);
    void leaveUnfinished(const Wait& wait, Duration end);
    /// Call it before the hold has its new lease.
    void renew(const Hold& hold, Duration at);
    void endHold(const Hold& hold, Duration at, analysis::AttemptEnd ending);
    /// Its holder came to unlock at that moment.
    void loseLease(const LapsedHold& lapsed, Duration at);
    /// The thread will take no more locks together with its last.
    void closeLockSet(ThreadRecord& thread);
    /// Gives a lane to a lock that somebody waits for, while there is room.
    void watch(const LockRecord& lock, Duration now);
    void sample(const analysis::Gauges& gauges);

    [[nodiscard]] analysis::Measurements finish(Duration end, const Registry& registry);
    [[nodiscard]] const std::vector<analysis::LostLease>& lostLeases() const { return m_lostLeases; }

private:
    void add(analysis::LockEvent::Kind kind, const analysis::ContenderId& who, Duration at, Duration span);
    void noteAttempt(const LockRecord& lock, const analysis::LockAttempt& attempt);
    void flush();

    analysis::Metrics m_metrics;
    std::vector<analysis::LockEvent> m_events;
    analysis::HotKeyCounter m_hotKeys{0s};
    analysis::LaneBuilder m_lanes;
    std::vector<analysis::Finding> m_findings;
    std::vector<analysis::LostLease> m_lostLeases;
};

} // namespace lockscope::trace
