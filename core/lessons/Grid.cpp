#include "lockscope/lessons/Grid.h"

#include "lockscope/sandbox/Sandbox.h"

namespace lockscope::lessons {

namespace {

/// A run mostly waits for a lease to end, so many fit on one processor.
constexpr size_t runsAtOnce = 20;

QStringList titlesOf(const QList<LessonHeading>& headings)
{
    QStringList titles;
    std::ranges::transform(headings, std::back_inserter(titles), &LessonHeading::title);
    return titles;
}

} // namespace

struct Grid::Machinery {
    Machinery(Grid& itsGrid, std::optional<redis::Server> given)
        : grid(itsGrid)
        , cells(gridRecipes().size() * width)
        , server(std::move(given))
    {
    }

    Task<> begin()
    {
        if (!server) {
            const auto started = co_await sandbox.start();
            // Without one, each run finds out for itself what is wrong.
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

    Grid& grid;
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

Grid::Grid(std::optional<redis::Server> sandbox, QObject* parent)
    : QObject(parent)
    , m_machinery(std::make_unique<Machinery>(*this, std::move(sandbox)))
{
}

Grid::~Grid()
{
    // All at once, before each is waited for.
    for (auto& run : m_machinery->runs)
        run.close();
}

QStringList Grid::rows()
{
    return titlesOf(gridRecipes());
}

QStringList Grid::columns()
{
    return titlesOf(gridFaults());
}

LessonRequest Grid::requestAt(int row, int column)
{
    return {.lesson = gridFaults().at(column).name, .variant = gridRecipes().at(row).name};
}

void Grid::start()
{
    m_machinery->scope.spawn(m_machinery->begin());
}

std::optional<Result<LessonVerdict>> Grid::cellAt(int row, int column) const
{
    return m_machinery->cells.at(row * m_machinery->width + column);
}

int Grid::filledCount() const
{
    return static_cast<int>(
        std::ranges::count_if(m_machinery->cells, [](const auto& cell) { return cell.has_value(); }));
}

} // namespace lockscope::lessons
