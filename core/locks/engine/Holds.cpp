#include "lockscope/locks/engine/Holds.h"

#include "lockscope/locks/Keys.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

Holds::Holds(Session& session)
    : m_session(session)
{
}

std::shared_ptr<Hold> Holds::find(Owner owner, const SingleLock& lock) const
{
    const auto found = m_holds.find(Key{owner.id(), lock.side(), lock.name});
    return found != m_holds.end() ? *found : nullptr;
}

std::vector<std::shared_ptr<Hold>> Holds::held() const
{
    std::vector<std::shared_ptr<Hold>> holds;
    for (const auto& hold : m_holds) {
        if (hold->isHeld())
            holds.push_back(hold);
    }
    return holds;
}

bool Holds::awaitsCleanUp(Owner owner, const SingleLock& lock) const
{
    return lock.kind == LockKind::Read && m_cleanUps.contains(Key{owner.id(), Side::Read, lock.name})
        && m_holds.contains(Key{owner.id(), Side::Write, lock.name});
}

bool Holds::alsoReads(const Hold& hold) const
{
    return hold.lock->kind == LockKind::Write && m_holds.contains(Key{hold.owner.id(), Side::Read, hold.lock->name});
}

QByteArray Holds::holderFor(Owner owner, const SingleLock& lock) const
{
    // The server lets a writer read only under the same spelling.
    if (lock.kind == LockKind::Read) {
        if (const auto writing = m_holds.find(Key{owner.id(), Side::Write, lock.name}); writing != m_holds.end())
            return (*writing)->field.chopped(keys::writerSuffix.size());
    }
    // Decimal, so that the owner can still be read off the end. The whole stays a Java long.
    constexpr qint64 ownersInAnEra = 1'000'000'000'000;
    constexpr qint64 eras = 9'000'000;
    return m_session.id + ':' + QByteArray::number(m_era % eras * ownersInAnEra + owner.id());
}

Turn Holds::open(std::shared_ptr<const SingleLock> lock, Owner owner, const QByteArray& holder)
{
    auto hold = std::make_shared<Hold>(m_session, std::move(lock), owner, holder);
    m_holds.insert(hold);
    return Turn(std::move(hold));
}

void Holds::forget(const Hold& hold)
{
    if (const auto found = m_holds.find(hold); found != m_holds.end())
        m_holds.erase(found);
}

void Holds::setLevel(const std::shared_ptr<Hold>& hold, qsizetype count, const Hold::Level& level)
{
    hold->setLevel(count, level);
    if (level.isRenewed)
        m_session.watchdog.keepRunning();
}

void Holds::lose(const std::shared_ptr<Hold>& hold)
{
    if (!hold->isHeld())
        return;
    hold->startRelease();
    if (!hold->isBusy())
        forget(*hold);
    reportLoss(*hold);
}

void Holds::expire(const std::shared_ptr<Hold>& hold)
{
    // A renewal may have landed unheard, and a read/write lock can outlive one holder's lease.
    if (hold->isRenewed() || hold->isInDoubt || hold->lock->side() != Side::Exclusive)
        giveBack(hold);
    lose(hold);
}

void Holds::reportLoss(Hold& hold)
{
    hold.markLost();
    Q_EMIT m_session.client.leaseLost(hold.lock->name, hold.owner);
}

void Holds::giveBack(const std::shared_ptr<Hold>& hold)
{
    ++m_era;
    m_session.scope.spawn(releaseUntilAnswered(hold));
}

Task<> Holds::releaseUntilAnswered(std::shared_ptr<Hold> hold)
{
    ++m_cleanUps[hold];
    // A silent server may run our last command whenever it comes back, so only one that keeps refusing is given up on.
    const auto refusalsUntil = deadlineAfter(m_session.options.watchdog);
    for (Duration pause = 20ms;; pause = std::min<Duration>(pause * 2, 500ms)) {
        const bool isLastTry = m_session.scope.isStopping();
        const auto outcome = co_await m_session.batcher.share(transitions::release(*hold));
        if (outcome || isLastTry)
            break;
        if (!isOutage(outcome.error()) && (outcome.error().code != ErrorCode::Refused || now() > refusalsUntil))
            break;
        co_await sleepFor(m_session.clock, pause, m_session.scope.stopToken());
    }
    if (--m_cleanUps[hold] == 0)
        m_cleanUps.erase(hold);
    cleanUpEnded.notify();
}

} // namespace lockscope::engine
