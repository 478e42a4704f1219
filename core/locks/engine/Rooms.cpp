#include "lockscope/locks/engine/Rooms.h"

#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

Rooms::Rooms(Session& session)
    : m_session(session)
{
}

template <typename Kind>
Kind& Rooms::openIn(ByChannel<Kind>& rooms, const QByteArray& channel)
{
    auto& [key, room] = *rooms.try_emplace(channel).first;
    if (!room)
        room = std::make_unique<Kind>(*m_session.redis, key, [&rooms, name = &key] { rooms.erase(rooms.find(*name)); });
    return *room;
}

Room& Rooms::open(const Hold& hold)
{
    const auto& lock = *hold.lock;
    const auto channel = lock.kind == LockKind::Fair ? lock.channel + hold.field : lock.channel;
    if (m_session.options.profile == Profile::Redisson || lock.kind == LockKind::Read)
        return openIn(m_herds, channel);
    return openIn(m_queues, channel);
}

bool Rooms::sharesALine(const SingleLock& lock) const
{
    return m_session.options.profile == Profile::Native
        && (lock.kind == LockKind::Reentrant || lock.kind == LockKind::Fenced || lock.kind == LockKind::Write);
}

QueueRoom* Rooms::lineFor(const SingleLock& lock) const
{
    if (m_queues.empty() || !sharesALine(lock))
        return nullptr;
    const auto found = m_queues.find(lock.channel);
    return found != m_queues.end() ? found->second.get() : nullptr;
}

bool Rooms::isContended(const SingleLock& lock) const
{
    return lineFor(lock) != nullptr || m_herds.contains(lock.channel);
}

std::optional<FutureOutcome> Rooms::beforeRelease(const Hold& hold) const
{
    auto* line = lineFor(*hold.lock);
    if (line == nullptr)
        return std::nullopt;
    line->countHold(hold);
    // A writer that also reads goes on keeping other writers out.
    auto handOver = m_session.holds.alsoReads(hold) ? std::nullopt : line->offerToNext(hold);
    if (!handOver)
        line->expectOwnRelease();
    return handOver;
}

void Rooms::afterRelease(const Hold& hold, const Result<Outcome>& outcome)
{
    auto* line = lineFor(*hold.lock);
    // Others wait for a lock that nobody here has had to wait for yet.
    if (line == nullptr && outcome && outcome->detail > 0 && sharesALine(*hold.lock)) {
        line = &openIn(m_queues, hold.lock->channel);
        line->countHold(hold);
    }
    if (line != nullptr)
        line->noteOwnRelease(outcome, m_herds.contains(hold.lock->channel));
}

bool Rooms::mustDawdleAfter(const Hold& released, const Outcome& outcome) const
{
    if (released.lock->kind == LockKind::Spin)
        return m_pollers.contains(released.lock->name);
    return m_session.options.profile == Profile::Redisson && outcome.detail > 0;
}

// In Redisson the thread that has just unlocked is a little ahead of those that it wakes, and often wins again. That is
// what makes the tail of the waits so long, and these ranges are fitted to it.
Wait Rooms::dawdleAfterRelease(const SingleLock& lock)
{
    // A poller's rivals have no message to read and no thread to wake.
    const auto [least, most] = lock.kind == LockKind::Spin ? std::pair(25us, 125us) : std::pair(50us, 400us);
    return sleepFor(m_session.clock, m_session.clock.drawBetween(least, most));
}

Wait Rooms::dawdleWhenCalled()
{
    return sleepFor(m_session.clock, m_session.clock.drawBetween(100us, 500us));
}

void Rooms::countPoller(const QByteArray& name, int change)
{
    m_pollers[name] += change;
    if (m_pollers[name] == 0)
        m_pollers.erase(name);
}

void Rooms::dismissAll()
{
    const Error closed{ErrorCode::Cancelled, Tr::tr("The lock client was closed.")};
    for (const auto& [channel, room] : m_herds)
        room->failAll(closed);
    for (const auto& [channel, room] : m_queues)
        room->failAll(closed);
}

} // namespace lockscope::engine
