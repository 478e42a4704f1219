#pragma once

#include "ui/widgets/Table.h"

namespace lockscope::ui {

class LockModel;

/// The table of locks, with a bar for each TTL.
class LockTable : public Table {
    Q_OBJECT

public:
    explicit LockTable(LockModel& model);

    /// Selects the lock's row if it has one, and nothing otherwise, without lockChosen().
    void highlight(const std::optional<QByteArray>& name);
    /// Repaints the bars alone.
    void advanceBars();

Q_SIGNALS:
    /// By the user. A lock that goes away is not a choice of another.
    void lockChosen(const QByteArray& name);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    LockModel& m_model;
    bool m_isHighlighting = false;
};

} // namespace lockscope::ui
