#include "lockscope/locks/engine/Hold.h"

#include "lockscope/locks/engine/ClientContext.h"

#include <ranges>

namespace lockscope::engine {

Hold::Hold(ClientContext& context, std::shared_ptr<const SingleLock> itsLock, Owner itsOwner, QByteArray itsField)
    : lock(std::move(itsLock))
    , owner(itsOwner)
    , field(std::move(itsField))
    , m_context(context)
{
}

bool Hold::isRenewed() const
{
    // An entry that follows a renewed one is renewed too.
    return !m_entries.empty() && m_entries.back().isRenewed;
}

Milliseconds Hold::leaseFor(const Request& request) const
{
    return request.lease && !isRenewed() ? *request.lease : m_context.options.watchdog;
}

LeaseTime Hold::endOf(LeaseTime askedAt, Milliseconds lease, bool allowsForDrift)
{
    return askedAt + lease - (allowsForDrift ? lease / 100 + 2ms : 0ms);
}

Hold::Entry* Hold::findEntry(qint64 request)
{
    const auto found = std::ranges::find(m_entries.rbegin(), m_entries.rend(), request, &Entry::request);
    return found != m_entries.rend() ? &*found : nullptr;
}

const Hold::Entry* Hold::latestEntry(size_t group) const
{
    const Entry* guarded = nullptr;
    for (const auto& entry : m_entries | std::views::reverse) {
        if (entry.group == group && !entry.isGuarded)
            return &entry;
        if (entry.group == group && guarded == nullptr)
            guarded = &entry;
    }
    return guarded;
}

const Hold::Entry* Hold::entryToUndo(const Lease* lease, size_t group)
{
    if (const auto* own = lease != nullptr ? findEntry(requestOf(*lease)) : nullptr)
        return own;
    const auto* latest = latestEntry(group);
    if (lease == nullptr)
        return latest != nullptr || group != 0 ? latest : &m_entries.back();
    // A plain unlock has undone the lease's entry, and left its own.
    return latest != nullptr && !latest->isGuarded && isPartOf(*lease) ? latest : nullptr;
}

void Hold::enter(const Request& request, LeaseTime askedAt, Milliseconds lease)
{
    if (std::exchange(m_state, State::Held) == State::Acquiring)
        grantedAt = now();
    m_allowsForDrift = m_allowsForDrift || request.allowsForDrift;
    m_entries.push_back({.request = request.id,
                         .lease = lease,
                         .end = endOf(askedAt, lease, m_allowsForDrift),
                         .group = request.group,
                         .isRenewed = !request.lease || isRenewed(),
                         .isGuarded = request.isGuarded});
    confirm(askedAt, lease);
    mayLastLonger = mayLastLonger || LeaseClock::now() - askedAt > 100ms;
    if (isRenewed())
        m_context.watchdog.watch(*this);
}

void Hold::confirm(LeaseTime askedAt, Milliseconds lease)
{
    m_confirmedUntil = std::max(m_confirmedUntil, endOf(askedAt, lease, m_allowsForDrift));
    updateEnd();
}

void Hold::distrustBeyond(LeaseTime askedAt, Milliseconds lease)
{
    m_confirmedUntil = std::min(m_confirmedUntil, endOf(askedAt, lease, m_allowsForDrift));
    updateEnd();
}

void Hold::restart(Entry& entry)
{
    entry.end = endOf(LeaseClock::now(), entry.lease, m_allowsForDrift);
    updateEnd();
}

void Hold::removeEntry(qint64 request)
{
    m_entries.erase(m_entries.begin() + (findEntry(request) - m_entries.data()));
    if (!m_entries.empty())
        return updateEnd();
    m_state = State::Releasing;
    m_expiry->cancel();
    markReleased();
}

void Hold::end(const std::optional<Error>& loss)
{
    m_state = State::Over;
    m_entries.clear();
    m_expiry.reset();
    m_context.holds.remove(*this);
    becameIdle.notify();
    if (loss)
        markLost(*loss);
    else
        leaveWholes();
}

void Hold::updateEnd()
{
    const auto asked = isRenewed() ? LeaseTime::max() : std::ranges::max(m_entries, {}, &Entry::end).end;
    setEnd(std::min(asked, m_confirmedUntil));
    if (!m_expiry)
        m_expiry = std::make_unique<Timer>(m_context.scheduler, [this] { m_context.holds.expire(shared_from_this()); });
    m_expiry->setAt(validUntil());
}

CommandSlot::CommandSlot(std::shared_ptr<Hold> hold)
    : m_hold(std::move(hold))
{
    Q_ASSERT(!m_hold->m_isBusy);
    m_hold->m_isBusy = true;
}

void CommandSlot::free()
{
    const auto hold = std::exchange(m_hold, nullptr);
    if (!hold)
        return;
    hold->m_isBusy = false;
    if (hold->state() == Hold::State::Acquiring)
        hold->end(std::nullopt);
    hold->becameIdle.notify();
}

} // namespace lockscope::engine
