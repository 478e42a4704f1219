#pragma once

#include "lockscope/inspect/snapshot/Grouping.h"
#include "lockscope/inspect/text/Text.h"

#include <QSet>

namespace lockscope::ui {

/// In the order of tableColumns().
enum class LockColumn { State, Name, Kind, Holder, Count, HeldFor, BlockedFor, Waiting, Ttl };

struct LockQuery {
    inspect::Search search;
    std::optional<inspect::LockHealth> health;
    inspect::ClientNames clientNames;
    /// The worst first.
    LockColumn sortBy = LockColumn::State;
    Qt::SortOrder order = Qt::AscendingOrder;
    std::optional<inspect::GroupBy> groupBy;
    bool expandsGroups = false;
    /// The keys of the groups that do the opposite.
    QSet<QByteArray> exceptions;

    [[nodiscard]] bool expands(const inspect::LockGroup& group) const
    {
        return expandsGroups != exceptions.contains(group.key);
    }
};

/// What a row is about, in terms that outlast a snapshot: a lock, a group, or a lock within a group.
struct RowId {
    std::optional<QByteArray> name;
    std::optional<QByteArray> group;

    bool operator==(const RowId&) const = default;
};

/// With no lock, it is the heading of its group.
struct LockRow {
    const inspect::TrackedLock* lock = nullptr;
    const inspect::LockGroup* group = nullptr;

    [[nodiscard]] RowId id() const;
};

/// A snapshot as one query shows it.
struct LockListing {
    inspect::SnapshotPointer snapshot = std::make_shared<inspect::Snapshot>();
    LockQuery query;
    /// Those that sort alike are in the order of their names.
    std::vector<inspect::LockPointer> locks;
    /// Each goes where the first of its locks would.
    std::vector<inspect::LockGroup> groups;
    /// They point into those two.
    std::vector<LockRow> rows;
    /// If the search found nothing. The rows are then the locks that have waiters.
    std::optional<inspect::NoMatch> noMatch;

    [[nodiscard]] const inspect::LockGroup* findGroup(const QByteArray& key) const;
    /// -1 if it is not shown. A lock that has left the group given is found wherever it is.
    [[nodiscard]] int rowOf(const RowId& id) const;
};

using ListingPointer = std::shared_ptr<const LockListing>;

/// Filters, sorts and groups. Any thread may call it.
[[nodiscard]] ListingPointer listLocks(inspect::SnapshotPointer snapshot, LockQuery query);

/// A client goes by its nickname alone, since a column has no room for its id too.
[[nodiscard]] QString titleOf(const inspect::LockGroup& group);

} // namespace lockscope::ui
