#pragma once

#include "lockscope/base/WorkerThread.h"
#include "ui/locks/LockQuery.h"

#include <QAbstractTableModel>

namespace lockscope::ui {

/// The locks of the latest snapshot, filtered and sorted. Persistent indexes, and so the selection, follow their lock.
///
/// The filtering and sorting are done on a thread of its own, so the rows follow a moment after each call.
class LockModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setSnapshot(inspect::SnapshotPointer snapshot);
    void setFilter(const QString& search, LockFilter filter);
    void setStale(bool isStale);
    /// At once, so that no row of one server is ever shown under the name of another.
    void clear();

    /// Whether the rows have yet to follow the last call.
    [[nodiscard]] bool isArranging() const { return m_isArranging; }
    /// The one that the rows are from.
    [[nodiscard]] const inspect::Snapshot& snapshot() const { return *m_shown; }
    [[nodiscard]] bool isStale() const { return m_isStale; }
    /// Also when the server answers, but this lock's node does not, or its turn to be read is long in coming.
    [[nodiscard]] bool isStaleAt(int row) const;
    [[nodiscard]] int countOf(LockFilter filter) const { return m_rows.counts.at(static_cast<size_t>(filter)); }
    [[nodiscard]] const inspect::TrackedLock& lockAt(int row) const;
    /// -1 if it is not shown.
    [[nodiscard]] int rowOf(const QByteArray& name) const;
    /// What is left now, or was left at the last look if that is stale.
    [[nodiscard]] std::optional<Duration> ttlAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

Q_SIGNALS:
    void arranged();

private:
    void arrange();
    void showRows(inspect::SnapshotPointer snapshot, const LockRows& rows);
    void moveRowsTo(const std::vector<const inspect::TrackedLock*>& locks);
    void announceValues();
    [[nodiscard]] QString textOf(int row, LockColumn column) const;
    [[nodiscard]] QString exactTextOf(int row, LockColumn column) const;

    inspect::SnapshotPointer m_latest = std::make_shared<inspect::Snapshot>();
    inspect::SnapshotPointer m_shown = m_latest;
    LockQuery m_query;
    LockRows m_rows;
    bool m_isStale = false;
    bool m_isArranging = false;
    /// Something changed while the worker was busy.
    bool m_isOutdated = false;
    int m_clearings = 0;
    WorkerThread m_worker{QStringLiteral("lock rows")};
};

} // namespace lockscope::ui
