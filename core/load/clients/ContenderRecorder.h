#pragma once

#include "lockscope/load/clients/EventStream.h"
#include "lockscope/locks/Lease.h"
#include "lockscope/locks/Owner.h"

#include <QVarLengthArray>

namespace lockscope::load::engine {

/// All that one contender tells the checker and the metrics. It lives on its worker's thread.
///
/// A turn is asked(), waitEnded(), and after a grant entered() and left(). It knows nothing of how locks are taken.
class ContenderRecorder {
public:
    ContenderRecorder(EventStream& events, ContenderId who);

    /// `names` must stay as they are until the turn is over. The wait counts from `planned`.
    void asked(std::span<const Slot> names, TimePoint planned, Owner owner);
    /// `outcome` is one of the ways in which a wait ends. `blocked` is the part of it that went on a busy lock.
    void waitEnded(LockEvent::Kind outcome, Duration blocked, TimePoint at);
    /// Enters the critical sections and reads their stock. Says whether a rival was inside.
    bool entered(const Lease* lease);
    /// Writes the stock, if its work came to that, and leaves. Call it *before* the release is sent.
    void left(Ending ending, bool hasWorked);
    void released();
    /// Follows left(). The owner may not be one of the run's.
    void deletedLockOf(ContenderId owner);

    /// It counts once in a turn, and may follow left().
    void lostLease();
    /// Follows left(): contenders of other shards came in during the stay.
    void intrudedFromElsewhere(Slot slot, qint64 entries, TimePoint firstAt, ContenderId firstIntruder);
    void thought(TimePoint since);

    [[nodiscard]] std::optional<TimePoint> waitingSince() const;
    /// Whether its last turn found nothing left of any name.
    [[nodiscard]] bool foundSoldOut() const;

private:
    [[nodiscard]] const Group& group() const;
    [[nodiscard]] Checker::Access access() const;
    [[nodiscard]] bool hasMembers() const;
    /// Of a stock that has an end, after that many sales.
    [[nodiscard]] std::optional<qint64> leftAfter(qint64 sold) const;
    void readStock(const Lease* lease);
    void writeStock(Slot slot, Stock::Sold asRead);

    EventStream* m_events;
    ContenderId m_who;
    bool m_isWaiting = false;
    bool m_hasLostLease = false;
    std::span<const Slot> m_names;
    qint64 m_owner = 0;
    /// The start of the wait, and then of the hold.
    TimePoint m_since;
    std::optional<qint64> m_token;
    QVarLengthArray<Stock::Sold, 4> m_soldAsRead;
};

} // namespace lockscope::load::engine
