#include "lockscope/inspect/history/Deduplicator.h"

namespace lockscope::inspect {

namespace {

bool mayBeOneEvent(const ObservedEvent& one, const ObservedEvent& other)
{
    if (one.kind == EventKind::ForceReleased) {
        return (other.kind == EventKind::Released || other.kind == EventKind::Gone) && one.server == other.server
            && (one.owner == other.owner || other.isOfGuess) && other.timeMs >= one.timeMs && other.count == 1;
    }
    // Only one of the two may have caught the holder of a release that both heard, and each has tags of its own.
    const bool ownersAgree =
        one.owner == other.owner || other.isOfGuess || one.owner.isEmpty() || other.owner.isEmpty();
    return one.server == other.server && one.kind == other.kind && one.verdict == other.verdict && ownersAgree
        && (one.count > 1) == (other.count > 1);
}

} // namespace

Deduplicator::Deduplicator(qint64 watchingSinceMs)
    : m_watchingSinceMs(watchingSinceMs)
{
}

void Deduplicator::note(const ObservedEvent& stored)
{
    m_lastId = stored.id;
    if (stored.timeMs >= m_watchingSinceMs)
        m_unclaimed.emplace(stored.name, stored);
}

void Deduplicator::forgetBefore(qint64 timeMs)
{
    std::erase_if(m_unclaimed, [timeMs](const auto& entry) { return entry.second.timeMs < timeMs; });
}

bool Deduplicator::claim(const ObservedEvent& ours)
{
    const auto [first, last] = m_unclaimed.equal_range(ours.name);
    auto nearest = last;
    auto shortest = toleranceMs;
    for (auto theirs = first; theirs != last; ++theirs) {
        const auto apart = std::abs(theirs->second.timeMs - ours.timeMs);
        if (apart <= shortest && mayBeOneEvent(theirs->second, ours)) {
            nearest = theirs;
            shortest = apart;
        }
    }
    if (nearest == last)
        return false;
    m_unclaimed.erase(nearest);
    return true;
}

} // namespace lockscope::inspect
