#include "lockscope/analysis/FindingDetector.h"

namespace lockscope::analysis {

namespace {

constexpr Duration shortestStarvation = 1s;
/// A queue lets each other waiter go first once. A fair draw makes one wait in 20,000 ten times as long.
constexpr qint64 starvationFactor = 10;
/// A finding on a larger MultiLock or cycle names only its first locks.
constexpr size_t mostLocksInAFinding = 16;

/// Those that it still waits for, or all once it is inside.
std::vector<LockId> locksInvolvedFor(const ContenderState& contender)
{
    std::vector<LockId> locks;
    for (const auto& claim : contender.claims) {
        if ((!claim.gathered || contender.entered) && locks.size() < mostLocksInAFinding)
            locks.push_back(claim.lockId);
    }
    return locks;
}

AttemptEnd endingOf(LockEvent::Kind outcome)
{
    switch (outcome) {
    case LockEvent::Kind::TimedOut:
    case LockEvent::Kind::Retried:
        return AttemptEnd::TimedOut;
    case LockEvent::Kind::Failed:
        return AttemptEnd::Failed;
    case LockEvent::Kind::DiedWaiting:
        return AttemptEnd::Crashed;
    default:
        return AttemptEnd::Open;
    }
}

/// A MultiLock that is taken in one step waits for all of its members. So inside an outer lock, the one that counts is
/// one that another waiter keeps.
void chooseWanted(std::span<ContenderState* const> nested)
{
    QSet<LockId> kept;
    for (const auto* contender : nested) {
        for (const auto* outer = contender->outer.get(); outer != nullptr; outer = outer->outer.get()) {
            for (const auto& claim : outer->claims)
                kept << claim.lockId;
        }
    }
    for (auto* contender : nested) {
        const auto blocker = std::ranges::find_if(
            contender->claims, [&](const auto& claim) { return !claim.gathered && kept.contains(claim.lockId); });
        if (blocker != contender->claims.end() && !contender->claims.front().gathered)
            contender->wanted = blocker->lockId;
    }
}

} // namespace

FindingDetector::FindingDetector(const Workload& workload)
    : m_groups(workload.groups)
    , m_contention(workload.lockCount)
    , m_faults(workload)
    , m_stalls(workload, m_faults)
    , m_starvedInGroup(m_groups.size())
    , m_unexplained(m_groups.size())
    , m_archive(workload)
{
    int total = 0;
    for (const auto& group : m_groups)
        m_firstContender.push_back(std::exchange(total, total + group.clients * group.threads));
    m_contenders.resize(total);
}

ContenderState& FindingDetector::stateOf(const ContenderId& who)
{
    auto& contender = m_contenders[m_firstContender[who.group] + who.client * m_groups[who.group].threads + who.thread];
    contender.who = who;
    return contender;
}

void FindingDetector::consume(const LockEvent& event, Duration at)
{
    auto& contender = stateOf(event.who);
    // An inner attempt that is over gives way to the one around it.
    while (contender.depth > event.depth && contender.phase == ContenderState::AttemptPhase::Idle) {
        const auto outer = contender.outer;
        contender = *outer;
    }
    switch (event.kind) {
    case LockEvent::Kind::Asked:
        return ask(contender, event, at);
    case LockEvent::Kind::Gathered:
        return gather(contender, event, at);
    case LockEvent::Kind::RolledBack:
        return rollBack(contender, at);
    case LockEvent::Kind::Acquired:
    case LockEvent::Kind::AcquiredOuter:
    case LockEvent::Kind::TimedOut:
    case LockEvent::Kind::Retried:
    case LockEvent::Kind::Unfinished:
    case LockEvent::Kind::Failed:
    case LockEvent::Kind::DiedWaiting:
        return endWait(contender, event.kind, at);
    case LockEvent::Kind::Entered:
        contender.entered = contender.changed = at;
        contender.token = event.token;
        return setWorking(contender, true, at);
    case LockEvent::Kind::Left:
        setWorking(contender, false, at);
        return endAttempt(contender, event.ending, at);
    case LockEvent::Kind::ReleasedLate:
        return m_stalls.addSlowRelease(event.who.group, at - event.span, at);
    case LockEvent::Kind::LeaseLost:
        return loseLease(contender, event, std::max<Duration>(at - event.span, 0s));
    default:
        return openFinding(contender, event, at);
    }
}

void FindingDetector::setWorking(ContenderState& contender, bool isWorking, Duration at)
{
    if (std::exchange(contender.isWorking, isWorking) == isWorking)
        return;
    m_working += isWorking ? 1 : -1;
    if (!isWorking)
        return m_stalls.endWork(contender.who.group, at);
    m_stalls.beginWork(contender.who.group, at);
    // A fault is noted at once, and the entry before it only with its batch.
    const auto pause = m_pausedAt.find({contender.who.group, contender.who.client});
    if (pause != m_pausedAt.end() && pause->second >= at)
        setWorking(contender, false, at);
}

void FindingDetector::loseLease(ContenderState& contender, const LockEvent& event, Duration at)
{
    auto* loser = &contender;
    while (loser->depth > event.depth)
        loser = loser->outer.get();
    loser->leaseLost = std::max(at, loser->entered.value_or(at));
    m_unexplained[event.who.group].leasesLost += m_faults.explainsFailure(event.who, loser->roundBegan) ? 0 : 1;
    openFinding(*loser, event, *loser->leaseLost);
}

void FindingDetector::ask(ContenderState& contender, const LockEvent& event, Duration at)
{
    const LockId lockId = event.lockId;
    if (contender.phase != ContenderState::AttemptPhase::Waiting) {
        setWorking(contender, false, at);
        auto outer = event.depth > 0 ? std::make_shared<ContenderState>(contender) : nullptr;
        auto claims = std::move(contender.claims);
        claims.clear();
        claims.reserve(m_groups[contender.who.group].locksPerAttempt);
        contender = {.who = contender.who,
                     .phase = ContenderState::AttemptPhase::Waiting,
                     .shared = event.isShared,
                     .depth = event.depth,
                     .wanted = outer ? std::optional(lockId) : std::nullopt,
                     .claims = std::move(claims),
                     .asked = at,
                     .roundBegan = at,
                     .changed = at,
                     .outer = std::move(outer)};
        m_stalls.beginWait(contender.who.group, at);
    }
    auto& contention = m_contention[lockId];
    contender.claims.push_back({.lockId = lockId, .grantsBefore = contention.grants});
    contender.waitersAtFirst = std::max(contender.waitersAtFirst, ++contention.waiters);
    if (!m_givenUp.isEmpty())
        resumeWait(contender);
}

void FindingDetector::resumeWait(ContenderState& contender)
{
    const auto found = m_givenUp.constFind(&contender);
    if (found == m_givenUp.cend() || found->first.depth != contender.depth)
        return;
    const auto& [earlier, finding] = *found;
    auto& claim = contender.claims.back();
    if (const auto same = std::ranges::find(earlier.claims, claim.lockId, &ContenderState::Claim::lockId);
        same != earlier.claims.end())
        claim.grantsBefore = same->grantsBefore;
    contender.asked = earlier.asked;
    contender.isStarved = earlier.isStarved;
    if (finding != nullptr)
        m_starving.insert(&contender, finding);
}

void FindingDetector::gather(ContenderState& contender, const LockEvent& event, Duration at)
{
    leaveCycle(contender, at);
    std::ranges::find(contender.claims, event.lockId, &ContenderState::Claim::lockId)->gathered = contender.changed =
        at;
    contender.wanted = event.wanted;
    // Until now it waited for another member, so nobody who got these has passed it.
    for (auto& claim : contender.claims)
        claim.grantsBefore = m_contention[claim.lockId].grants;
}

void FindingDetector::rollBack(ContenderState& contender, Duration at)
{
    leaveCycle(contender, at);
    endAttempt(contender, AttemptEnd::RolledBack, at);
    for (auto& claim : contender.claims)
        claim.gathered.reset();
    contender.phase = ContenderState::AttemptPhase::Waiting;
    contender.ending = AttemptEnd::Open;
    contender.roundBegan = contender.changed;
    if (contender.outer)
        contender.wanted = contender.claims.front().lockId;
}

void FindingDetector::endWait(ContenderState& contender, LockEvent::Kind outcome, Duration at)
{
    leaveCycle(contender, at);
    checkStarvation(contender, at);
    auto* finding = contender.isStarved ? m_starving.take(&contender) : nullptr;
    if (outcome == LockEvent::Kind::Retried)
        m_givenUp.insert(&contender, {contender, finding});
    else if (outcome != LockEvent::Kind::AcquiredOuter && !m_givenUp.isEmpty())
        m_givenUp.remove(&contender);
    m_stalls.endWait(contender.who.group, at);
    const bool isGranted = outcome == LockEvent::Kind::Acquired || outcome == LockEvent::Kind::AcquiredOuter;
    for (const auto& claim : contender.claims) {
        --m_contention[claim.lockId].waiters;
        m_contention[claim.lockId].grants += isGranted ? 1 : 0;
    }
    contender.phase = ContenderState::AttemptPhase::Granted;
    if (!isGranted)
        endAttempt(contender, endingOf(outcome), at);
}

void FindingDetector::endAttempt(ContenderState& contender, AttemptEnd ending, Duration at)
{
    contender.phase = ContenderState::AttemptPhase::Idle;
    contender.ending = ending;
    // A wait that ends with the run is dated back to that end.
    contender.changed = std::max(contender.changed, at);
    for (const auto& claim : contender.claims)
        m_archive.add(contender.attemptOn(claim, at));
}

void FindingDetector::openFinding(const ContenderState& contender, const LockEvent& event, Duration at)
{
    Finding finding{.at = at};
    switch (event.kind) {
    case LockEvent::Kind::OverlappedAfterForcedRelease:
        finding.afterForcedRelease = true;
        break;
    case LockEvent::Kind::Overlapped:
        break;
    case LockEvent::Kind::OverlappedAcrossShards:
        finding.acrossShards = true;
        finding.contenders << event.rival;
        break;
    case LockEvent::Kind::UpdatesLost:
        if (event.count < 0)
            return;
        finding.kind = Finding::Kind::LostUpdate;
        finding.amount = event.count;
        break;
    case LockEvent::Kind::Oversold:
        finding.kind = Finding::Kind::Oversale;
        finding.amount = event.count;
        break;
    case LockEvent::Kind::ForeignRelease:
        finding.kind = Finding::Kind::ForeignRelease;
        break;
    case LockEvent::Kind::TokenOutOfOrder:
        finding.kind = Finding::Kind::TokenOrder;
        finding.amount = *contender.token;
        finding.bound = *event.token;
        break;
    case LockEvent::Kind::LeaseLost:
        finding.kind = Finding::Kind::LostLease;
        break;
    default:
        return;
    }
    finding.contenders << contender.who;
    if (event.kind == LockEvent::Kind::ForeignRelease && event.rival != contender.who)
        finding.contenders << event.rival;
    auto locks = event.kind == LockEvent::Kind::LeaseLost ? locksInvolvedFor(contender) : std::vector{event.lockId};
    m_archive.open(std::move(finding), std::move(locks), std::array{&contender});
}

void FindingDetector::noteFault(const TimelineMark& mark)
{
    m_faults.add(mark);
    if (mark.kind != TimelineMark::Kind::Pause || !mark.who)
        return;
    m_pausedAt[{mark.who->group, mark.who->client}] = mark.at;
    for (int thread = 0; thread < m_groups[mark.who->group].threads; ++thread)
        setWorking(stateOf({mark.who->group, mark.who->client, thread}), false, mark.at);
}

void FindingDetector::checkStarvation(ContenderState& contender, Duration at)
{
    if (at - contender.asked < shortestStarvation)
        return;
    qint64 passedOver = std::numeric_limits<quint32>::max();
    qint64 waiters = contender.waitersAtFirst;
    for (const auto& claim : contender.claims) {
        const auto& contention = m_contention[claim.lockId];
        if (!claim.gathered)
            passedOver = std::min<qint64>(passedOver, contention.grants - claim.grantsBefore);
        waiters = std::max<qint64>(waiters, contention.waiters);
    }

    if (!contender.isStarved) {
        // A client that is paused or has a bad link is not starved by the lock.
        if (passedOver < starvationFactor * waiters || m_faults.hasHeldUp(contender.who, contender.asked))
            return;
        contender.isStarved = true;
        ++m_starvedInGroup[contender.who.group];
        m_unexplained[contender.who.group].starved +=
            m_faults.causeOfWait(contender.who.group, contender.asked) ? 0 : 1;
        Finding finding{.kind = Finding::Kind::Starvation, .at = at, .contenders = {contender.who}, .bound = waiters};
        if (auto* opened = m_archive.open(std::move(finding), locksInvolvedFor(contender),
                                          std::array<const ContenderState*, 1>{&contender}))
            m_starving.insert(&contender, opened);
    }
    if (auto* finding = m_starving.value(&contender)) {
        finding->lasted = at - contender.asked;
        finding->amount = std::max(finding->amount, passedOver);
    }
}

void FindingDetector::review(Duration settled)
{
    std::vector<const ContenderState*> gatherers;
    std::vector<ContenderState*> nested;
    for (auto& contender : m_contenders) {
        if (contender.phase != ContenderState::AttemptPhase::Waiting)
            continue;
        checkStarvation(contender, settled);
        // Only what has not changed since the settled moment is known to have been true all at once.
        if (!contender.wanted || contender.changed > settled || m_cycles.contains(&contender))
            continue;
        gatherers.push_back(&contender);
        if (contender.outer)
            nested.push_back(&contender);
    }
    chooseWanted(nested);
    for (auto& cycle : waitCyclesAmong(gatherers))
        openCycle(std::move(cycle));
}

void FindingDetector::openCycle(WaitCycle members)
{
    ++m_cycleCount;
    Finding finding{.kind = Finding::Kind::WaitCycle};
    std::vector<LockId> locks;
    for (const ContenderState* before = members.back(); const ContenderState* member : members) {
        finding.at = std::max(finding.at, member->changed);
        if (locks.size() < mostLocksInAFinding) {
            finding.contenders << member->who;
            locks.push_back(*before->wanted);
        }
        before = member;
    }
    const auto from = finding.at;
    auto* opened = m_archive.open(std::move(finding), std::move(locks), members);
    const auto cycle = std::make_shared<OpenCycle>(OpenCycle{std::move(members), from, opened});
    for (const ContenderState* member : cycle->members)
        m_cycles.insert(member, cycle);
}

LockSpan FindingDetector::OpenCycle::extendTo(Duration to, const ContenderState& member) const
{
    to = std::max(to, from);
    if (finding != nullptr)
        finding->lasted = to - from;
    return {.kind = LockSpan::Kind::WaitCycle, .who = member.who, .from = from, .to = to, .busy = to - from};
}

void FindingDetector::leaveCycle(ContenderState& contender, Duration at)
{
    if (const auto cycle = contender.wanted ? m_cycles.value(&contender) : nullptr) {
        for (const ContenderState* member : cycle->members) {
            m_archive.addToLane(*member->wanted, cycle->extendTo(at, *member));
            m_cycles.remove(member);
        }
        cycle->forEachGroup([&](int group) { m_stalls.addCycle(group, cycle->from, at); });
    }
    contender.wanted.reset();
}

void FindingDetector::addTo(Measurements& result)
{
    std::vector<std::pair<LockId, LockSpan>> openCycles;
    openCycles.reserve(m_cycles.size());
    for (const auto& [member, cycle] : std::as_const(m_cycles).asKeyValueRange())
        openCycles.emplace_back(*member->wanted, cycle->extendTo(result.elapsed, *member));
    m_archive.addTo(result, m_contenders, openCycles);

    result.waitCycles = m_cycleCount;
    for (int group = 0; group < std::ssize(m_groups); ++group) {
        auto& figures = result.groups[group];
        figures.starved = m_starvedInGroup[group];
        figures.unexplained.starved = m_unexplained[group].starved;
        figures.unexplained.leasesLost = m_unexplained[group].leasesLost;
        figures.stalls = m_stalls.stallsOf(group, result.elapsed);
    }
    for (const auto& [member, cycle] : std::as_const(m_cycles).asKeyValueRange()) {
        if (member == cycle->members.front()) {
            const Stall stall{.from = cycle->from, .to = result.elapsed, .isCycle = true};
            cycle->forEachGroup([&](int group) { keepLongest(result.groups[group].stalls, stall); });
        }
    }
}

} // namespace lockscope::analysis
