#include "lockscope/inspect/verdicts/HoldStatistics.h"

#include <QVarLengthArray>

namespace lockscope::inspect {

namespace {

constexpr qsizetype stepsKept = 5;

/// A longer time with no waiter is not counted as blocked.
constexpr Duration longestPauseBetweenTries = 10s;
constexpr Duration longestBackOff = 1min;

} // namespace

void Renewals::add(const DeadlineStep& step, bool mayBeSeveral)
{
    ++m_count;
    m_onTime += step.isOnTime ? 1 : 0;
    if (mayBeSeveral && !m_recent.isEmpty())
        return;
    appendKeeping(m_recent, step, stepsKept);
    m_longestStep = std::max(m_longestStep, step.length);
}

std::optional<Duration> Renewals::period() const
{
    QVarLengthArray<Duration, stepsKept> lengths;
    for (const auto& step : m_recent)
        lengths << step.length;
    if (lengths.isEmpty())
        return std::nullopt;
    // The median, since a watchdog's first step can be short, and a step that spans a missed renewal is long.
    std::ranges::sort(lengths);
    return lengths[lengths.size() / 2];
}

Milliseconds Renewals::longestTtl() const
{
    return m_recent.isEmpty() ? 0ms : std::ranges::max(m_recent, {}, &DeadlineStep::ttl).ttl;
}

bool Renewals::showWatchdog() const
{
    return m_hasOtherCause ? m_onTime >= 2 : m_onTime >= 1 || m_count >= 3;
}

bool Renewals::areSteady() const
{
    const auto usual = period().value_or(0ms);
    const auto regular = std::ranges::count_if(m_recent, [&](const DeadlineStep& step) {
        return step.followedNoMove && std::chrono::abs(step.length - usual) < usual / 4;
    });
    return regular >= 2 && regular >= m_recent.size() - 1;
}

// A watchdog renews at a third of its lease. A busy JVM runs many of them, which may all fall due within a moment.
Duration Renewals::longestPause(Duration lease) const
{
    constexpr Duration quickestOfOneWatchdog = 400ms;
    const auto usual = period().value_or(0ms);
    if (m_hasOtherCause || usual < quickestOfOneWatchdog || !areSteady())
        return std::max(usual, lease / 3);
    return std::max(usual, std::min(std::max<Duration>(m_longestStep, 1s), lease / 3));
}

BlockedTime::BlockedTime(const HoldFacts& facts, TimePoint moment)
    : m_since(facts.blockedFor ? moment - *facts.blockedFor : never)
    , m_sinceRound(m_since)
    , m_lastSeenAt(moment)
    , m_timesGivenUp(facts.timesGivenUp)
    , m_goesOn(facts.isBlocking)
{
}

void BlockedTime::note(const LockState& sample, TimePoint roundAt, bool mayBeServed)
{
    const auto waiting = static_cast<int>(sample.waitingCount().value_or(0));
    const auto before = std::exchange(m_waiting, waiting);
    if (!mayBeServed)
        m_timesGivenUp += std::max(before - waiting, 0);

    if (waiting == 0) {
        if (mayBeServed)
            *this = {};
        m_goesOn = m_goesOn && sample.askedAt - m_lastSeenAt < longestBackOff;
        return;
    }
    if (m_since == never) {
        m_since = sample.readAt;
        m_sinceRound = roundAt;
    } else if (const auto pause = sample.askedAt - m_lastSeenAt; before == 0 && pause > longestPauseBetweenTries) {
        m_since += pause;
    }
    m_lastSeenAt = sample.askedAt;
    m_goesOn = true;
}

std::optional<Duration> BlockedTime::length() const
{
    return m_since == never ? std::nullopt : std::optional(std::max(m_lastSeenAt - m_since, Duration::zero()));
}

std::optional<TimePoint> BlockedTime::sinceRound() const
{
    return m_goesOn ? std::optional(m_sinceRound) : std::nullopt;
}

LongTermHolders::LongTermHolders(QList<Holder> holders)
    : m_holders(std::move(holders))
{
    const auto leaseOf = [](const Holder& one) { return one.lease > 0ms ? *one.lease : Milliseconds::max(); };
    if (!isEmpty())
        m_judged = std::ranges::min_element(std::as_const(m_holders), {}, leaseOf)->field;
}

LongTermHolders LongTermHolders::after(const LockState& next, Duration passed, bool followsUnlock) const
{
    QList<Holder> holders;
    std::ranges::set_intersection(next.holders, m_holders, std::back_inserter(holders), {}, &Holder::field,
                                  &Holder::field);
    // One whose lease has lapsed keeps nobody out once the others have left.
    const bool hasNewcomers = holders.size() < next.holders.size();
    holders.removeIf([&](const Holder& one) {
        return (hasNewcomers && one.hasLapsed()) || (followsUnlock && isRefreshedEarly(one, passed));
    });

    LongTermHolders left(holders.size() == next.holders.size() ? next.holders : holders);
    if (const auto* same = left.find(m_judged); same != nullptr && !isRefreshedEarly(*same, passed))
        left.m_judged = m_judged;
    return left;
}

std::optional<Duration> LongTermHolders::stepOf(const Holder& later, Duration passed) const
{
    // Leases are read a round trip after the sample, whose time varies.
    constexpr Duration uncertainty = 80ms;
    const auto* earlier = find(later.field);
    if (earlier == nullptr || !earlier->lease || later.lease <= 0ms)
        return std::nullopt;
    const auto step = passed + toDuration(*later.lease - *earlier->lease);
    return step > uncertainty ? std::optional(step) : std::nullopt;
}

bool LongTermHolders::isRefreshedEarly(const Holder& later, Duration passed) const
{
    return stepOf(later, passed).value_or(Duration::max()) < toDuration(later.lease.value_or(0ms)) / 4;
}

const Holder* LongTermHolders::find(const QByteArray& field) const
{
    const auto found = std::ranges::lower_bound(m_holders, field, {}, &Holder::field);
    return found != m_holders.end() && found->field == field ? &*found : nullptr;
}

void LostLeases::noteLoss(const QByteArray& owner, Milliseconds lease, TimePoint moment)
{
    constexpr qsizetype lossesKept = 8;
    m_lease = isEmpty() ? lease : std::max(m_lease, lease);
    appendKeeping(m_owners, owner, lossesKept);
    m_lastLossAt = moment;
}

void LostLeases::noteUnlock(const QByteArray& owner)
{
    m_owners.removeOne(owner);
}

void LostLeases::forgetOld(TimePoint moment)
{
    // The owner works on for a while before it takes the lock again, and then needs a whole lease to lose it.
    if (moment - m_lastLossAt > 20s + 2 * toDuration(m_lease))
        m_owners.clear();
}

QByteArray LostLeases::repeatLoser() const
{
    const auto found = std::ranges::find_if(m_owners.crbegin(), m_owners.crend(),
                                            [this](const auto& owner) { return countOf(owner) > 1; });
    return found != m_owners.crend() ? *found : QByteArray();
}

} // namespace lockscope::inspect
