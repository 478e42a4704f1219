#pragma once

#include "lockscope/inspect/AuditLog.h"

#include <QAbstractTableModel>

namespace lockscope::ui {

class AuditModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Time, Outcome, Lock, Owner, Server, Reason, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setEntries(const QList<inspect::AuditEntry>& entries);
    /// All that was logged of an attempt, as lines of plain text.
    [[nodiscard]] QString describe(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<inspect::AuditEntry> m_entries;
};

} // namespace lockscope::ui
