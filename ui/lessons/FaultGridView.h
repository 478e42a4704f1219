#pragma once

#include "lockscope/lessons/FaultGrid.h"
#include "ui/lessons/Slide.h"
#include "ui/session/BackgroundWork.h"

#include <QTableWidget>

namespace lockscope::ui {

/// Recipes against faults. Each cell is filled as its run ends.
class FaultGridView : public QTableWidget {
    Q_OBJECT

public:
    explicit FaultGridView(BackgroundWork& background);

    /// A disposable one, or none for a sandbox. It ends the runs that are under way, and forgets the verdicts.
    void setServer(const std::optional<redis::Server>& server);
    /// Starts the runs, unless they have been started before.
    void prepare();
    /// Forgets the verdicts and runs everything again, unless that is under way.
    void refill();
    [[nodiscard]] bool isFilling() const { return m_grid != nullptr; }

    /// Describes the selected cell, or else the whole grid.
    [[nodiscard]] CaptionView::Caption caption() const;
    /// The selected cell's recipe and fault.
    [[nodiscard]] QString selectedTitle() const;
    [[nodiscard]] std::optional<lessons::LessonRequest> selectedRequest() const;

Q_SIGNALS:
    /// A cell was filled or selected.
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill(int row, int column);

    BackgroundWork& m_background;
    std::optional<redis::Server> m_server;
    ClosingPointer<lessons::FaultGrid> m_grid;
    int m_filled = 0;
    QStringList m_errors;
};

} // namespace lockscope::ui
