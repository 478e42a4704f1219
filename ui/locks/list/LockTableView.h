#pragma once

#include "ui/locks/list/LockQuery.h"
#include "ui/widgets/TableView.h"

class QActionGroup;

namespace lockscope::ui {

class LockModel;

/// The table of locks, with a bar for each TTL. Its groups open and close as a tree's branches do.
class LockTableView : public TableView {
    Q_OBJECT

public:
    explicit LockTableView(LockModel& model);

    /// Selects its row if it has one, and nothing otherwise, without rowChosen().
    void highlight(const RowId& id);
    /// Repaints the bars alone.
    void advanceBars();
    [[nodiscard]] QByteArrayList namesInView() const;
    /// For a menu: one for each column. Choosing it again reverses the order.
    [[nodiscard]] QList<QAction*> sortActions() const;

Q_SIGNALS:
    /// By the user. A lock that goes away is not a choice of another.
    void rowChosen(const lockscope::ui::RowId& id);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addSortActions();
    void toggleGroupAt(const QModelIndex& index);

    LockModel& m_model;
    QActionGroup* m_sorting;
    bool m_isHighlighting = false;
};

} // namespace lockscope::ui
