#include "lockscope/load/analysis/OpenFinding.h"

#include "lockscope/load/analysis/RunResult.h"

namespace lockscope::load::engine {

namespace {

constexpr size_t mostOthers = 6;
constexpr size_t mostPinned = bounds::turnsInAFinding - mostOthers;
constexpr qsizetype mostMarksInAFinding = 10;

bool isSameTurn(const SlotTurn& left, const SlotTurn& right)
{
    return left.who == right.who && left.slot == right.slot && left.asked == right.asked;
}

/// Zero for one that was inside at that moment.
Duration distanceOf(const Turn& holder, Duration moment)
{
    return std::max<Duration>({*holder.entered - moment, moment - holder.ended, 0s});
}

Turn cutOffAt(Duration end, Turn turn)
{
    for (auto* moment : {&turn.gathered, &turn.entered, &turn.leaseLost}) {
        if (*moment)
            *moment = std::min(**moment, end);
    }
    turn.asked = std::min(turn.asked, end);
    turn.ended = std::min(turn.ended, end);
    return turn;
}

/// The latest, since those are the likeliest cause. The turns are sorted by their start.
QList<TimelineMark> faultsDuring(const QList<Turn>& turns, std::span<const TimelineMark> marks)
{
    if (turns.isEmpty())
        return {};
    const auto from = turns.first().asked;
    // A fault can be noted a moment after the turn that it ended.
    const auto to = std::ranges::max_element(turns, {}, &Turn::ended)->ended + 10ms;
    QList<TimelineMark> faults;
    for (const auto& mark : marks) {
        const auto isHit = [&](const Turn& turn) { return !mark.who || mark.who->sharesClientWith(turn.who); };
        const bool isWithin = mark.at <= to && mark.until.value_or(mark.at) >= from;
        if (mark.kind != TimelineMark::Kind::LeaseLost && isWithin && std::ranges::any_of(turns, isHit))
            faults << mark;
    }
    return faults.last(std::min(faults.size(), mostMarksInAFinding));
}

} // namespace

OpenFinding::OpenFinding(Finding what, std::vector<Slot> locks)
    : finding(std::move(what))
    , m_locks(std::move(locks))
{
}

void OpenFinding::pin(const SlotTurn& turn)
{
    if (std::ranges::count(m_locks, turn.slot) > 0 && m_pinned.size() < mostPinned)
        m_pinned.push_back(turn);
}

bool OpenFinding::update(const SlotTurn& turn)
{
    for (auto* turns : {&m_pinned, &m_others}) {
        const auto known = std::ranges::find_if(*turns, [&](const auto& other) { return isSameTurn(turn, other); });
        if (known == turns->end())
            continue;
        if (!known->isOver)
            *known = turn;
        return true;
    }
    return false;
}

void OpenFinding::offer(const SlotTurn& turn)
{
    if (update(turn) || !turn.entered || finding.kind == Finding::Kind::WaitCycle)
        return;
    m_others.push_back(turn);
    if (m_others.size() > mostOthers) {
        // Among a crowd of readers, the writer is the one to keep.
        m_others.erase(std::ranges::max_element(m_others, {}, [&](const SlotTurn& other) {
            return std::tuple(distanceOf(other, finding.at), other.shared, *other.entered);
        }));
    }
}

bool OpenFinding::isCompleteAt(Duration settled) const
{
    return settled > finding.at + 5s && std::ranges::all_of(m_pinned, &SlotTurn::isOver)
        && std::ranges::all_of(m_others, &SlotTurn::isOver);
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
                            const std::function<QString(Slot)>& nameOf) const
{
    auto whole = finding;
    whole.at = std::min(whole.at, end);
    if (whole.kind == Finding::Kind::Overlap && !whole.acrossShards && !m_pinned.empty())
        whole.contenders << rivals();
    for (const Slot slot : m_locks)
        whole.locks << nameOf(slot);
    for (const auto* turns : {&m_pinned, &m_others}) {
        for (const auto& turn : *turns)
            whole.turns.emplace_back(cutOffAt(end, static_cast<const Turn&>(turn))).lock = nameOf(turn.slot);
    }
    std::ranges::sort(whole.turns, {}, [](const Turn& turn) { return std::tie(turn.asked, turn.who, turn.lock); });
    whole.marks = faultsDuring(whole.turns, marks);
    return whole;
}

} // namespace lockscope::load::engine
