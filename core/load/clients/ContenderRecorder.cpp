#include "lockscope/load/clients/ContenderRecorder.h"

namespace lockscope::load::engine {

ContenderRecorder::ContenderRecorder(EventStream& events, ContenderId who)
    : m_events(&events)
    , m_who(who)
{
}

void ContenderRecorder::asked(std::span<const Slot> names, TimePoint planned, Owner owner)
{
    m_names = names;
    m_since = planned;
    m_owner = owner.id();
    m_isWaiting = true;
    m_hasLostLease = false;
    if (hasMembers())
        m_events->m_gatherers.insert(m_owner, m_who);
    const auto at = now();
    for (const Slot slot : names)
        m_events->add({.kind = LockEvent::Kind::Asked, .who = m_who, .slot = slot, .at = at});
}

void ContenderRecorder::waitEnded(LockEvent::Kind outcome, Duration blocked, TimePoint at)
{
    m_isWaiting = false;
    if (hasMembers())
        m_events->m_gatherers.remove(m_owner);
    m_events->add(
        {.kind = outcome, .who = m_who, .span = std::max<Duration>(at - m_since, 0s), .blocked = blocked, .at = at});
}

// The clock is read before entering and after leaving, so that the timeline shows every overlap that is counted.
bool ContenderRecorder::entered(const Lease* lease)
{
    m_since = now();
    // The token of a MultiLock or RedLock is that of one member, and says nothing of the others.
    m_token = lease != nullptr && group().lock == Locking::Fenced ? lease->token() : std::nullopt;
    m_events->add({.kind = LockEvent::Kind::Entered, .who = m_who, .token = m_token, .at = m_since});

    auto worst = Checker::Entry::Alone;
    Slot where = 0;
    for (const Slot slot : m_names) {
        if (const auto entry = m_events->m_checker.enter(slot, access()); entry > worst) {
            worst = entry;
            where = slot;
        }
    }
    if (worst != Checker::Entry::Alone) {
        const bool isExcused = worst == Checker::Entry::OverlapAfterForcedRelease;
        m_events->add({.kind = isExcused ? LockEvent::Kind::OverlappedAfterForcedRelease : LockEvent::Kind::Overlapped,
                       .who = m_who,
                       .slot = where});
    }
    if (access() == Checker::Access::Exclusive)
        readStock(lease);
    return worst != Checker::Entry::Alone;
}

void ContenderRecorder::left(Ending ending, bool hasWorked)
{
    for (qsizetype index = 0; hasWorked && index < m_soldAsRead.size(); ++index)
        writeStock(m_names[index], m_soldAsRead[index]);
    for (const Slot slot : m_names)
        m_events->m_checker.leave(slot, access());
    const auto at = now();
    m_events->add({.kind = LockEvent::Kind::Left, .ending = ending, .who = m_who, .span = at - m_since, .at = at});
}

void ContenderRecorder::readStock(const Lease* lease)
{
    m_soldAsRead.clear();
    for (const Slot slot : m_names) {
        const auto [sold, outrankedBy] = m_events->m_checker.stock().read(slot, m_token);
        m_soldAsRead.push_back(sold);
        if (const auto units = leftAfter(sold))
            m_events->add({.kind = LockEvent::Kind::StockRead, .who = m_who, .slot = slot, .count = *units});
        // One that comes in after its lease has ended may well have been passed. That is what tokens are for.
        if (outrankedBy && !lease->isLost() && now() < lease->validUntil())
            m_events->add({.kind = LockEvent::Kind::TokenOutOfOrder, .who = m_who, .slot = slot, .token = outrankedBy});
    }
}

void ContenderRecorder::writeStock(Slot slot, Stock::Sold asRead)
{
    const auto units = leftAfter(asRead);
    if (units == 0)
        return;
    const auto tell = [&](LockEvent::Kind kind, qint64 count) {
        m_events->add({.kind = kind, .who = m_who, .slot = slot, .count = count});
    };
    auto& stock = m_events->m_checker.stock();
    const auto undone = stock.sellOne(slot, asRead, m_token);
    if (!undone)
        return tell(LockEvent::Kind::WriteRefused, 1);
    if (units)
        tell(LockEvent::Kind::Sold, *units - 1);
    if (*undone != 0)
        tell(LockEvent::Kind::UpdatesLost, *undone);
    if (const auto reallyLeft = units ? *leftAfter(stock.countSale(slot)) : 0; reallyLeft < 0)
        tell(LockEvent::Kind::Oversold, -reallyLeft);
}

void ContenderRecorder::released()
{
    m_events->add({.kind = LockEvent::Kind::Released, .who = m_who});
}

void ContenderRecorder::deletedLockOf(ContenderId owner)
{
    m_events->add({.kind = LockEvent::Kind::ForeignRelease,
                   .who = m_who,
                   .rival = owner.isIn(m_events->m_metrics.scenario()) ? owner : m_who,
                   .slot = m_names.front()});
}

void ContenderRecorder::lostLease()
{
    if (!std::exchange(m_hasLostLease, true))
        m_events->add({.kind = LockEvent::Kind::LeaseLost, .who = m_who});
}

void ContenderRecorder::intrudedFromElsewhere(Slot slot, qint64 entries, TimePoint firstAt, ContenderId firstIntruder)
{
    m_events->add({.kind = LockEvent::Kind::Intruded,
                   .who = m_who,
                   // Its name came from the server.
                   .rival = firstIntruder.isIn(m_events->m_metrics.scenario()) ? firstIntruder : m_who,
                   .slot = slot,
                   .count = entries,
                   .at = std::clamp(firstAt, m_since, now())});
}

void ContenderRecorder::thought(TimePoint since)
{
    const auto at = now();
    m_events->add({.kind = LockEvent::Kind::Thought, .who = m_who, .span = at - since, .at = at});
}

std::optional<TimePoint> ContenderRecorder::waitingSince() const
{
    return m_isWaiting ? std::optional(m_since) : std::nullopt;
}

bool ContenderRecorder::foundSoldOut() const
{
    return !m_soldAsRead.isEmpty()
        && std::ranges::all_of(m_soldAsRead, [this](Stock::Sold sold) { return leftAfter(sold) == 0; });
}

std::optional<qint64> ContenderRecorder::leftAfter(qint64 sold) const
{
    const auto& stock = m_events->m_metrics.scenario().stock;
    return stock ? std::optional(*stock - sold) : std::nullopt;
}

const Group& ContenderRecorder::group() const
{
    return m_events->m_metrics.scenario().groups[m_who.group];
}

Checker::Access ContenderRecorder::access() const
{
    return group().kind() == LockKind::Read ? Checker::Access::Shared : Checker::Access::Exclusive;
}

bool ContenderRecorder::hasMembers() const
{
    return group().lock == Locking::Multi || group().lock == Locking::RedLock;
}

} // namespace lockscope::load::engine
