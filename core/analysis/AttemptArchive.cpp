#include "lockscope/analysis/AttemptArchive.h"

namespace lockscope::analysis {

namespace {

constexpr size_t recentHolds = 4096;
constexpr qsizetype mostAbandoned = 4096;
/// Zipf and hot-spot picks put their weight at the start of a pool.
constexpr int expectedHotInAPool = bounds::hotKeys;

constexpr size_t mostOthers = 6;
constexpr size_t mostPinned = bounds::attemptsInAFinding - mostOthers;
constexpr qsizetype mostMarksInAFinding = 10;

bool isSameAttempt(const TrackedAttempt& left, const TrackedAttempt& right)
{
    return left.who == right.who && left.lockId == right.lockId && left.asked == right.asked;
}

/// Zero for one that was inside at that moment.
Duration distanceOf(const LockAttempt& holder, Duration moment)
{
    return std::max<Duration>({*holder.entered - moment, moment - holder.ended, 0s});
}

LockAttempt cutOffAt(Duration end, LockAttempt attempt)
{
    for (auto* moment : {&attempt.gathered, &attempt.entered, &attempt.leaseLost}) {
        if (*moment)
            *moment = std::min(**moment, end);
    }
    attempt.asked = std::min(attempt.asked, end);
    attempt.ended = std::min(attempt.ended, end);
    return attempt;
}

/// The latest, since those are the likeliest cause. The attempts are sorted by their start.
QList<TimelineMark> faultsDuring(const QList<LockAttempt>& attempts, std::span<const TimelineMark> marks)
{
    if (attempts.isEmpty())
        return {};
    const auto from = attempts.first().asked;
    // A fault can be noted a moment after the attempt that it ended.
    const auto to = std::ranges::max_element(attempts, {}, &LockAttempt::ended)->ended + 10ms;
    QList<TimelineMark> faults;
    for (const auto& mark : marks) {
        const auto isHit = [&](const LockAttempt& attempt) {
            return !mark.who || mark.who->sharesClientWith(attempt.who);
        };
        const bool isWithin = mark.at <= to && mark.until.value_or(mark.at) >= from;
        if (mark.kind != TimelineMark::Kind::LeaseLost && isWithin && std::ranges::any_of(attempts, isHit))
            faults << mark;
    }
    return faults.last(std::min(faults.size(), mostMarksInAFinding));
}

} // namespace

OpenFinding::OpenFinding(Finding what, std::vector<LockId> locks)
    : finding(std::move(what))
    , m_locks(std::move(locks))
{
}

void OpenFinding::pin(const TrackedAttempt& attempt)
{
    if (std::ranges::count(m_locks, attempt.lockId) > 0 && m_pinned.size() < mostPinned)
        m_pinned.push_back(attempt);
}

bool OpenFinding::update(const TrackedAttempt& attempt)
{
    for (auto* attempts : {&m_pinned, &m_others}) {
        const auto known =
            std::ranges::find_if(*attempts, [&](const auto& other) { return isSameAttempt(attempt, other); });
        if (known == attempts->end())
            continue;
        if (!known->isOver)
            *known = attempt;
        return true;
    }
    return false;
}

void OpenFinding::offer(const TrackedAttempt& attempt)
{
    if (update(attempt) || !attempt.entered || finding.kind == Finding::Kind::WaitCycle)
        return;
    m_others.push_back(attempt);
    if (m_others.size() > mostOthers) {
        // Among a crowd of readers, the writer is the one to keep.
        m_others.erase(std::ranges::max_element(m_others, {}, [&](const TrackedAttempt& other) {
            return std::tuple(distanceOf(other, finding.at), other.shared, *other.entered);
        }));
    }
}

bool OpenFinding::isCompleteAt(Duration settled) const
{
    return settled > finding.at + 5s && std::ranges::all_of(m_pinned, &TrackedAttempt::isOver)
        && std::ranges::all_of(m_others, &TrackedAttempt::isOver);
}

QList<ContenderId> OpenFinding::rivals() const
{
    QList<ContenderId> inside;
    const auto& entrant = m_pinned.front();
    for (const auto& other : m_others) {
        if (!(entrant.shared && other.shared) && other.entered <= finding.at && other.ended >= entrant.entered)
            inside << other.who;
    }
    return inside;
}

Finding OpenFinding::report(Duration end, std::span<const TimelineMark> marks,
                            const std::function<QString(LockId)>& nameOf) const
{
    auto whole = finding;
    whole.at = std::min(whole.at, end);
    if (whole.kind == Finding::Kind::Overlap && !whole.acrossShards && !m_pinned.empty())
        whole.contenders << rivals();
    for (const LockId lockId : m_locks)
        whole.locks << nameOf(lockId);
    for (const auto* attempts : {&m_pinned, &m_others}) {
        for (const auto& attempt : *attempts)
            whole.attempts.emplace_back(cutOffAt(end, static_cast<const LockAttempt&>(attempt))).lock =
                nameOf(attempt.lockId);
    }
    std::ranges::sort(whole.attempts, {},
                      [](const LockAttempt& attempt) { return std::tie(attempt.asked, attempt.who, attempt.lock); });
    whole.marks = faultsDuring(whole.attempts, marks);
    return whole;
}

AttemptArchive::AttemptArchive(const Workload& workload)
    : m_lockName(workload.lockName)
    , m_hotKeys(workload.warmup)
    , m_recent(recentHolds)
{
    // Unless all locks fit, half of the lanes are left for those that findings will name.
    int lanesLeft = workload.lockCount <= bounds::lanes ? bounds::lanes : bounds::lanes / 2;
    for (int place = 0; place < expectedHotInAPool; ++place) {
        for (const auto& group : workload.groups) {
            const LockId lockId = group.firstLock + place;
            if (place >= group.lockCount)
                continue;
            m_hotKeys.expect(lockId);
            if (lanesLeft > 0 && m_lanes.open(lockId, 0s))
                --lanesLeft;
        }
    }
}

void AttemptArchive::add(const TrackedAttempt& attempt)
{
    m_hotKeys.add(attempt);
    offerToFindings(attempt);
    if (!attempt.entered && !attempt.gathered)
        return;
    m_lanes.add(attempt);
    m_recent.push_back(attempt);
    noteWhoAbandoned(attempt);
}

void AttemptArchive::noteWhoAbandoned(const TrackedAttempt& attempt)
{
    const auto known = m_abandoned.constFind(attempt.lockId);
    const bool isKnown = known != m_abandoned.cend();
    if (attempt.ending == AttemptEnd::Crashed || attempt.ending == AttemptEnd::Forgot) {
        if (isKnown || m_abandoned.size() < mostAbandoned)
            m_abandoned.insert(attempt.lockId, attempt);
    } else if (isKnown && attempt.who != known->who && attempt.entered > known->ended
               && !(attempt.shared && known->shared)) {
        // A rival got in, so that hold has expired and is not to blame for a later leak.
        m_abandoned.erase(known);
    }
}

void AttemptArchive::offerToFindings(const TrackedAttempt& attempt)
{
    for (auto [watcher, end] = std::as_const(m_watching).equal_range(attempt.lockId); watcher != end; ++watcher)
        (*watcher)->offer(attempt);
}

void AttemptArchive::offerRecentTo(OpenFinding& opened) const
{
    for (const auto& attempt : m_recent) {
        if (std::ranges::count(opened.locks(), attempt.lockId) > 0)
            opened.offer(attempt);
    }
}

Finding* AttemptArchive::open(Finding finding, std::vector<LockId> locks,
                              std::span<const ContenderState* const> involved)
{
    auto& alike = m_countOfKind.at(static_cast<size_t>(finding.kind));
    if (alike == bounds::findingsOfAKind)
        return nullptr;
    ++alike;

    auto& opened = m_findings.emplace_back(std::move(finding), std::move(locks));
    for (const auto* contender : involved) {
        for (const auto* state = contender; state != nullptr; state = state->outer.get()) {
            for (const auto& claim : state->claims)
                opened.pin(state->attemptOn(claim, opened.finding.at));
        }
    }
    offerRecentTo(opened);
    for (const LockId lockId : opened.locks()) {
        m_watching.insert(lockId, &opened);
        if (!m_lanes.open(lockId, m_recent.full() ? m_recent.front().ended : 0s))
            continue;
        for (const auto& attempt : m_recent) {
            if (attempt.lockId == lockId)
                m_lanes.add(attempt);
        }
    }
    return &opened.finding;
}

void AttemptArchive::addLeaks(Measurements& result, std::span<const LockId> stillHeld) const
{
    result.locksLeft = std::ssize(stillHeld);
    for (const LockId lockId : stillHeld.first(std::min<size_t>(stillHeld.size(), bounds::findingsOfAKind))) {
        OpenFinding leak({.kind = Finding::Kind::LeakedLock, .at = result.elapsed}, {lockId});
        if (const auto last = m_abandoned.constFind(lockId); last != m_abandoned.cend()) {
            leak.finding.at = last->ended;
            leak.finding.contenders = {last->who};
            leak.pin(*last);
        }
        offerRecentTo(leak);
        result.findings.push_back(leak.report(result.elapsed, result.marks, m_lockName));
    }
    sortByTime(result.findings);
}

void AttemptArchive::addUnfinished(const ContenderState& contender, Duration reached, LaneBuilder& lanes)
{
    if (contender.phase == ContenderState::AttemptPhase::Idle)
        return;
    for (const auto& claim : contender.claims) {
        if (!lanes.has(claim.lockId) && !m_watching.contains(claim.lockId))
            continue;
        const auto attempt = contender.attemptOn(claim, reached);
        if (attempt.entered || attempt.gathered)
            lanes.add(attempt);
        offerToFindings(attempt);
    }
}

void AttemptArchive::addTo(Measurements& result, std::span<const ContenderState> contenders,
                           std::span<const std::pair<LockId, LockSpan>> openCycles)
{
    auto lanes = m_lanes;
    for (const auto& contender : contenders) {
        for (const auto* state = &contender; state != nullptr; state = state->outer.get())
            addUnfinished(*state, result.elapsed, lanes);
    }
    for (const auto& [lockId, span] : openCycles)
        lanes.add(lockId, span);
    m_watching.removeIf([&](const auto& watcher) { return watcher.value()->isCompleteAt(result.elapsed); });

    result.lanes = lanes.upTo(result.elapsed, m_lockName);
    result.hotKeys = m_hotKeys.hottest(m_lockName);
    for (const auto& each : m_findings)
        result.findings.push_back(each.report(result.elapsed, result.marks, m_lockName));
    sortByTime(result.findings);
}

} // namespace lockscope::analysis
