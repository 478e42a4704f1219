#include "lockscope/load/analysis/Archive.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope::load::engine {

namespace {

constexpr size_t recentHolds = 4096;
constexpr qsizetype mostAbandoned = 4096;
/// Zipf and hot-spot picks put their weight at the start of a pool.
constexpr int expectedHotInAPool = bounds::hotKeys;

} // namespace

Archive::Archive(const RunResult& blank, const KeySpace& keys)
    : m_keys(keys)
    , m_prefixLength(blank.prefix.size())
    , m_hotKeys(blank.scenario.warmup)
    , m_recent(recentHolds)
{
    // Unless all locks fit, half of the lanes are left for those that findings will name.
    int lanesLeft = keys.size() <= bounds::lanes ? bounds::lanes : bounds::lanes / 2;
    for (int place = 0; place < expectedHotInAPool; ++place) {
        for (size_t index = 0; const auto& group : blank.scenario.groups) {
            const Slot slot = keys.firstOf(index++) + place;
            if (place >= group.poolSize())
                continue;
            m_hotKeys.expect(slot);
            if (lanesLeft > 0 && m_lanes.open(slot, 0s))
                --lanesLeft;
        }
    }
}

void Archive::add(const SlotTurn& turn)
{
    m_hotKeys.add(turn);
    offerToCases(turn);
    if (!turn.entered && !turn.gathered)
        return;
    m_lanes.add(turn);
    m_recent.push_back(turn);
    noteWhoAbandoned(turn);
}

void Archive::noteWhoAbandoned(const SlotTurn& turn)
{
    const auto known = m_abandoned.constFind(turn.slot);
    const bool isKnown = known != m_abandoned.cend();
    if (turn.ending == Ending::Crashed || turn.ending == Ending::Forgot) {
        if (isKnown || m_abandoned.size() < mostAbandoned)
            m_abandoned.insert(turn.slot, turn);
    } else if (isKnown && turn.who != known->who && turn.entered > known->ended && !(turn.shared && known->shared)) {
        // A rival got in, so that hold has expired and is not to blame for a later leak.
        m_abandoned.erase(known);
    }
}

void Archive::offerToCases(const SlotTurn& turn)
{
    for (auto [watcher, end] = std::as_const(m_watching).equal_range(turn.slot); watcher != end; ++watcher)
        (*watcher)->offer(turn);
}

void Archive::offerRecentTo(OpenFinding& opened) const
{
    for (const auto& turn : m_recent) {
        if (std::ranges::count(opened.locks(), turn.slot) > 0)
            opened.offer(turn);
    }
}

Finding* Archive::open(Finding finding, std::vector<Slot> locks, std::span<const Track* const> involved)
{
    auto& alike = m_casesOfKind.at(static_cast<size_t>(finding.kind));
    if (alike == bounds::findingsOfAKind)
        return nullptr;
    ++alike;

    auto& opened = m_cases.emplace_back(std::move(finding), std::move(locks));
    for (const auto* track : involved) {
        for (const auto& claim : track->claims)
            opened.pin(track->turnOn(claim, opened.finding.at));
    }
    offerRecentTo(opened);
    for (const Slot slot : opened.locks()) {
        m_watching.insert(slot, &opened);
        if (!m_lanes.open(slot, m_recent.full() ? m_recent.front().ended : 0s))
            continue;
        for (const auto& turn : m_recent) {
            if (turn.slot == slot)
                m_lanes.add(turn);
        }
    }
    return &opened.finding;
}

void Archive::addLeaks(RunResult& result, std::span<const Slot> stillHeld) const
{
    result.locksLeft = std::ssize(stillHeld);
    for (const Slot slot : stillHeld.first(std::min<size_t>(stillHeld.size(), bounds::findingsOfAKind))) {
        OpenFinding leak({.kind = Finding::Kind::LeakedLock, .at = result.elapsed}, {slot});
        if (const auto last = m_abandoned.constFind(slot); last != m_abandoned.cend()) {
            leak.finding.at = last->ended;
            leak.finding.contenders = {last->who};
            leak.pin(*last);
        }
        offerRecentTo(leak);
        result.findings.push_back(leak.report(result.elapsed, result.marks, namer()));
    }
    sortByTime(result.findings);
}

void Archive::addTo(RunResult& result, std::span<const Track> tracks, std::span<const std::pair<Slot, Span>> openCycles)
{
    auto lanes = m_lanes;
    for (const auto& track : tracks) {
        if (track.state == Track::State::Idle)
            continue;
        for (const auto& claim : track.claims) {
            if (!lanes.has(claim.slot) && !m_watching.contains(claim.slot))
                continue;
            const auto turn = track.turnOn(claim, result.elapsed);
            if (turn.entered || turn.gathered)
                lanes.add(turn);
            offerToCases(turn);
        }
    }
    for (const auto& [slot, span] : openCycles)
        lanes.add(slot, span);
    m_watching.removeIf([&](const auto& watcher) { return watcher.value()->isCompleteAt(result.elapsed); });

    const auto nameOf = namer();
    result.lanes = lanes.upTo(result.elapsed, nameOf);
    result.hotKeys = m_hotKeys.hottest(nameOf);
    for (const auto& each : m_cases)
        result.findings.push_back(each.report(result.elapsed, result.marks, nameOf));
    sortByTime(result.findings);
}

std::function<QString(Slot)> Archive::namer() const
{
    return [this](Slot slot) { return escaped(m_keys.nameOf(slot).mid(m_prefixLength)); };
}

} // namespace lockscope::load::engine
