#include "lockscope/trace/follow/Recorder.h"

namespace lockscope::trace {

namespace {

using LockEventKind = analysis::LockEvent::Kind;

/// A MultiLock asks for its next member within this of getting one.
constexpr Duration lockSetGap = 20ms;

BehaviourMeter& behaviourOf(const LockRecord& lock, inspect::Mode mode)
{
    using Kind = analysis::Behaviour::Kind;
    auto kind = Kind::Reentrant;
    if (lock.type == inspect::LockType::Permits)
        kind = Kind::Permits;
    else if (lock.type == inspect::LockType::String)
        kind = Kind::String;
    else if (mode != inspect::Mode::Exclusive)
        kind = mode == inspect::Mode::Read ? Kind::Read : Kind::Write;
    else if (lock.type == inspect::LockType::Fair)
        kind = Kind::Fair;
    else if (lock.type == inspect::LockType::Fenced)
        kind = Kind::Fenced;
    auto& behaviour = lock.pattern->behaviours[kind];
    behaviour.counts.kind = kind;
    return behaviour;
}

std::array<UsageMeter*, 2> metersOf(const LockRecord& lock, ClientRecord* client)
{
    return {&lock.pattern->meter, &client->meter};
}

void noteLeaseUsed(const LockRecord& lock, ClientRecord* client, Duration used, std::optional<Duration> lease)
{
    if (lease <= 0s)
        return;
    for (auto* meter : metersOf(lock, client))
        meter->counts.leaseUsed = std::max(meter->counts.leaseUsed.value_or(0), toSeconds(used) / toSeconds(*lease));
}

void countAttempt(analysis::Behaviour& behaviour, Duration from)
{
    behaviour.from = behaviour.attempts++ == 0 ? from : std::min(behaviour.from, from);
}

void countRequest(LockRecord& lock, ThreadRecord& thread, BehaviourMeter& behaviour, std::string_view connection)
{
    auto& pattern = *lock.pattern;
    ++pattern.requests;
    pattern.collisions += static_cast<double>(lock.requests++);
    pattern.busiest = std::max(pattern.busiest, lock.requests);
    if (!pattern.isShared) {
        const auto user = std::hash<Word>()(thread.owner);
        pattern.isShared = lock.requests > 1 && user != lock.firstUser;
        lock.firstUser = user;
    }
    if (std::exchange(thread.countedIn, &behaviour) == &behaviour)
        return;
    behaviour.clients.add(thread.client->id);
    // A token is new for each hold. Its connection is the nearest thing to a thread.
    if (thread.isThread || !connection.empty())
        behaviour.threads.add(thread.isThread ? thread.owner : connection);
}

} // namespace

Recorder::Recorder()
    : m_metrics(
          {.groups = {{.clients = 0, .lockCount = 0}}, .length = analysis::bounds::summedTime, .isObserved = true}, 1)
{
    m_metrics.begin(TimePoint());
}

void Recorder::add(LockEventKind kind, const analysis::ContenderId& who, Duration at, Duration span)
{
    constexpr size_t batch = 256;
    if (m_events.size() == batch)
        flush();
    m_events.push_back({.kind = kind, .who = who, .span = span, .at = TimePoint(at)});
}

void Recorder::flush()
{
    m_metrics.consume(m_events);
    m_events.clear();
}

void Recorder::grant(Hold& hold, std::string_view connection)
{
    auto& thread = *hold.thread;
    auto& lock = *hold.lock;
    auto& behaviour = behaviourOf(lock, hold.mode);
    const auto at = *hold.since;
    for (auto* meter : metersOf(lock, thread.client)) {
        ++meter->counts.acquisitions;
        meter->waits.add(at - hold.asked);
    }
    countRequest(lock, thread, behaviour, connection);
    behaviour.counts.lease = hold.lease;
    hold.behaviour = &behaviour;

    auto& lockSet = thread.lockSet;
    if (lockSet && lockSet->behaviour == &behaviour && hold.asked - lockSet->granted <= lockSetGap
        && thread.holds.size() > 1) {
        auto& before = *thread.holds.end()[-2];
        before.behaviour = nullptr;
        // As numbers count, and as text sorts where the two agree.
        const auto rank = [](Word name) { return std::pair(name.size(), name); };
        ++(rank(before.lock->name) < rank(lock.name) ? behaviour.stepsUp : behaviour.stepsDown);
        ++lockSet->size;
        lockSet->granted = at;
        return;
    }
    closeLockSet(thread);
    lockSet = {.behaviour = &behaviour, .asked = hold.asked, .granted = at};
    if (thread.releasedAt)
        behaviour.thinks.add(std::max<Duration>(hold.asked - *thread.releasedAt, 0s));
}

void Recorder::closeLockSet(ThreadRecord& thread)
{
    const auto lockSet = std::exchange(thread.lockSet, std::nullopt);
    if (!lockSet)
        return;
    add(LockEventKind::Acquired, thread.who, lockSet->granted, lockSet->granted - lockSet->asked);
    countAttempt(lockSet->behaviour->counts, lockSet->asked);
    ++lockSet->behaviour->sizes[lockSet->size];
    lockSet->behaviour->waits.add(lockSet->granted - lockSet->asked);
}

void Recorder::giveUp(const Wait& wait, Duration at)
{
    auto& thread = *wait.thread;
    const auto span = wait.isLoop() ? 0s : std::max<Duration>(at - wait.since, 0s);
    auto& behaviour = behaviourOf(*wait.lock, wait.mode);
    closeLockSet(thread);
    for (int left = wait.isLoop() ? wait.tries : 1; left > 0; --left) {
        add(LockEventKind::TimedOut, thread.who, at, span);
        for (auto* meter : metersOf(*wait.lock, thread.client)) {
            ++meter->counts.timeouts;
            meter->waits.add(span);
        }
        countRequest(*wait.lock, thread, behaviour, {});
        countAttempt(behaviour.counts, wait.since);
        ++behaviour.counts.timeouts;
        behaviour.waits.add(span);
        behaviour.timeouts.add(span);
    }
    thread.releasedAt = wait.isLoop() ? std::nullopt : std::optional(at);
    noteAttempt(*wait.lock,
                {.asked = wait.since, .ended = wait.since + span, .ending = analysis::AttemptEnd::TimedOut});
}

void Recorder::refuse(LockRecord& lock, Duration at)
{
    noteAttempt(lock, {.asked = at, .ended = at, .ending = analysis::AttemptEnd::TimedOut});
}

void Recorder::leaveUnfinished(const Wait& wait, Duration end)
{
    const auto since = wait.isOlder ? 0s : wait.since;
    add(LockEventKind::Unfinished, wait.thread->who, end, end - since);
    for (auto* meter : metersOf(*wait.lock, wait.thread->client))
        meter->waits.add(end - since);
    noteAttempt(*wait.lock, {.asked = since, .ended = end});
}

void Recorder::renew(const Hold& hold, Duration at)
{
    for (auto* meter : metersOf(*hold.lock, hold.thread->client))
        ++meter->counts.renewals;
    if (hold.behaviour != nullptr)
        hold.behaviour->counts.isRenewed = true;
    if (!hold.lease)
        return add(LockEventKind::RenewedFromUnknown, hold.thread->who, at, {});
    noteLeaseUsed(*hold.lock, hold.thread->client, at - hold.leasedAt, hold.lease);
    add(LockEventKind::Renewed, hold.thread->who, at, hold.expiresAt() - at);
    m_events.back().leaseLeftIfPunctual = *hold.lease - *hold.lease / 3;
}

void Recorder::endHold(const Hold& hold, Duration at, analysis::AttemptEnd ending)
{
    auto& thread = *hold.thread;
    const auto attempt = hold.attempt(at, ending);
    const auto span = attempt.ended - *attempt.entered;
    const bool isReleased = ending == analysis::AttemptEnd::Released;
    closeLockSet(thread);
    noteAttempt(*hold.lock, attempt);
    for (auto* meter : metersOf(*hold.lock, thread.client)) {
        analysis::addUp(meter->counts.held, span);
        meter->counts.expired += ending == analysis::AttemptEnd::Forgot ? 1 : 0;
        if (isReleased && hold.since)
            meter->holds.add(span);
    }
    if (!isReleased)
        return;
    thread.releasedAt = at;
    noteLeaseUsed(*hold.lock, thread.client, at - hold.leasedAt, hold.lease);
    if (hold.behaviour != nullptr) {
        hold.behaviour->holds.add(span);
        add(LockEventKind::Left, thread.who, at, span);
    }
}

void Recorder::loseLease(const LapsedHold& lapsed, Duration at)
{
    auto attempt = lapsed.attempt;
    attempt.leaseLost = std::exchange(attempt.ended, std::max(at, attempt.ended));
    const auto span = attempt.ended - *attempt.entered;
    for (auto* meter : metersOf(*lapsed.lock, lapsed.client)) {
        ++meter->counts.leasesLost;
        meter->counts.expired -= lapsed.wasRemoved ? 0 : 1;
        if (lapsed.isWhole)
            meter->holds.add(span);
    }
    noteLeaseUsed(*lapsed.lock, lapsed.client, at - lapsed.leasedAt, lapsed.lease);
    add(LockEventKind::LeaseLost, attempt.who, *attempt.leaseLost, {});
    if (lapsed.behaviour != nullptr) {
        lapsed.behaviour->holds.add(span);
        add(LockEventKind::Left, attempt.who, at, span);
    }
    // How many permits there are is not known.
    if (lapsed.rivalCount > 0 && lapsed.lock->type != inspect::LockType::Permits)
        add(LockEventKind::Overlapped, attempt.who, at, {});
    if (std::ssize(m_lostLeases) < analysis::bounds::lostLeases) {
        m_lostLeases.push_back({textOf(lapsed.lock->name), textOf(lapsed.owner), lapsed.rivalOwners, *attempt.leaseLost,
                                attempt.ended - *attempt.leaseLost, lapsed.wasRemoved});
    }
    if (m_findings.size() == analysis::bounds::findingsOfAKind)
        return;
    analysis::Finding finding{.kind = analysis::Finding::Kind::LostLease,
                              .at = *attempt.leaseLost,
                              .locks = {textOf(lapsed.lock->name)},
                              .amount = lapsed.rivalCount,
                              .lasted = attempt.ended - *attempt.leaseLost,
                              .afterForcedRelease = lapsed.wasRemoved,
                              .attempts = QList{attempt} + lapsed.rivals};
    for (auto& each : finding.attempts) {
        each.lock = finding.locks[0];
        if (!finding.contenders.contains(each.who))
            finding.contenders << each.who;
    }
    m_findings.push_back(std::move(finding));
}

void Recorder::watch(const LockRecord& lock, Duration now)
{
    if (lock.id && !m_lanes.has(*lock.id))
        m_lanes.open(*lock.id, lock.holds.empty() ? now : lock.holds.front()->since.value_or(0s));
}

void Recorder::noteAttempt(const LockRecord& lock, const analysis::LockAttempt& attempt)
{
    if (!lock.id)
        return;
    const analysis::TrackedAttempt tracked{attempt, *lock.id, true};
    m_hotKeys.add(tracked);
    // A few lanes are for the first locks, so that a trace in which nobody waits has some too.
    if (*lock.id < analysis::bounds::lanes / 4)
        m_lanes.open(*lock.id, 0s);
    if (attempt.entered)
        m_lanes.add(tracked);
}

void Recorder::sample(const analysis::Gauges& gauges)
{
    m_metrics.consume(0, gauges);
}

analysis::Measurements Recorder::finish(Duration end, const Registry& registry)
{
    flush();
    auto result = m_metrics.upTo(TimePoint(end));
    const auto nameOf = [&](analysis::LockId id) { return registry.nameOf(id); };
    result.lanes = m_lanes.upTo(end, nameOf);
    result.hotKeys = m_hotKeys.hottest(nameOf);
    result.findings = std::move(m_findings);
    analysis::sortByTime(result.findings);
    return result;
}

} // namespace lockscope::trace
