#include "lockscope/lessons/FaultGrid.h"

#include "lockscope/sandbox/Sandbox.h"

namespace lockscope::lessons {

namespace {

/// A run mostly waits for a lease to end, so many fit on one processor.
constexpr size_t runsAtOnce = 20;

QStringList titlesOf(const QList<GridHeading>& headings)
{
    QStringList titles;
    std::ranges::transform(headings, std::back_inserter(titles), &GridHeading::title);
    return titles;
}

} // namespace

struct FaultGrid::Runner {
    Runner(FaultGrid& itsGrid, std::optional<redis::Server> given)
        : grid(itsGrid)
        , cells(gridRecipes().size() * width)
        , server(std::move(given))
    {
    }

    Task<> begin()
    {
        if (!server) {
            const auto started = co_await sandbox.start();
            // Without a server, each run tries to start its own and reports the error.
            server = started ? std::optional(sandbox.server()) : std::nullopt;
        }
        while (runs.size() < runsAtOnce && next < cells.size() && !scope.isStopping())
            startNext();
    }

    void startNext()
    {
        const size_t cell = next++;
        const int row = static_cast<int>(cell) / width;
        const int column = static_cast<int>(cell) % width;
        const auto run = runs.emplace(runs.end(), requestAt(row, column), server);
        connect(&*run, &LessonRun::finished, &grid, [=, this](const Result<Recording>& recording) {
            cells[cell] = recording.map(&Recording::verdict);
            run->close();
            if (next < cells.size())
                startNext();
            Q_EMIT grid.filled(row, column);
            if (std::cmp_equal(grid.filledCount(), cells.size()))
                Q_EMIT grid.finished();
        });
        connect(&*run, &LessonRun::closed, &grid, [this, run] { runs.erase(run); }, Qt::QueuedConnection);
        run->start();
    }

    FaultGrid& grid;
    const int width = static_cast<int>(gridFaults().size());
    /// Row by row.
    std::vector<std::optional<Result<LessonVerdict>>> cells;
    size_t next = 0;

    Sandbox sandbox;
    std::optional<redis::Server> server;
    std::list<LessonRun> runs;
    Scheduler scheduler;
    Scope scope{scheduler};
};

FaultGrid::FaultGrid(std::optional<redis::Server> sandbox, QObject* parent)
    : QObject(parent)
    , m_runner(std::make_unique<Runner>(*this, std::move(sandbox)))
{
}

FaultGrid::~FaultGrid() = default;

Task<> FaultGrid::close()
{
    for (auto& run : m_runner->runs)
        run.close();
    m_runner->scope.stop();
    return m_runner->scope.drain();
}

QStringList FaultGrid::rows()
{
    return titlesOf(gridRecipes());
}

QStringList FaultGrid::columns()
{
    return titlesOf(gridFaults());
}

LessonRequest FaultGrid::requestAt(int row, int column)
{
    return {.lesson = gridFaults().at(column).name, .variant = gridRecipes().at(row).name};
}

void FaultGrid::start()
{
    m_runner->scope.spawn(m_runner->begin());
}

std::optional<Result<LessonVerdict>> FaultGrid::cellAt(int row, int column) const
{
    return m_runner->cells.at(row * m_runner->width + column);
}

int FaultGrid::filledCount() const
{
    return static_cast<int>(std::ranges::count_if(m_runner->cells, [](const auto& cell) { return cell.has_value(); }));
}

} // namespace lockscope::lessons
