#pragma once

#include "lockscope/load/clients/EventStream.h"
#include "lockscope/load/faults/ContenderFaults.h"
#include "lockscope/locks/Lease.h"
#include "lockscope/locks/Owner.h"

#include <QVarLengthArray>

namespace lockscope::load::engine {

/// All that one contender tells the checker and the metrics. It lives on its worker's thread.
///
/// An iteration is asked(), waitEnded(), and after a grant entered() and left(). It knows nothing of how locks are
/// taken.
class ContenderRecorder {
public:
    ContenderRecorder(EventStream& events, Iteration& iteration);

    /// The iteration's locks must stay as they are until it is over. The wait counts from `planned`.
    void asked(TimePoint planned, Owner owner);
    /// `outcome` is one of the ways in which a wait ends. `blocked` is the part of it that went on a busy lock.
    void waitEnded(analysis::LockEvent::Kind outcome, Duration blocked, TimePoint at);
    /// Enters the critical sections and reads their stock. Says whether a rival was inside.
    bool entered(const Lease* lease);
    /// Writes the stock, if its work came to that, and leaves. Call it *before* the release is sent.
    void left(analysis::AttemptEnd ending, bool hasWorked, Duration onInnerLocks);
    /// An unlock that was sent at `since` has been answered.
    void unlocked(TimePoint since);
    void released();
    /// Follows left(). The owner may not be one of the run's.
    void deletedLockOf(analysis::ContenderId owner);

    /// It counts once in an iteration, and may follow left().
    void lostLease(TimePoint at);
    /// Follows left(): contenders of other shards came in during the hold.
    void overlappedAcrossShards(analysis::LockId lockId, qint64 entries, TimePoint firstAt,
                                analysis::ContenderId firstRival);
    void thought(TimePoint since);

    [[nodiscard]] std::optional<TimePoint> waitingSince() const;
    /// Until entered().
    [[nodiscard]] Duration waited() const { return now() - m_since; }
    /// Whether its last iteration found nothing left of any name.
    [[nodiscard]] bool foundSoldOut() const;

private:
    [[nodiscard]] const Scenario& scenario() const { return m_events.context().scenario; }
    [[nodiscard]] analysis::Checker& checker() const { return m_events.context().locks.checker; }
    [[nodiscard]] const Group& group() const { return scenario().groups[m_iteration.who.group]; }
    [[nodiscard]] const LockUse& use() const { return group().useAt(m_iteration.depth); }
    void add(analysis::LockEvent event);
    [[nodiscard]] analysis::Checker::Sharing sharing() const;
    [[nodiscard]] bool hasMembers() const;
    /// Of a stock that has an end, after that many sales.
    [[nodiscard]] std::optional<qint64> leftAfter(qint64 sold) const;
    void readStock(const Lease* lease);
    void writeStock(analysis::LockId lockId, analysis::Stock::Sold asRead);

    EventStream& m_events;
    Iteration& m_iteration;
    bool m_hasLostLease = false;
    qint64 m_owner = 0;
    /// The start of the wait, and then of the hold.
    TimePoint m_since;
    std::optional<qint64> m_token;
    QVarLengthArray<analysis::Stock::Sold, 1> m_soldAsRead;
};

} // namespace lockscope::load::engine
