#include "lockscope/load/clients/ContenderRecorder.h"

namespace lockscope::load::engine {

ContenderRecorder::ContenderRecorder(EventStream& events, Iteration& iteration)
    : m_events(events)
    , m_iteration(iteration)
{
}

void ContenderRecorder::add(analysis::LockEvent event)
{
    event.who = m_iteration.who;
    event.depth = m_iteration.depth;
    m_events.add(event);
}

void ContenderRecorder::asked(TimePoint planned, Owner owner)
{
    m_since = planned;
    m_owner = owner.id();
    m_iteration.isWaiting = true;
    m_hasLostLease = false;
    if (hasMembers())
        m_events.watchMembers(m_owner, m_iteration.who);
    const auto at = now();
    for (const analysis::LockId lockId : m_iteration.lockIds)
        add({.kind = analysis::LockEvent::Kind::Asked,
             .isShared = use().kind() == LockKind::Read,
             .lockId = lockId,
             .at = at});
}

void ContenderRecorder::waitEnded(analysis::LockEvent::Kind outcome, Duration blocked, TimePoint at)
{
    m_iteration.isWaiting = false;
    if (hasMembers())
        m_events.unwatchMembers(m_owner);
    add({.kind = outcome, .span = std::max<Duration>(at - m_since, 0s), .blocked = blocked, .at = at});
}

// The clock is read before entering and after leaving, so that the timeline shows every overlap that is counted.
bool ContenderRecorder::entered(const Lease* lease)
{
    m_since = now();
    // The token of a MultiLock or RedLock is that of one member, and says nothing of the others.
    m_token = lease != nullptr && use().lock == Locking::Fenced ? lease->token() : std::nullopt;
    add({.kind = analysis::LockEvent::Kind::Entered, .token = m_token, .at = m_since});

    auto worst = analysis::Checker::EntryResult::Alone;
    analysis::LockId where = 0;
    for (const analysis::LockId lockId : m_iteration.lockIds) {
        if (const auto entry = checker().enter(lockId, sharing()); entry > worst) {
            worst = entry;
            where = lockId;
        }
    }
    if (worst != analysis::Checker::EntryResult::Alone) {
        const bool isExcused = worst == analysis::Checker::EntryResult::OverlapAfterForcedRelease;
        add({.kind = isExcused ? analysis::LockEvent::Kind::OverlappedAfterForcedRelease
                               : analysis::LockEvent::Kind::Overlapped,
             .lockId = where});
    }
    if (sharing() == analysis::Checker::Sharing::Exclusive)
        readStock(lease);
    return worst != analysis::Checker::EntryResult::Alone;
}

void ContenderRecorder::left(analysis::AttemptEnd ending, bool hasWorked, Duration onInnerLocks)
{
    for (qsizetype index = 0; hasWorked && index < m_soldAsRead.size(); ++index)
        writeStock(m_iteration.lockIds[index], m_soldAsRead[index]);
    for (const analysis::LockId lockId : m_iteration.lockIds)
        checker().leave(lockId, sharing());
    const auto at = now();
    add({.kind = analysis::LockEvent::Kind::Left,
         .ending = ending,
         .span = at - m_since,
         .blocked = onInnerLocks,
         .at = at});
}

void ContenderRecorder::readStock(const Lease* lease)
{
    m_soldAsRead.clear();
    for (const analysis::LockId lockId : m_iteration.lockIds) {
        const auto [sold, outrankedBy] = checker().stock().read(lockId, m_token);
        m_soldAsRead.push_back(sold);
        if (const auto units = leftAfter(sold))
            add({.kind = analysis::LockEvent::Kind::StockRead, .lockId = lockId, .count = *units});
        // One that comes in after its lease has ended may well have been passed. That is what tokens are for.
        if (outrankedBy && !lease->isLost() && now() < lease->validUntil())
            add({.kind = analysis::LockEvent::Kind::TokenOutOfOrder, .lockId = lockId, .token = outrankedBy});
    }
}

void ContenderRecorder::writeStock(analysis::LockId lockId, analysis::Stock::Sold asRead)
{
    const auto units = leftAfter(asRead);
    if (units == 0)
        return;
    const auto record = [&](analysis::LockEvent::Kind kind, qint64 count) {
        add({.kind = kind, .lockId = lockId, .count = count});
    };
    auto& stock = checker().stock();
    const auto undone = stock.sellOne(lockId, asRead, m_token);
    if (!undone)
        return record(analysis::LockEvent::Kind::WriteRefused, 1);
    if (units)
        record(analysis::LockEvent::Kind::Sold, *units - 1);
    if (*undone != 0)
        record(analysis::LockEvent::Kind::UpdatesLost, *undone);
    if (const auto reallyLeft = units ? *leftAfter(stock.countSale(lockId)) : 0; reallyLeft < 0)
        record(analysis::LockEvent::Kind::Oversold, -reallyLeft);
}

void ContenderRecorder::unlocked(TimePoint since)
{
    if (const auto at = std::min(now(), m_events.context().end()); at - since >= analysis::Stall::shortest)
        add({.kind = analysis::LockEvent::Kind::ReleasedLate, .span = at - since, .at = at});
}

void ContenderRecorder::released()
{
    add({.kind = analysis::LockEvent::Kind::Released});
}

void ContenderRecorder::deletedLockOf(analysis::ContenderId owner)
{
    add({.kind = analysis::LockEvent::Kind::ForeignRelease,
         .rival = scenario().has(owner) ? owner : m_iteration.who,
         .lockId = m_iteration.lockIds.front()});
}

void ContenderRecorder::lostLease(TimePoint at)
{
    if (!std::exchange(m_hasLostLease, true))
        add({.kind = analysis::LockEvent::Kind::LeaseLost, .span = std::max<Duration>(now() - at, 0s)});
}

void ContenderRecorder::overlappedAcrossShards(analysis::LockId lockId, qint64 entries, TimePoint firstAt,
                                               analysis::ContenderId firstRival)
{
    add({.kind = analysis::LockEvent::Kind::OverlappedAcrossShards,
         // Its name came from the server.
         .rival = scenario().has(firstRival) ? firstRival : m_iteration.who,
         .lockId = lockId,
         .count = entries,
         .at = std::clamp(firstAt, m_since, now())});
}

void ContenderRecorder::thought(TimePoint since)
{
    const auto at = now();
    add({.kind = analysis::LockEvent::Kind::Thought, .span = at - since, .at = at});
}

std::optional<TimePoint> ContenderRecorder::waitingSince() const
{
    return m_iteration.isWaiting ? std::optional(m_since) : std::nullopt;
}

bool ContenderRecorder::foundSoldOut() const
{
    return !m_soldAsRead.isEmpty()
        && std::ranges::all_of(m_soldAsRead, [this](analysis::Stock::Sold sold) { return leftAfter(sold) == 0; });
}

std::optional<qint64> ContenderRecorder::leftAfter(qint64 sold) const
{
    const auto& stock = scenario().stock;
    return stock ? std::optional(*stock - sold) : std::nullopt;
}

analysis::Checker::Sharing ContenderRecorder::sharing() const
{
    return use().kind() == LockKind::Read ? analysis::Checker::Sharing::Shared : analysis::Checker::Sharing::Exclusive;
}

bool ContenderRecorder::hasMembers() const
{
    return use().lock == Locking::Multi || use().lock == Locking::RedLock;
}

} // namespace lockscope::load::engine
