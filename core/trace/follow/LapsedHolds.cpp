#include "lockscope/trace/follow/LapsedHolds.h"

namespace lockscope::trace {

namespace {

constexpr size_t mostLapsedHolds = 20'000;
constexpr int mostOnOneLock = 64;
constexpr qsizetype mostRivals = 6;

void addRival(LapsedHold& lapsed, const Hold& hold, Duration end, analysis::AttemptEnd ending)
{
    const bool isSameOwner = hold.thread->owner == lapsed.owner;
    const bool mayHaveItsPermit = hold.lock->type == inspect::LockType::Permits && hold.since >= lapsed.attempt.ended;
    if (isSameOwner
        || !(mayHaveItsPermit || hold.excludes(lapsed.attempt.shared ? inspect::Mode::Read : inspect::Mode::Exclusive)))
        return;
    if (++lapsed.rivalCount > mostRivals)
        return;
    lapsed.rivals << hold.attempt(end, ending);
    if (const auto owner = textOf(hold.thread->owner); !lapsed.rivalOwners.contains(owner))
        lapsed.rivalOwners << owner;
}

} // namespace

void LapsedHolds::add(const Hold& hold, Duration at, bool wasRemoved)
{
    std::ignore = take(*hold.lock, hold.thread->owner, at);
    if (hold.lock->lapsedHolds == mostOnOneLock)
        remove(m_byLock.lower_bound(hold.lock)->second);
    if (m_all.size() == mostLapsedHolds)
        remove(m_all.begin());
    m_all.push_back({.lock = hold.lock,
                     .client = hold.thread->client,
                     .behaviour = hold.behaviour,
                     .owner = std::string(hold.thread->owner),
                     .attempt = hold.attempt(at, analysis::AttemptEnd::Released),
                     .isWhole = hold.since.has_value(),
                     .wasRemoved = wasRemoved,
                     .wasPresumed = hold.isPresumed,
                     .connection = hold.connection,
                     .leasedAt = hold.leasedAt,
                     .lease = hold.lease});
    m_byLock.emplace(hold.lock, std::prev(m_all.end()));
    ++hold.lock->lapsedHolds;
}

void LapsedHolds::noteRival(const Hold& hold, Duration end, analysis::AttemptEnd ending)
{
    if (hold.lock->lapsedHolds == 0)
        return;
    for (auto [entry, last] = m_byLock.equal_range(hold.lock); entry != last; ++entry)
        addRival(*entry->second, hold, end, ending);
}

std::optional<LapsedHold> LapsedHolds::take(const LockRecord& lock, Word owner, Duration now)
{
    for (auto [entry, last] = m_byLock.equal_range(&lock); entry != last; ++entry) {
        if (entry->second->owner != owner)
            continue;
        auto lapsed = remove(entry->second);
        for (const auto& hold : lock.holds)
            addRival(lapsed, *hold, now, analysis::AttemptEnd::Open);
        return lapsed;
    }
    return std::nullopt;
}

std::optional<std::string> LapsedHolds::ownerAt(const LockRecord& lock, std::string_view connection,
                                                bool orItsHost) const
{
    std::optional<std::string> owner;
    for (auto [entry, last] = m_byLock.equal_range(&lock); entry != last; ++entry) {
        const auto& lapsed = *entry->second;
        if (lapsed.connection == connection || (orItsHost && lapsed.client->host == hostOf(connection)))
            owner = lapsed.owner;
    }
    return owner;
}

LapsedHold LapsedHolds::remove(Place place)
{
    auto entry = m_byLock.lower_bound(place->lock);
    while (entry->second != place)
        ++entry;
    m_byLock.erase(entry);
    auto lapsed = std::move(*place);
    m_all.erase(place);
    --lapsed.lock->lapsedHolds;
    return lapsed;
}

} // namespace lockscope::trace
