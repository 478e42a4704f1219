#pragma once

#include "ui/locks/list/LockQuery.h"
#include "ui/widgets/Table.h"

namespace lockscope::ui {

class LockModel;

/// The table of locks, with a bar for each TTL. Its groups open and close as a tree's branches do.
class LockTable : public Table {
    Q_OBJECT

public:
    explicit LockTable(LockModel& model);

    /// Selects its row if it has one, and nothing otherwise, without rowChosen().
    void highlight(const RowId& id);
    /// Repaints the bars alone.
    void advanceBars();
    [[nodiscard]] QByteArrayList namesInView() const;

Q_SIGNALS:
    /// By the user. A lock that goes away is not a choice of another.
    void rowChosen(const lockscope::ui::RowId& id);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggleGroupAt(const QModelIndex& index);

    LockModel& m_model;
    bool m_isHighlighting = false;
};

} // namespace lockscope::ui
