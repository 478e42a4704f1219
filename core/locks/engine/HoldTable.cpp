#include "lockscope/locks/engine/HoldTable.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/locks/engine/ClientContext.h"

namespace lockscope::engine {

HoldTable::HoldTable(ClientContext& context)
    : m_context(context)
{
}

std::shared_ptr<Hold> HoldTable::find(Owner owner, Side side, const QByteArray& name) const
{
    const auto found = m_holds.find(Key{owner.id(), side, name});
    return found != m_holds.end() ? *found : nullptr;
}

std::shared_ptr<Hold> HoldTable::inTheWayOf(Owner owner, const SingleLock& lock) const
{
    const auto side = lock.traits.side;
    if (auto own = find(owner, side, lock.name); own || side == Side::Exclusive)
        return own;
    auto other = find(owner, side == Side::Read ? Side::Write : Side::Read, lock.name);
    return other && other->state() == Hold::State::Releasing ? other : nullptr;
}

std::vector<std::shared_ptr<Hold>> HoldTable::held() const
{
    std::vector<std::shared_ptr<Hold>> holds;
    for (const auto& hold : m_holds) {
        if (hold->state() == Hold::State::Held)
            holds.push_back(hold);
    }
    return holds;
}

qint64 HoldTable::epoch() const
{
    return m_givenBack + m_context.batcher.unknownOutcomes();
}

QByteArray HoldTable::fieldFor(Owner owner, const SingleLock& lock) const
{
    // Decimal, so that the owner can still be read off the end. The whole stays a Java long.
    constexpr qint64 ownersInAnEpoch = 1'000'000'000'000;
    constexpr qint64 epochs = 4'000'000;
    // `a` and `{a}` have the same names for their markers and their fair queue, so one owner's must differ there.
    const bool isTwin = !lock.traits.canBeJoined() && lock.name.startsWith('{') && lock.name.endsWith('}');
    const auto thread = (epoch() % epochs + (isTwin ? epochs : 0)) * ownersInAnEpoch + owner.id();
    QByteArray field = m_context.id + ':' + QByteArray::number(thread);
    if (lock.traits.side == Side::Write)
        field += keys::writerSuffix;
    return field;
}

CommandSlot HoldTable::open(std::shared_ptr<const SingleLock> lock, Owner owner, const QByteArray& field)
{
    auto hold = std::make_shared<Hold>(m_context, std::move(lock), owner, field);
    m_holds.insert(hold);
    return CommandSlot(std::move(hold));
}

void HoldTable::remove(const Hold& hold)
{
    m_holds.erase(m_holds.find(hold));
}

void HoldTable::lose(const std::shared_ptr<Hold>& hold, const Error& cause)
{
    if (hold->state() == Hold::State::Over)
        return;
    qCInfo(logging, "%s", qPrintable(cause.message));
    hold->end(cause);
    Q_EMIT m_context.client.leaseLost(hold->lock->name, hold->owner);
}

void HoldTable::noteGone(const std::shared_ptr<Hold>& hold)
{
    hold->isGone = true;
    lose(hold, hold->lock->lost(Tr::tr("The server no longer has this hold of “%1”: it was force-released, deleted or "
                                       "evicted, or lost in a restart or a failover.")));
}

void HoldTable::expire(const std::shared_ptr<Hold>& hold)
{
    // A read/write lock can outlive one holder's lease.
    if (hold->mayLastLonger || hold->lock->traits.side != Side::Exclusive)
        giveBack(hold);
    auto cause = hold->lock->ranOut();
    if (hold->isRenewed()) {
        const auto why = hold->renewalError ? hold->renewalError->message
                                            : Tr::tr("The server was slow, or this process was paused.");
        cause.message =
            Tr::tr("The lease on “%1” could not be renewed in time. %2").arg(escaped(hold->lock->name), why);
    }
    lose(hold, cause);
}

void HoldTable::abandon(Owner owner)
{
    for (const auto& hold : held()) {
        if (hold->owner != owner || hold->state() != Hold::State::Held)
            continue;
        const auto cause = hold->lock->lost(Tr::tr("The thread that held “%1” ended, so the lock was released."));
        qCWarning(logging, "%s", qPrintable(cause.message));
        giveBack(hold);
        lose(hold, cause);
    }
}

void HoldTable::giveBack(const std::shared_ptr<Hold>& hold, Doubt doubt)
{
    ++m_givenBack;
    const auto lastArrival = doubt == Doubt::LateGrant ? now() + m_context.batcher.longestDelay() : TimePoint();
    m_context.scope.spawn(releaseUntilAnswered(hold, lastArrival));
}

// At once, and again after the last moment at which a grant could overtake it.
Task<> HoldTable::releaseUntilAnswered(std::shared_ptr<Hold> hold, TimePoint lastArrival)
{
    auto& scope = m_context.scope;
    // Only a server that keeps refusing is given up on.
    const auto refusalsUntil = deadlineAfter(m_context.options.watchdog);
    for (Duration pause = 20ms;; pause = std::min<Duration>(pause * 2, 500ms)) {
        const bool isLastTry = scope.isStopping();
        const auto askedAt = now();
        const auto outcome = co_await m_context.batcher.share(transitions::release(*hold));
        const bool isDone = outcome && outcome->isReplicated;
        if (isLastTry || (isDone && askedAt >= lastArrival))
            break;
        if (!outcome && !isOutage(outcome.error())
            && (outcome.error().code != ErrorCode::Refused || now() > refusalsUntil))
            break;
        co_await sleepUntil(m_context.scheduler, isDone ? lastArrival : now() + pause, scope.stopToken());
    }
}

} // namespace lockscope::engine
