#pragma once

#include "ui/locks/list/LockColumns.h"
#include "ui/widgets/RowsModel.h"

#include <QFutureWatcher>
#include <QTimer>

namespace lockscope::ui {

/// The locks of the latest snapshot, filtered, sorted and grouped. A group is a row with its locks in the rows below:
/// a tree view would lay out all of its rows anew at each change.
///
/// The work is done in the thread pool, so the rows follow a moment after each call.
class LockModel : public RowsModel<LockRow> {
    Q_OBJECT

public:
    /// A table that is narrower than this many characters has the kind and the hold count as notes, not columns.
    static constexpr int roomForAllColumns = 150;

    explicit LockModel(QObject* parent = nullptr);

    void setSnapshot(inspect::SnapshotPointer snapshot);
    void setFilter(const inspect::Search& search, std::optional<inspect::LockHealth> health);
    void setClientNames(const inspect::ClientNames& clientNames);
    /// The groups start collapsed.
    void setGrouping(std::optional<inspect::GroupBy> groupBy);
    void setExpanded(const inspect::LockGroup& group, bool isExpanded);
    void setAllExpanded(bool areExpanded);
    void sort(int column, Qt::SortOrder order) override;
    void setStale(bool isStale);
    void setNarrow(bool isNarrow) { m_isNarrow = isNarrow; }
    /// At once, so that no row of one server is ever shown under the name of another.
    void clear();

    /// Whether the rows have yet to follow the last call.
    [[nodiscard]] bool isArranging() const { return m_isArranging || m_hasNewSnapshot; }
    /// The one that the rows are from.
    [[nodiscard]] const ListingPointer& listing() const { return m_listing; }
    [[nodiscard]] bool isNarrow() const { return m_isNarrow; }
    [[nodiscard]] bool isStale() const { return m_isStale; }
    /// Also when the server answers, but this lock's node does not, or its last sample is too old.
    [[nodiscard]] bool isStale(const inspect::TrackedLock& lock) const;
    /// What is left now, or was left at the last sample if that is stale.
    [[nodiscard]] std::optional<Duration> ttlOf(const inspect::TrackedLock& lock) const;

Q_SIGNALS:
    void arranged();

protected:
    [[nodiscard]] Cell cellAt(int row, int column) const override;

private:
    void arrange();
    void finishArranging();
    void show(ListingPointer listing);

    QList<LockTableColumn> m_columns = tableColumns();
    LockQuery m_query;
    ListingPointer m_listing = std::make_shared<LockListing>();
    inspect::SnapshotPointer m_latest = m_listing->snapshot;
    bool m_isStale = false;
    bool m_isNarrow = false;
    bool m_isArranging = false;
    bool m_hasNewSnapshot = false;
    bool m_hasNewQuery = false;
    bool m_wasCleared = false;
    /// New snapshots wait for this, so that a long list does not keep a processor busy. A new query does not wait.
    QTimer m_rest;
    QFutureWatcher<ListingPointer> m_arranging;
    TimePoint m_arrangingSince;
};

} // namespace lockscope::ui
