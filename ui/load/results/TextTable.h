#pragma once

#include "lockscope/report/text/Figures.h"
#include "ui/widgets/TableView.h"

class QStandardItemModel;

namespace lockscope::ui {

/// Shows one of a report's tables. The selection stays on its row as the text changes.
class TextTable : public TableView {
    Q_OBJECT

public:
    explicit TextTable(const QString& name);

    void setTable(const report::ReportTable& table);
    /// -1 with none.
    [[nodiscard]] int selectedRow() const;

Q_SIGNALS:
    /// By the user or by selectRow(), and not because rows have gone.
    void rowSelected(int row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void stretchNames();

    QStandardItemModel* m_model;
    /// Of the first column, if it takes the spare room.
    std::optional<int> m_leastNameWidth;
};

} // namespace lockscope::ui
