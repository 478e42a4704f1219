#include "lockscope/load/analysis/FindingDetector.h"

namespace lockscope::load::engine {

namespace {

constexpr Duration shortestStarvation = 1s;
/// A queue lets each other waiter go first once. A fair draw makes one wait in 20,000 ten times as long.
constexpr qint64 starvationFactor = 10;
/// A finding on a larger MultiLock or cycle names only its first locks.
constexpr size_t mostLocksInAFinding = 16;

/// Those that it still waits for, or all once it is inside.
std::vector<Slot> locksAtStakeFor(const Track& track)
{
    std::vector<Slot> locks;
    for (const auto& claim : track.claims) {
        if ((!claim.gathered || track.entered) && locks.size() < mostLocksInAFinding)
            locks.push_back(claim.slot);
    }
    return locks;
}

Ending endingOf(LockEvent::Kind outcome)
{
    switch (outcome) {
    case LockEvent::Kind::TimedOut:
        return Ending::TimedOut;
    case LockEvent::Kind::Failed:
        return Ending::Failed;
    case LockEvent::Kind::DiedWaiting:
        return Ending::Crashed;
    default:
        return Ending::Open;
    }
}

} // namespace

FindingDetector::FindingDetector(const RunResult& blank, const KeySpace& keys)
    : m_groups(blank.scenario.groups)
    , m_tracks(blank.scenario.contenders())
    , m_contention(keys.size())
    , m_starvedInGroup(m_groups.size())
    , m_archive(blank, keys)
{
    for (int first = 0; const auto& group : m_groups)
        m_firstTrack.push_back(std::exchange(first, first + group.contenders()));
}

Track& FindingDetector::trackOf(const ContenderId& who)
{
    auto& track = m_tracks[m_firstTrack[who.group] + who.client * m_groups[who.group].threads + who.thread];
    track.who = who;
    return track;
}

void FindingDetector::consume(const LockEvent& event, Duration at)
{
    auto& track = trackOf(event.who);
    switch (event.kind) {
    case LockEvent::Kind::Asked:
        return ask(track, event.slot, at);
    case LockEvent::Kind::Gathered:
        return gather(track, event, at);
    case LockEvent::Kind::RolledBack:
        return rollBack(track, at);
    case LockEvent::Kind::Acquired:
    case LockEvent::Kind::TimedOut:
    case LockEvent::Kind::Unfinished:
    case LockEvent::Kind::Failed:
    case LockEvent::Kind::DiedWaiting:
        return endWait(track, event.kind, at);
    case LockEvent::Kind::Entered:
        track.entered = track.changed = at;
        track.token = event.token;
        return;
    case LockEvent::Kind::Left:
        return endTurn(track, event.ending, at);
    case LockEvent::Kind::LeaseLost:
        track.leaseLost = at;
        [[fallthrough]];
    default:
        return accuse(track, event, at);
    }
}

void FindingDetector::ask(Track& track, Slot slot, Duration at)
{
    if (track.state != Track::State::Waiting) {
        auto claims = std::move(track.claims);
        claims.clear();
        claims.reserve(m_groups[track.who.group].namesTaken());
        track = {.who = track.who,
                 .state = Track::State::Waiting,
                 .shared = m_groups[track.who.group].kind() == LockKind::Read,
                 .claims = std::move(claims),
                 .asked = at,
                 .roundBegan = at,
                 .changed = at};
    }
    auto& contention = m_contention[slot];
    track.claims.push_back({.slot = slot, .grantsBefore = contention.grants});
    track.waitersAtFirst = std::max(track.waitersAtFirst, ++contention.waiters);
}

void FindingDetector::gather(Track& track, const LockEvent& event, Duration at)
{
    leaveCycle(track, at);
    std::ranges::find(track.claims, event.slot, &Track::Claim::slot)->gathered = track.changed = at;
    track.wanted = event.wanted;
    // Until now it waited for another member, so nobody who got these has passed it.
    for (auto& claim : track.claims)
        claim.grantsBefore = m_contention[claim.slot].grants;
}

void FindingDetector::rollBack(Track& track, Duration at)
{
    leaveCycle(track, at);
    endTurn(track, Ending::RolledBack, at);
    for (auto& claim : track.claims)
        claim.gathered.reset();
    track.state = Track::State::Waiting;
    track.ending = Ending::Open;
    track.roundBegan = track.changed;
}

void FindingDetector::endWait(Track& track, LockEvent::Kind outcome, Duration at)
{
    leaveCycle(track, at);
    checkStarvation(track, at);
    if (track.isStarved)
        m_starving.remove(&track);
    const bool isGranted = outcome == LockEvent::Kind::Acquired;
    for (const auto& claim : track.claims) {
        --m_contention[claim.slot].waiters;
        m_contention[claim.slot].grants += isGranted ? 1 : 0;
    }
    track.state = Track::State::Granted;
    if (!isGranted)
        endTurn(track, endingOf(outcome), at);
}

void FindingDetector::endTurn(Track& track, Ending ending, Duration at)
{
    track.state = Track::State::Idle;
    track.ending = ending;
    // A wait that ends with the run is dated back to that end.
    track.changed = std::max(track.changed, at);
    for (const auto& claim : track.claims)
        m_archive.add(track.turnOn(claim, at));
}

void FindingDetector::accuse(const Track& track, const LockEvent& event, Duration at)
{
    Finding finding{.at = at};
    switch (event.kind) {
    case LockEvent::Kind::OverlappedAfterForcedRelease:
        finding.afterForcedRelease = true;
        break;
    case LockEvent::Kind::Overlapped:
        break;
    case LockEvent::Kind::Intruded:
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
        finding.amount = *track.token;
        finding.bound = *event.token;
        break;
    case LockEvent::Kind::LeaseLost:
        finding.kind = Finding::Kind::LostLease;
        break;
    default:
        return;
    }
    finding.contenders << track.who;
    if (event.kind == LockEvent::Kind::ForeignRelease && event.rival != track.who)
        finding.contenders << event.rival;
    auto locks = event.kind == LockEvent::Kind::LeaseLost ? locksAtStakeFor(track) : std::vector{event.slot};
    m_archive.open(std::move(finding), std::move(locks), std::array{&track});
}

void FindingDetector::excuse(const ContenderId& victim, Duration until)
{
    auto& latest = m_excusedUntil[{victim.group, victim.client}];
    latest = std::max(latest, until);
}

void FindingDetector::checkStarvation(Track& track, Duration at)
{
    if (at - track.asked < shortestStarvation)
        return;
    qint64 passedOver = std::numeric_limits<quint32>::max();
    qint64 waiters = track.waitersAtFirst;
    for (const auto& claim : track.claims) {
        const auto& contention = m_contention[claim.slot];
        if (!claim.gathered)
            passedOver = std::min<qint64>(passedOver, contention.grants - claim.grantsBefore);
        waiters = std::max<qint64>(waiters, contention.waiters);
    }

    if (!track.isStarved) {
        if (passedOver < starvationFactor * waiters)
            return;
        const auto excuse = m_excusedUntil.find({track.who.group, track.who.client});
        if (excuse != m_excusedUntil.end() && excuse->second > track.asked)
            return;
        track.isStarved = true;
        ++m_starvedInGroup[track.who.group];
        Finding finding{.kind = Finding::Kind::Starvation, .at = at, .contenders = {track.who}, .bound = waiters};
        if (auto* opened =
                m_archive.open(std::move(finding), locksAtStakeFor(track), std::array<const Track*, 1>{&track}))
            m_starving.insert(&track, opened);
    }
    if (auto* finding = m_starving.value(&track)) {
        finding->lasted = at - track.asked;
        finding->amount = std::max(finding->amount, passedOver);
    }
}

void FindingDetector::review(Duration settled)
{
    std::vector<const Track*> gatherers;
    for (auto& track : m_tracks) {
        if (track.state != Track::State::Waiting)
            continue;
        checkStarvation(track, settled);
        // Only what has not changed since the settled moment is known to have been true all at once.
        if (track.wanted && track.changed <= settled && !m_cycles.contains(&track))
            gatherers.push_back(&track);
    }
    for (auto& cycle : waitCyclesAmong(gatherers))
        openCycle(std::move(cycle));
}

void FindingDetector::openCycle(WaitCycle members)
{
    ++m_cycleCount;
    Finding finding{.kind = Finding::Kind::WaitCycle};
    std::vector<Slot> locks;
    for (const Track* before = members.back(); const Track* member : members) {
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
    for (const Track* member : cycle->members)
        m_cycles.insert(member, cycle);
}

Span FindingDetector::OpenCycle::extendTo(Duration to, const Track& member) const
{
    to = std::max(to, from);
    if (finding != nullptr)
        finding->lasted = to - from;
    return {.kind = Span::Kind::WaitCycle, .who = member.who, .from = from, .to = to, .busy = to - from};
}

void FindingDetector::leaveCycle(Track& track, Duration at)
{
    if (const auto cycle = track.wanted ? m_cycles.value(&track) : nullptr) {
        for (const Track* member : cycle->members) {
            m_archive.addToLane(*member->wanted, cycle->extendTo(at, *member));
            m_cycles.remove(member);
        }
    }
    track.wanted.reset();
}

void FindingDetector::addTo(RunResult& result)
{
    std::vector<std::pair<Slot, Span>> openCycles;
    openCycles.reserve(m_cycles.size());
    for (const auto& [member, cycle] : std::as_const(m_cycles).asKeyValueRange())
        openCycles.emplace_back(*member->wanted, cycle->extendTo(result.elapsed, *member));
    m_archive.addTo(result, m_tracks, openCycles);

    result.waitCycles = m_cycleCount;
    for (size_t group = 0; group < m_groups.size(); ++group)
        result.groups[group].starved = m_starvedInGroup[group];
}

} // namespace lockscope::load::engine
