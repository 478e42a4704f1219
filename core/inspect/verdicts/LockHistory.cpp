#include "lockscope/inspect/verdicts/LockHistory.h"

namespace lockscope::inspect {

namespace {

constexpr qsizetype handOversKept = 16;
/// For this long after a hand-over, the new holder may still be subscribed, and the old one's unlock notification may
/// still arrive.
constexpr Duration handOverTime = 300ms;

bool haveSameHolders(const LockState& one, const LockState& other)
{
    return std::ranges::equal(one.holders, other.holders, {}, &Holder::field, &Holder::field);
}

/// By our own clock, each deadline is only known to within its round trip.
std::optional<Duration> stepOfTtl(const LockState& before, const LockState& after, Milliseconds rise)
{
    const auto step = (after.readAt - before.readAt) + toDuration(rise);
    const auto uncertainty = (after.readAt - after.askedAt) + (before.readAt - before.askedAt) + 20ms;
    return std::chrono::abs(step) > uncertainty ? std::optional(step) : std::nullopt;
}

/// How far the key's deadline has moved between two samples, if it surely has.
std::optional<Duration> deadlineStep(const LockState& before, const LockState& after)
{
    if (!before.ttl || !after.ttl)
        return std::nullopt;
    if (!before.expiresAtMs || !after.expiresAtMs)
        return stepOfTtl(before, after, *after.ttl - *before.ttl);
    const auto step = toDuration(Milliseconds(*after.expiresAtMs - *before.expiresAtMs));
    return step != 0ms ? std::optional(step) : std::nullopt;
}

} // namespace

TtlSample ttlSampleOf(const LockState& state, bool afterGap)
{
    const auto waiting = state.waitingCount();
    return {.at = state.readAt,
            .ttl = state.ttl,
            .owner = state.holders.value(0).owner,
            .waiting = waiting ? std::optional(static_cast<int>(*waiting)) : std::nullopt,
            .afterGap = afterGap};
}

LockHistory::LockHistory(LockState first, const SampleContext& context)
    : m_samples{ttlSampleOf(first, false)}
{
    noteHandOvers(first, context.releasesNotified + (first.isHeld() ? 1 : 0));
    beginHold(first);
    m_hold.idleAtFirstSight = first.idleFor;
    setState(std::move(first), context);
}

LockHistory::LockHistory(LockState state, const HoldFacts& facts, QList<TtlSample> samples)
    : m_state(std::move(state))
    , m_lastHeldAt(facts.wasHeld ? std::optional(m_state.readAt) : std::nullopt)
    , m_samples(std::move(samples))
    , m_recorded(std::make_shared<const HoldFacts>(facts))
{
    m_hold.since = m_hold.ambiguousAt = m_state.askedAt - facts.heldFor.value_or(0s);
    m_hold.blocking = BlockedTime(facts, m_state.askedAt);
    m_hold.ttlWhenMoved = facts.lease;
}

HoldFacts LockHistory::facts() const
{
    if (m_recorded)
        return *m_recorded;
    const auto loser = m_lostLeases.repeatLoser();
    return {.heldFor = heldFor(),
            .blockedFor = blockedFor(),
            .unrenewedFor = unrenewedFor(),
            .untouchedFor = untouchedFor(),
            .lease = lease(),
            .renewals = renewals().count(),
            .renewalPeriod = renewals().period(),
            .handOvers = handOversWithin(handOverMemory),
            .timesGivenUp = blocking().timesGivenUp(),
            .lowestCount = m_hold.lowestCount,
            .highestCount = m_hold.highestCount,
            .repeatLoser = loser,
            .leasesLost = m_lostLeases.countOf(loser),
            .lostLease = m_lostLeases.lease(),
            .wasHeld = m_lastHeldAt.has_value(),
            .isBlocking = blocking().goesOn(),
            .showsWatchdog = renewals().showWatchdog(),
            .renewalsMayBeReentries = renewals().mayBeReentries(),
            .mayBeReentered = mayBeReentered(),
            .mayBeRetaken = mayBeRetaken(),
            .mayMissReleases = mayMissReleases(),
            .cannotBeRenewed = cannotBeRenewed()};
}

bool LockHistory::differsFrom(const LockState& next) const
{
    return !haveSameHolders(m_state, next) || deadlineStep(m_state, next);
}

LockHistory::Change LockHistory::record(LockState next, const SampleContext& context)
{
    if (next.askedAt < m_state.askedAt)
        return Change::None;
    m_steadySince = std::max(m_steadySince, context.steadySince);
    m_lostLeases.forgetOld(next.readAt);

    if (context.wasReentered && m_hold.highestCount == 1)
        m_hold.highestCount = 2;
    auto change = changeIn(next, context);
    // Those who wait have not been let in, whoever has unlocked.
    auto longTerm =
        m_hold.longTerm.after(next, next.readAt - m_state.readAt, hasUnlocked(context) && !blocking().goesOn());
    const bool isSameHold =
        m_hold.longTerm.isEmpty()
            ? change == Change::None
            : !longTerm.isEmpty()
                  && (change == Change::None || (change == Change::Holders && !haveSameHolders(m_state, next)));
    const auto renewalsBefore = renewals().count();
    if (isSameHold)
        continueHold(next, std::move(longTerm), context);
    else
        endHold(next, change, context);
    if (change == Change::None && renewals().count() > renewalsBefore)
        change = Change::Renewed;

    addTtlSample(next, context.samplesKept);
    setState(std::move(next), context);
    return change;
}

LockHistory::Change LockHistory::changeIn(const LockState& next, const SampleContext& context) const
{
    const bool hasMoved = deadlineStep(m_state, next).has_value();
    const bool hasSameHolders = haveSameHolders(m_state, next);
    // A channel also carries wake-ups, the releases of the same name in other databases, and those of a group's values.
    const bool couldBeReleased = !hasSameHolders || !next.isHeld() || (hasMoved && m_hold.spuriousReleases < 2);
    if (context.releasesNotified > 0 && couldBeReleased && m_state.kind != LockType::Group)
        return Change::Released;
    if (!hasUnlocked(context) && hasRunOut(next))
        return Change::Expired;

    const bool mayHaveExpired = m_steadySince > m_state.readAt && hasMoved && m_state.ttlAt(next.askedAt) == 0ms;
    const bool hasMovedOn =
        !next.isHeld() && (next.queue.isEmpty() != m_state.queue.isEmpty() || next.counter != m_state.counter);
    return !hasSameHolders || mayHaveExpired || hasMovedOn || isEndedByUnlock(context) ? Change::Holders : Change::None;
}

bool LockHistory::hasRunOut(const LockState& next) const
{
    if (m_state.holders.size() != 1 || m_state.ttlAt(next.readAt) != 0ms || m_steadySince > m_state.readAt)
        return false;
    // Between samples that are far apart, it may as well have been unlocked or renewed in time.
    const auto full = toDuration(lease());
    if (next.readAt - m_state.askedAt > std::clamp<Duration>(300ms, full / 4, full / 2))
        return false;
    if (!haveSameHolders(m_state, next))
        return next.holdsOf(m_state.holders.first().owner).isEmpty();
    return deadlineStep(m_state, next)
        >= std::max({full, toDuration(next.ttl.value_or(0ms)), toDuration(m_lostLeases.lease())});
}

bool LockHistory::hasUnlocked(const SampleContext& context) const
{
    return context.unlockNotifiedAt > std::max(m_state.askedAt, m_hold.since + handOverTime);
}

// A release would have been announced to waiters, or have let one of them in.
bool LockHistory::isEndedByUnlock(const SampleContext& context) const
{
    const bool isAnnounced = blocking().goesOn() || (m_announcesReleases && m_state.kind != LockType::Fair);
    const bool wouldShow = m_state.hasWaiters() || (context.receivesReleases && isAnnounced);
    return hasUnlocked(context) && !isShared(m_state.kind) && m_hold.highestCount == 1 && !wouldShow;
}

void LockHistory::endHold(const LockState& next, Change change, const SampleContext& context)
{
    const auto owner = m_state.holders.value(0).owner;
    // Other libraries' locks are often left to run out on purpose, and have a new owner each time.
    if (change == Change::Expired && isHash(m_state.kind))
        m_lostLeases.noteLoss(owner, lease(), next.readAt);
    else if (change == Change::Released || hasUnlocked(context))
        m_lostLeases.noteUnlock(owner);

    const bool isByUnlock = change == Change::Holders && haveSameHolders(m_state, next) && isEndedByUnlock(context);
    m_endsByUnlock = isByUnlock ? m_endsByUnlock + 1 : 0;
    m_announcesReleases = m_announcesReleases || change == Change::Released;

    const bool isTaken = next.isHeld() && (!haveSameHolders(m_state, next) || m_steadySince <= m_state.readAt);
    if (change == Change::Released)
        noteHandOvers(next, context.releasesNotified + (next.isHeld() ? 1 : 0) - (m_state.isHeld() ? 1 : 0));
    else
        noteHandOvers(next, isTaken ? 1 : 0);
    beginHold(next);
}

void LockHistory::noteHandOvers(const LockState& next, int acquisitions)
{
    if (isCounter(next.kind))
        return;
    const auto handOvers = std::min<qsizetype>(m_lastHeldAt ? acquisitions : acquisitions - 1, handOversKept);
    for (qsizetype noted = 0; noted < handOvers; ++noted)
        appendKeeping(m_handOvers, next.readAt, handOversKept);
    if (acquisitions > 0)
        m_lastHeldAt = next.readAt;
}

void LockHistory::addTtlSample(const LockState& next, qsizetype samplesKept)
{
    const bool afterGap = m_steadySince > m_state.readAt;
    const bool isStraight = !differsFrom(next) && !afterGap && next.ttl.has_value() == m_state.ttl.has_value()
                         && next.waitingCount() == m_state.waitingCount();
    auto sample = ttlSampleOf(next, afterGap);
    // Each sample brings its own copy of the owner, and one is enough.
    if (sample.owner == m_samples.constLast().owner)
        sample.owner = m_samples.constLast().owner;
    const bool replacesLast = std::exchange(m_lastSampleIsProvisional, isStraight) && isStraight;
    if (replacesLast)
        m_samples.last() = std::move(sample);
    else
        appendKeeping(m_samples, std::move(sample), samplesKept);
}

void LockHistory::beginHold(const LockState& state)
{
    const auto count = state.holders.size() == 1 ? state.holders.first().count : 0;
    const LongTermHolders longTerm(isShared(state.kind) ? state.holders : QList<Holder>());
    const auto ownLease = longTerm.isEmpty() ? std::nullopt : longTerm.judged()->lease;
    m_hold = {.since = state.readAt,
              .longTerm = longTerm,
              .beforeDeadlineMoved = state.readAt,
              .ttlWhenMoved = ownLease.value_or(state.ttl.value_or(0ms)),
              .lowestCount = count,
              .highestCount = count};
}

void LockHistory::continueHold(const LockState& next, LongTermHolders longTerm, const SampleContext& context)
{
    const auto before = std::exchange(m_hold.longTerm, std::move(longTerm));
    const auto* judged = m_hold.longTerm.judged();
    const bool hasOwnLease = judged != nullptr && judged->lease;
    const auto ttl = hasOwnLease ? judged->lease : next.ttl;
    auto step = deadlineStep(m_state, next);
    if (hasOwnLease && step)
        step = before.stepOf(*judged, next.readAt - m_state.readAt);
    if (hasOwnLease && judged->field != before.judged()->field) {
        m_hold.renewals = {};
        m_hold.ttlWhenMoved = *ttl;
        m_hold.beforeDeadlineMoved = m_state.askedAt;
        m_hold.steadilyUnrenewedFor = 0ms;
    }

    m_hold.movesInARow = step ? m_hold.movesInARow + 1 : 0;
    // Entering and leaving move the deadline too.
    const bool isSame = hasOwnLease ? judged->field != before.judged()->field || *judged == *before.judged()
                                    : next.holders == m_state.holders;
    if (!isSame || (hasUnlocked(context) && !hasOwnLease))
        m_hold.renewals.noteOtherCause();
    if (step > 0ms && isSame)
        noteStep(next, *step, ttl.value_or(0ms));
    if (step || !m_state.ttl) {
        m_hold.beforeDeadlineMoved = m_state.askedAt;
        m_hold.ttlWhenMoved = ttl.value_or(0ms);
    }
    m_hold.hasMoved = m_hold.hasMoved || step;
    m_hold.renewsQuickly = m_hold.renewsQuickly || context.renewsQuickly;
    m_hold.spuriousReleases = step ? 0 : m_hold.spuriousReleases + static_cast<int>(context.releasesNotified > 0);
    if (next.holders.size() == 1 && m_hold.highestCount > 0) {
        m_hold.lowestCount = std::min(m_hold.lowestCount, next.holders.first().count);
        m_hold.highestCount = std::max(m_hold.highestCount, next.holders.first().count);
    }

    // What the lease has lost dates a renewal better than our samples do, unless the lease itself has changed.
    const auto used = toDuration(lease() - ttl.value_or(lease()));
    m_hold.unrenewedBefore = step ? 0ms : m_hold.unrenewedFor;
    m_hold.unrenewedFor = std::min(used, next.readAt - m_hold.beforeDeadlineMoved);
    const bool isExcused = context.mayBePaused || context.refusesWrites;
    const auto steadily = isExcused ? 0ms : std::min(m_hold.unrenewedFor, next.readAt - m_steadySince);
    m_hold.steadilyUnrenewedFor = step ? steadily : std::max(m_hold.steadilyUnrenewedFor, steadily);
}

void LockHistory::noteStep(const LockState& next, Duration step, Milliseconds ttl)
{
    // A renewal cannot move the deadline by more than has passed and was used up, so this is another lease.
    const auto passed = next.readAt - m_state.askedAt;
    if (step > passed + toDuration(lease())) {
        m_hold.renewals = {};
        return;
    }
    // Redisson renews after a third of the lease, by a timer that ticks every 100 ms. Other libraries wait longer.
    const auto longestLease = toDuration(ttl) + passed;
    const auto latest = isHash(next.kind) ? longestLease * 23 / 60 + 150ms : longestLease;
    m_hold.renewals.add({.length = step,
                         .ttl = ttl,
                         .isOnTime = step > toDuration(ttl) / 10 * 3 && step < latest && next.kind != LockType::Permits,
                         .followedNoMove = m_hold.movesInARow == 1},
                        m_steadySince > m_state.readAt);
}

void LockHistory::setState(LockState state, const SampleContext& context)
{
    // The queue is a fair lock's only mark, and a free lock has none at all.
    if (state.kind == LockType::Reentrant && (m_state.kind == LockType::Fair || !state.isHeld()))
        state.kind = m_state.kind;
    if (state.isHeld())
        m_lastHeldAt = state.readAt;
    const bool keepsOut = state.isHeld() || (isCounter(state.kind) && context.receivesReleases);
    m_hold.blocking.note(state, context.roundAt, !keepsOut || m_state.readAt - m_hold.since < handOverTime);
    m_receivesReleases = context.receivesReleases;
    m_refusesWrites = context.refusesWrites;
    m_state = std::move(state);
    if (mayBeRetaken())
        m_hold.ambiguousAt = m_state.readAt;
}

std::optional<Duration> LockHistory::heldFor() const
{
    if (!m_state.isHeld())
        return std::nullopt;
    if (m_hold.ambiguousAt > m_hold.since && !m_hold.renewsQuickly)
        return std::max(m_state.askedAt - m_hold.ambiguousAt, Duration::zero());
    return std::max(m_state.askedAt - m_hold.since, Duration::zero()) + m_hold.idleAtFirstSight;
}

std::optional<Duration> LockHistory::heldFor(const Holder& holder) const
{
    return m_hold.longTerm.isEmpty() || m_hold.longTerm.contains(holder) ? heldFor() : std::nullopt;
}

const Holder* LockHistory::judgedHolder() const
{
    if (!m_hold.longTerm.isEmpty())
        return m_hold.longTerm.judged();
    return m_state.isHeld() ? &m_state.holders.constFirst() : nullptr;
}

Milliseconds LockHistory::lease() const
{
    return std::max(m_hold.ttlWhenMoved, renewals().longestTtl());
}

bool LockHistory::mayBeRetaken() const
{
    const auto period = renewals().period().value_or(Duration::max());
    const bool isAlwaysFresh =
        m_hold.movesInARow >= 3 || (renewals().count() >= 2 && period < 400ms && unrenewedFor() < 1s);
    return isAlwaysFresh && period < toDuration(lease()) / 6 && m_hold.highestCount == 1 && !blockedFor()
        && !m_hold.renewsQuickly;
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
