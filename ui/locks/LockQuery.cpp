#include "ui/locks/LockQuery.h"

#include "lockscope/inspect/Search.h"

#include <QtNumeric>

namespace lockscope::ui {

namespace {

using inspect::TrackedLock;

bool passes(const TrackedLock& lock, LockFilter filter)
{
    switch (filter) {
    case LockFilter::All:
        return true;
    case LockFilter::HasWaiters:
        return lock.state().hasWaiters();
    case LockFilter::Abandoned:
        return lock.verdict == inspect::Verdict::Abandoned;
    case LockFilter::NoExpiry:
        return lock.verdict == inspect::Verdict::NoExpiry;
    }
    Q_UNREACHABLE();
}

/// Locks sort by number, then by text.
struct SortKey {
    double number = 0;
    std::string_view text;

    auto operator<=>(const SortKey&) const = default;
};

std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

SortKey sortKeyOf(const TrackedLock& lock, LockColumn column)
{
    const auto& state = lock.state();
    switch (column) {
    case LockColumn::State:
        return {static_cast<double>(lock.verdict)};
    case LockColumn::Name:
        return {.text = viewOf(state.name)};
    case LockColumn::Kind:
        return {static_cast<double>(state.kind)};
    case LockColumn::Holder:
        return {.text = state.isHeld() ? viewOf(state.holders.first().owner) : std::string_view()};
    case LockColumn::Count:
        return {static_cast<double>(holdCountOf(state))};
    case LockColumn::HeldFor:
        // In whole seconds, as shown, or rows would trade places each time that one is read before the other.
        return {std::floor(toSeconds(lock.history.heldFor().value_or(-1s)))};
    case LockColumn::Waiting:
        return {static_cast<double>(waitingCountOf(state).value_or(-1))};
    case LockColumn::Ttl:
        if (!state.ttl)
            return {state.isHeld() ? qInf() : -qInf()};
        // By deadline, which stands still while the TTL counts down.
        return {state.expiresAtMs ? static_cast<double>(*state.expiresAtMs)
                                  : toMilliseconds(state.readAt.time_since_epoch() + inspect::toDuration(*state.ttl))};
    }
    Q_UNREACHABLE();
}

} // namespace

LockRows selectRows(const inspect::Snapshot& snapshot, const LockQuery& query)
{
    // A lock's place in the snapshot, which is in the order of the names, breaks ties.
    using Keyed = std::pair<SortKey, const inspect::LockPointer*>;
    LockRows rows;
    std::vector<Keyed> keyed;
    keyed.reserve(snapshot.locks.size());
    for (const auto& lock : snapshot.locks) {
        if (!query.search.isEmpty() && !inspect::matchesSearch(lock->state(), query.search))
            continue;
        for (size_t filter = 0; filter < lockFilterCount; ++filter)
            rows.counts.at(filter) += passes(*lock, static_cast<LockFilter>(filter)) ? 1 : 0;
        if (passes(*lock, query.filter))
            keyed.emplace_back(sortKeyOf(*lock, query.sortBy), &lock);
    }

    std::ranges::sort(keyed, [ascending = query.order == Qt::AscendingOrder](const Keyed& a, const Keyed& b) {
        const auto order = ascending ? a.first <=> b.first : b.first <=> a.first;
        return std::is_neq(order) ? std::is_lt(order) : a.second < b.second;
    });
    rows.locks.reserve(keyed.size());
    for (const auto& [key, lock] : keyed)
        rows.locks.push_back(lock->get());
    return rows;
}

qint64 holdCountOf(const inspect::LockState& lock)
{
    qint64 sum = 0;
    for (const auto& holder : lock.holders) {
        if (qAddOverflow(sum, holder.count, &sum))
            return std::numeric_limits<qint64>::max();
    }
    return sum;
}

std::optional<qint64> waitingCountOf(const inspect::LockState& lock)
{
    if (!lock.queue.isEmpty())
        return lock.queue.size();
    return lock.waitingClients;
}

} // namespace lockscope::ui
