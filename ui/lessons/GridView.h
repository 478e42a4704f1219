#pragma once

#include "lockscope/lessons/Lesson.h"
#include "ui/lessons/views/SlideText.h"

#include <QTableWidget>

namespace lockscope::lessons {
class Grid;
}

namespace lockscope::ui {

/// Recipes against faults. Each cell is filled as its run ends.
class GridView : public QTableWidget {
    Q_OBJECT

public:
    GridView();

    /// Starts the runs, unless they have been started before.
    void prepare();
    /// Forgets the verdicts and runs everything again, unless that is under way.
    void refill();
    [[nodiscard]] bool isFilling() const { return m_grid != nullptr; }

    /// Of the selected cell, or else of the whole grid.
    [[nodiscard]] CaptionView::Caption caption() const;
    /// Its recipe and its fault.
    [[nodiscard]] QString selectedTitle() const;
    [[nodiscard]] std::optional<lessons::LessonRequest> selectedRequest() const;

Q_SIGNALS:
    /// A cell was filled or selected.
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill(int row, int column);

    lessons::Grid* m_grid = nullptr;
    int m_filled = 0;
    QStringList m_errors;
};

} // namespace lockscope::ui
