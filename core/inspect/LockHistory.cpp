#include "lockscope/inspect/LockHistory.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype renewalsKept = 5;
constexpr qsizetype handOversKept = 16;

template <typename T>
void keepLast(QList<T>& list, qsizetype count)
{
    if (list.size() > count)
        list.remove(0, list.size() - count);
}

/// How far the deadline has moved between two looks, if it surely has.
std::optional<Duration> deadlineStep(const LockState& before, const LockState& after)
{
    if (!before.ttl || !after.ttl)
        return std::nullopt;
    if (before.expiresAtMs && after.expiresAtMs) {
        const auto step = toDuration(Milliseconds(*after.expiresAtMs - *before.expiresAtMs));
        return step != 0ms ? std::optional(step) : std::nullopt;
    }
    // By our own clock, each deadline is only known to within its round trip.
    const auto step = (after.readAt - before.readAt) + toDuration(*after.ttl - *before.ttl);
    const auto doubt = (after.readAt - after.askedAt) + (before.readAt - before.askedAt) + 20ms;
    return std::chrono::abs(step) > doubt ? std::optional(step) : std::nullopt;
}

TtlSample sampleOf(const LockState& state, bool afterGap)
{
    return {.at = state.readAt, .ttl = state.ttl, .owner = state.holders.value(0).owner, .afterGap = afterGap};
}

} // namespace

LockHistory::LockHistory(LockState first)
    : m_samples{sampleOf(first, false)}
{
    beginHold(first);
    adopt(std::move(first));
}

void LockHistory::record(LockState next, TimePoint steadySince, qsizetype samplesKept)
{
    if (next.askedAt < m_state.askedAt)
        return;
    m_steadySince = std::max(m_steadySince, steadySince);
    const bool afterGap = m_steadySince > m_state.readAt;
    const auto step = deadlineStep(m_state, next);
    const bool mayHaveExpired = afterGap && step && m_state.ttlAt(next.askedAt) == 0ms;
    const bool hasSameHolders = std::ranges::equal(m_state.holders, next.holders, {}, &Holder::field, &Holder::field);

    if (hasSameHolders && !mayHaveExpired) {
        continueHold(next, step);
    } else {
        if (!hasSameHolders && next.isHeld() && m_lastHeldAt)
            m_handOvers << next.readAt;
        keepLast(m_handOvers, handOversKept);
        beginHold(next);
    }

    const bool isStraight = hasSameHolders && !step && !afterGap && next.ttl.has_value() == m_state.ttl.has_value();
    if (isStraight && m_lineIsOpen)
        m_samples.removeLast();
    m_samples << sampleOf(next, afterGap);
    keepLast(m_samples, samplesKept);
    m_lineIsOpen = isStraight;
    adopt(std::move(next));
}

void LockHistory::beginHold(const LockState& state)
{
    m_hold = {.since = state.readAt, .beforeDeadlineMoved = state.readAt, .ttlWhenMoved = state.ttl.value_or(0ms)};
}

void LockHistory::continueHold(const LockState& next, std::optional<Duration> step)
{
    // A renewal cannot move the deadline by more than has passed and was used up, so this is another lease.
    const bool isNewLease = step && *step > next.readAt - m_state.askedAt + toDuration(lease());
    if (isNewLease) {
        m_hold.renewals = 0;
        m_hold.recentRenewals.clear();
    }
    if (step || !m_state.ttl) {
        m_hold.beforeDeadlineMoved = m_state.askedAt;
        m_hold.ttlWhenMoved = next.ttl.value_or(0ms);
    }
    m_hold.movesInARow = step ? m_hold.movesInARow + 1 : 0;

    // Entering and leaving move the deadline too, but they change the count.
    if (step > 0ms && !isNewLease && next.holders == m_state.holders) {
        ++m_hold.renewals;
        const bool mayHaveMissedSome = m_steadySince > m_state.readAt;
        if (!mayHaveMissedSome || m_hold.recentRenewals.isEmpty())
            m_hold.recentRenewals << Renewal{
                .step = *step, .ttl = m_hold.ttlWhenMoved, .followedStillness = m_hold.movesInARow == 1};
        keepLast(m_hold.recentRenewals, renewalsKept);
    }

    if (looksRetaken())
        m_hold.since = next.readAt;

    // What the lease has lost dates a renewal better than our looks do, unless the lease itself has changed.
    const auto used = toDuration(lease() - next.ttl.value_or(lease()));
    m_hold.unrenewedBefore = step ? 0ms : m_hold.unrenewedFor;
    m_hold.unrenewedFor = std::min(used, next.readAt - m_hold.beforeDeadlineMoved);
}

void LockHistory::adopt(LockState state)
{
    // The queue is a fair lock's only mark, and a free lock has none at all.
    if (state.kind == Kind::Reentrant && (m_state.kind == Kind::Fair || !state.isHeld()))
        state.kind = m_state.kind;
    if (state.isHeld())
        m_lastHeldAt = state.readAt;
    if (!state.hasWaiters())
        m_hold.blockedSince.reset();
    else if (!m_hold.blockedSince)
        m_hold.blockedSince = state.readAt;
    m_state = std::move(state);
}

std::optional<Duration> LockHistory::heldFor() const
{
    if (!m_state.isHeld())
        return std::nullopt;
    return std::max(m_state.askedAt - m_hold.since, Duration::zero());
}

std::optional<Duration> LockHistory::blockedFor() const
{
    if (!m_hold.blockedSince)
        return std::nullopt;
    return std::max(m_state.askedAt - *m_hold.blockedSince, Duration::zero());
}

Milliseconds LockHistory::lease() const
{
    auto longest = m_hold.ttlWhenMoved;
    for (const auto& renewal : m_hold.recentRenewals)
        longest = std::max(longest, renewal.ttl);
    return longest;
}

std::optional<Duration> LockHistory::renewalPeriod() const
{
    auto renewals = m_hold.recentRenewals;
    if (renewals.isEmpty())
        return std::nullopt;
    // The median, since a watchdog's first step can be short, and a step that spans a missed renewal is long.
    std::ranges::sort(renewals, {}, &Renewal::step);
    return renewals[renewals.size() / 2].step;
}

bool LockHistory::hasSteadyRhythm() const
{
    const auto period = renewalPeriod().value_or(0ms);
    const auto regular = std::ranges::count_if(m_hold.recentRenewals, [&](const Renewal& renewal) {
        return renewal.followedStillness && std::chrono::abs(renewal.step - period) < period / 4;
    });
    return regular >= 2 && regular >= m_hold.recentRenewals.size() - 1;
}

bool LockHistory::looksRetaken() const
{
    return m_hold.movesInARow >= 3 && !m_hold.recentRenewals.isEmpty() && renewalPeriod() < toDuration(lease()) / 6;
}

Duration LockHistory::steadilyWatchedFor() const
{
    return std::max(m_state.readAt - std::max(m_hold.since, m_steadySince), Duration::zero());
}

int LockHistory::handOversWithin(Duration span) const
{
    return static_cast<int>(std::ranges::count_if(m_handOvers, [&](auto at) { return m_state.readAt - at <= span; }));
}

} // namespace lockscope::inspect
