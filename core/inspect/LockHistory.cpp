#include "lockscope/inspect/LockHistory.h"

#include <QVarLengthArray>

namespace lockscope::inspect {

namespace {

constexpr qsizetype renewalsKept = 5;
constexpr qsizetype handOversKept = 16;

/// It leaves no spare capacity, which counts with 100,000 locks.
template <typename T>
void appendKeeping(QList<T>& list, T entry, qsizetype count)
{
    const auto kept = std::min(list.size(), count - 1);
    QList<T> next;
    next.reserve(kept + 1);
    std::copy(list.cend() - kept, list.cend(), std::back_inserter(next));
    next << std::move(entry);
    list = std::move(next);
}

bool haveSameHolders(const LockState& one, const LockState& other)
{
    return std::ranges::equal(one.holders, other.holders, {}, &Holder::field, &Holder::field);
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

TtlSample sampleOf(const LockState& state, bool afterGap, const QByteArray& ownerBefore = {})
{
    // Each look brings its own copy of the owner, and one is enough.
    const auto owner = state.holders.value(0).owner;
    return {.at = state.readAt,
            .ttl = state.ttl,
            .owner = owner == ownerBefore ? ownerBefore : owner,
            .afterGap = afterGap};
}

} // namespace

LockHistory::LockHistory(LockState first, const Circumstances& around)
    : m_samples{sampleOf(first, false)}
{
    noteHandOvers(first, around.releasesHeard + (first.isHeld() ? 1 : 0));
    beginHold(first);
    adopt(std::move(first), around);
}

bool LockHistory::differsFrom(const LockState& next) const
{
    return !haveSameHolders(m_state, next) || deadlineStep(m_state, next);
}

LockHistory::Change LockHistory::record(LockState next, const Circumstances& around)
{
    if (next.askedAt < m_state.askedAt)
        return Change::None;
    m_steadySince = std::max(m_steadySince, around.steadySince);
    const bool afterGap = m_steadySince > m_state.readAt;
    const auto step = deadlineStep(m_state, next);
    const bool mayHaveExpired = afterGap && step && m_state.ttlAt(next.askedAt) == 0ms;
    const bool hasSameHolders = haveSameHolders(m_state, next);

    // A channel also carries wake-ups, the releases of the same name in other databases, and those of a group's values.
    const bool couldBeReleased = !hasSameHolders || !next.isHeld() || (step && m_hold.falseAlarms < 2);
    const bool wasReleased = around.releasesHeard > 0 && couldBeReleased && m_state.kind != Kind::Group;
    const auto renewalsBefore = m_hold.renewals;

    auto change = wasReleased ? Change::Released : Change::Holders;
    if (wasReleased) {
        noteHandOvers(next, around.releasesHeard + (next.isHeld() ? 1 : 0) - (m_state.isHeld() ? 1 : 0));
        beginHold(next);
    } else if (!hasSameHolders || mayHaveExpired) {
        noteHandOvers(next, !hasSameHolders && next.isHeld() ? 1 : 0);
        beginHold(next);
    } else {
        continueHold(next, step, around);
        change = m_hold.renewals > renewalsBefore ? Change::Renewed : Change::None;
    }

    noteSample(next, hasSameHolders && !step && !afterGap && next.ttl.has_value() == m_state.ttl.has_value(),
               around.samplesKept);
    adopt(std::move(next), around);
    return change;
}

void LockHistory::noteHandOvers(const LockState& next, int acquisitions)
{
    const auto handOvers = std::min<qsizetype>(m_lastHeldAt ? acquisitions : acquisitions - 1, handOversKept);
    for (qsizetype noted = 0; noted < handOvers; ++noted)
        appendKeeping(m_handOvers, next.readAt, handOversKept);
    if (acquisitions > 0)
        m_lastHeldAt = next.readAt;
}

void LockHistory::noteSample(const LockState& next, bool isStraight, qsizetype samplesKept)
{
    auto sample = sampleOf(next, m_steadySince > m_state.readAt, m_samples.constLast().owner);
    const bool replacesLast = std::exchange(m_lineIsOpen, isStraight) && isStraight;
    if (replacesLast)
        m_samples.last() = std::move(sample);
    else
        appendKeeping(m_samples, std::move(sample), samplesKept);
}

void LockHistory::beginHold(const LockState& state)
{
    const auto count = state.holders.size() == 1 ? state.holders.first().count : 0;
    m_hold = {.since = state.readAt,
              .beforeDeadlineMoved = state.readAt,
              .ttlWhenMoved = state.ttl.value_or(0ms),
              .lowestCount = count,
              .highestCount = count};
}

void LockHistory::continueHold(const LockState& next, std::optional<Duration> step, const Circumstances& around)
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
        const Renewal renewal{.step = *step, .ttl = m_hold.ttlWhenMoved, .followedStillness = m_hold.movesInARow == 1};
        if (!mayHaveMissedSome || m_hold.recentRenewals.isEmpty())
            appendKeeping(m_hold.recentRenewals, renewal, renewalsKept);
    }

    if (next.holders.size() == 1) {
        m_hold.lowestCount = std::min(m_hold.lowestCount, next.holders.first().count);
        m_hold.highestCount = std::max(m_hold.highestCount, next.holders.first().count);
    }
    m_hold.falseAlarms = step ? 0 : m_hold.falseAlarms + (around.releasesHeard > 0 ? 1 : 0);
    // A leaked hold that its thread keeps re-entering has a fresh lease at every look too, but announces no release.
    m_hold.isSurelyUnreleased = around.hearsReleases && m_hold.highestCount > 1;
    if (looksRetaken())
        m_hold.since = next.readAt;

    // What the lease has lost dates a renewal better than our looks do, unless the lease itself has changed.
    const auto used = toDuration(lease() - next.ttl.value_or(lease()));
    m_hold.unrenewedBefore = step ? 0ms : m_hold.unrenewedFor;
    m_hold.unrenewedFor = std::min(used, next.readAt - m_hold.beforeDeadlineMoved);
    const auto steadily = around.mayBePaused ? 0ms : std::min(m_hold.unrenewedFor, next.readAt - m_steadySince);
    m_hold.steadilyUnrenewedFor = step ? steadily : std::max(m_hold.steadilyUnrenewedFor, steadily);
}

void LockHistory::adopt(LockState state, const Circumstances& around)
{
    // The queue is a fair lock's only mark, and a free lock has none at all.
    if (state.kind == Kind::Reentrant && (m_state.kind == Kind::Fair || !state.isHeld()))
        state.kind = m_state.kind;
    if (state.isHeld())
        m_lastHeldAt = state.readAt;
    if (!state.hasWaiters()) {
        m_hold.blockedSince = never;
    } else if (m_hold.blockedSince == never || looksRetaken()) {
        m_hold.blockedSince = state.readAt;
        m_hold.blockedSinceRound = around.roundAt;
    }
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
    if (m_hold.blockedSince == never)
        return std::nullopt;
    return std::max(m_state.askedAt - m_hold.blockedSince, Duration::zero());
}

std::optional<TimePoint> LockHistory::blockedSinceRound() const
{
    return m_hold.blockedSince == never ? std::nullopt : std::optional(m_hold.blockedSinceRound);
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
    QVarLengthArray<Duration, renewalsKept> steps;
    for (const auto& renewal : m_hold.recentRenewals)
        steps << renewal.step;
    if (steps.isEmpty())
        return std::nullopt;
    // The median, since a watchdog's first step can be short, and a step that spans a missed renewal is long.
    std::ranges::sort(steps);
    return steps[steps.size() / 2];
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
    return m_hold.movesInARow >= 3 && !m_hold.isSurelyUnreleased && !m_hold.recentRenewals.isEmpty()
        && renewalPeriod() < toDuration(lease()) / 6;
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
