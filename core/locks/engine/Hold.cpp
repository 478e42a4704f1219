#include "lockscope/locks/engine/Hold.h"

#include "lockscope/locks/Keys.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

Hold::Hold(Session& session, std::shared_ptr<const SingleLock> itsLock, Owner itsOwner, const QByteArray& holder)
    : lock(std::move(itsLock))
    , owner(itsOwner)
    , field(lock->kind == LockKind::Write ? holder + keys::writerSuffix.toByteArray() : holder)
    , m_session(session)
{
}

Hold::Level Hold::nextLevel(std::optional<Milliseconds> lease) const
{
    if (lease && !isRenewed())
        return {.lease = *lease, .isRenewed = false};
    return {.lease = lock->home->options.watchdog, .isRenewed = true};
}

void Hold::setLevel(qsizetype count, Level level)
{
    m_levels.resize(count - 1);
    // A reader stays in for as long as any of its holds lasts. Other kinds have one lease, which was just replaced.
    if (lock->kind == LockKind::Read && isHeld())
        level.validUntil = std::max(level.validUntil, lastLevel().validUntil);
    m_levels.append(level);
    watchExpiry(level.validUntil);
}

void Hold::dropLevel()
{
    m_levels.removeLast();
    if (lock->kind == LockKind::Read)
        watchExpiry(lastLevel().validUntil);
}

void Hold::noteRenewal(TimePoint validUntil)
{
    for (auto& level : m_levels)
        level.validUntil = validUntil;
    watchExpiry(validUntil);
}

void Hold::distrustAfter(TimePoint moment)
{
    watchExpiry(std::min(validUntil(), moment));
}

void Hold::startRelease()
{
    m_levels.clear();
    if (m_expiry)
        m_expiry->cancel();
}

void Hold::watchExpiry(TimePoint moment)
{
    setValidUntil(moment);
    if (!m_expiry)
        m_expiry = std::make_unique<Timer>(m_session.clock, [this] { m_session.holds.expire(shared_from_this()); });
    m_expiry->setAt(moment);
}

Turn::Turn(std::shared_ptr<Hold> hold)
    : m_hold(std::move(hold))
{
    Q_ASSERT(!m_hold->m_busy);
    m_hold->m_busy = true;
}

void Turn::end()
{
    const auto hold = std::exchange(m_hold, nullptr);
    if (!hold)
        return;
    hold->m_busy = false;
    hold->turnEnded.notify();
    if (!hold->isHeld())
        hold->m_session.holds.forget(*hold);
    else if (std::exchange(hold->isRenewalDue, false))
        hold->m_session.watchdog.catchUp(hold);
}

} // namespace lockscope::engine
