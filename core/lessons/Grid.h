#pragma once

#include "lockscope/lessons/LessonRun.h"

namespace lockscope::lessons {

/// Recipes against faults. Each cell is a run of its own, and many run side by side.
class Grid : public QObject {
    Q_OBJECT

public:
    /// `sandbox` is as for a LessonRun. With none, it starts one for all its runs.
    explicit Grid(std::optional<redis::Server> sandbox = {}, QObject* parent = nullptr);
    /// Stops the runs that are under way, and waits for their clean-up.
    ~Grid() override;

    /// The titles of the recipes.
    [[nodiscard]] static QStringList rows();
    /// The titles of the faults.
    [[nodiscard]] static QStringList columns();
    /// What a cell runs, for a LessonRun to show it.
    [[nodiscard]] static LessonRequest requestAt(int row, int column);

    /// Call it once.
    void start();

    /// Nothing until that cell's run has ended. An error is that of its run.
    [[nodiscard]] std::optional<Result<LessonVerdict>> cellAt(int row, int column) const;
    /// Of rows() times columns().
    [[nodiscard]] int filledCount() const;

Q_SIGNALS:
    void filled(int row, int column);
    /// After the last cell.
    void finished();

private:
    struct Machinery;

    std::unique_ptr<Machinery> m_machinery;
};

} // namespace lockscope::lessons
