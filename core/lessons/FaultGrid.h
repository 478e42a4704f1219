#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/lessons/LessonRun.h"

namespace lockscope::lessons {

/// Runs every recipe against every fault. Each cell is a separate run, and many run in parallel.
class FaultGrid : public QObject {
    Q_OBJECT

public:
    /// `sandbox` is as for a LessonRun. With none, it starts one for all its runs.
    explicit FaultGrid(std::optional<redis::Server> sandbox = {}, QObject* parent = nullptr);
    /// Waits for the clean-up of its runs.
    ~FaultGrid() override;

    /// The titles of the recipes.
    [[nodiscard]] static QStringList rows();
    /// The titles of the faults.
    [[nodiscard]] static QStringList columns();
    /// What a cell runs, for a LessonRun to show it.
    [[nodiscard]] static LessonRequest requestAt(int row, int column);

    /// Call it once.
    void start();
    /// Stops the runs that are under way. Destroying it then runs no event loop.
    [[nodiscard]] Task<> close();

    /// Nothing until that cell's run has ended. An error is that of its run.
    [[nodiscard]] std::optional<Result<LessonVerdict>> cellAt(int row, int column) const;
    /// The number of cells whose runs have ended.
    [[nodiscard]] int filledCount() const;

Q_SIGNALS:
    void filled(int row, int column);
    /// After the last cell.
    void finished();

private:
    struct Runner;

    std::unique_ptr<Runner> m_runner;
};

} // namespace lockscope::lessons
