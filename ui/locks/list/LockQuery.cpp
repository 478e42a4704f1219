#include "ui/locks/list/LockQuery.h"

#include "ui/locks/list/LockColumns.h"
#include "ui/widgets/RowsModel.h"

namespace lockscope::ui {

namespace {

using inspect::LockPointer;

/// Sorts things by a lock of each. Their present order breaks ties.
template <typename Thing, typename LockOf>
void sortAs(const LockQuery& query, std::vector<Thing>& things, LockOf lockOf)
{
    using Keyed = std::pair<SortKey, Thing*>;
    const auto sortKeyOf = tableColumns().at(static_cast<int>(query.sortBy)).sortKey;
    std::vector<Keyed> keyed;
    keyed.reserve(things.size());
    for (auto& thing : things)
        keyed.emplace_back(sortKeyOf(*lockOf(thing)), &thing);

    // The smallest rank is the longest blocked.
    const bool ascending = (query.order == Qt::AscendingOrder) != (query.sortBy == LockColumn::BlockedFor);
    std::ranges::sort(keyed, [ascending](const Keyed& a, const Keyed& b) {
        const auto order = ascending ? a.first <=> b.first : b.first <=> a.first;
        return std::is_neq(order) ? std::is_lt(order) : a.second < b.second;
    });

    std::vector<Thing> sorted;
    sorted.reserve(things.size());
    for (const auto& [key, thing] : keyed)
        sorted.push_back(std::move(*thing));
    things = std::move(sorted);
}

void selectLocks(LockListing& listing)
{
    const auto& query = listing.query;
    const auto& snapshot = *listing.snapshot;
    bool hasMatch = query.search.isEmpty();
    for (const auto* locks : {&snapshot.locks, &snapshot.stranded}) {
        for (const auto& lock : *locks) {
            if (!query.search.matches(lock->state()))
                continue;
            hasMatch = true;
            if (!isUnused(*lock) && (!query.health || query.health == healthOf(*lock, snapshot.status)))
                listing.locks.push_back(lock);
        }
    }
    if (!hasMatch && (!snapshot.past || snapshot.status.refreshedAt)) {
        listing.noMatch = inspect::explainNoMatch(query.search, *listing.snapshot);
        listing.locks = listing.noMatch->withWaiters;
    }
}

void layOutRows(LockListing& listing)
{
    const auto addLocks = [&listing](const std::vector<LockPointer>& locks, const inspect::LockGroup* group) {
        for (const auto& lock : locks)
            listing.rows.push_back({lock.get(), group});
    };
    if (!listing.query.groupBy)
        addLocks(listing.locks, nullptr);
    for (const auto& group : listing.groups) {
        listing.rows.push_back({.group = &group});
        if (listing.query.expands(group))
            addLocks(group.locks, &group);
    }
}

} // namespace

RowId LockRow::id() const
{
    return {lock ? std::optional(lock->state().name) : std::nullopt, group ? std::optional(group->key) : std::nullopt};
}

const inspect::LockGroup* LockListing::findGroup(const QByteArray& key) const
{
    const auto found = std::ranges::find(groups, key, &inspect::LockGroup::key);
    return found == groups.end() ? nullptr : &*found;
}

QString titleOf(const inspect::LockGroup& group)
{
    return group.nickname.isEmpty() ? labelOf(group) : group.nickname;
}

/// It compares pointers, since following each of 100,000 to its name would take milliseconds.
int LockListing::rowOf(const RowId& id) const
{
    const auto* group = id.group ? findGroup(*id.group) : nullptr;
    if (!id.name)
        return group ? placeAmong(rows, [group](const LockRow& row) { return row.group == group; }) : -1;

    const auto* lock = snapshot->findListed(*id.name).get();
    if (!lock)
        return -1;
    const int inGroup = placeAmong(rows, [&](const LockRow& row) { return row.lock == lock && row.group == group; });
    return inGroup >= 0 ? inGroup : placeAmong(rows, [lock](const LockRow& row) { return row.lock == lock; });
}

ListingPointer listLocks(inspect::SnapshotPointer snapshot, LockQuery query)
{
    auto listing = std::make_shared<LockListing>(LockListing{std::move(snapshot), std::move(query)});
    selectLocks(*listing);
    sortAs(listing->query, listing->locks, std::identity());
    if (const auto groupBy = listing->query.groupBy) {
        listing->groups = inspect::grouped(listing->locks, *groupBy, listing->query.clientNames);
        sortAs(listing->query, listing->groups, [](const inspect::LockGroup& group) { return group.locks.front(); });
    }
    layOutRows(*listing);
    return listing;
}

} // namespace lockscope::ui
