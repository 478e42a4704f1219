#include "lockscope/report/trace/Blocking.h"

namespace lockscope::report {

namespace {

QStringList blockersOf(const analysis::TracedWait& wait)
{
    return wait.holders.isEmpty() ? QStringList{'\n' + wait.name} : wait.holders;
}

} // namespace

BlockingGraph::BlockingGraph(const analysis::TraceFacts& facts)
    : m_facts(facts)
{
    for (const auto& wait : facts.waits) {
        m_waitOf.insert(wait.waiter, &wait);
        for (const auto& blocker : blockersOf(wait))
            m_behind[blocker] << &wait;
    }
    for (const auto& deadlock : facts.deadlocks) {
        for (const auto& owner : deadlock.isOpen ? deadlock.owners : QStringList())
            m_deadlocked << owner;
    }
}

std::vector<BlockingGraph::Row> BlockingGraph::treeFrom(Row root, QSet<QString>& placed) const
{
    std::vector<Row> rows;
    placed << root.owner;
    for (std::vector<Row> left{std::move(root)}; !left.empty();) {
        auto row = std::move(left.back());
        left.pop_back();
        auto behind = m_behind.value(row.owner);
        std::ranges::reverse(behind);
        for (const auto* wait : std::as_const(behind)) {
            row.holds << wait->name;
            if (!placed.contains(wait->waiter))
                left.push_back({.parent = rows.size(), .depth = row.depth + 1, .owner = wait->waiter, .wait = wait});
            placed << wait->waiter;
        }
        row.holds.sort();
        row.holds.removeDuplicates();
        row.isDeadlocked = m_deadlocked.contains(row.owner);
        row.owner = row.owner.startsWith('\n') ? QString() : row.owner;
        rows.push_back(std::move(row));
    }
    for (auto row = rows.rbegin(); row->parent; ++row)
        rows[*row->parent].blocks += 1 + row->blocks;
    return rows;
}

std::vector<BlockingGraph::Row> BlockingGraph::tree() const
{
    QStringList roots;
    for (const auto& deadlock : m_facts.deadlocks)
        roots += deadlock.isOpen ? deadlock.owners.mid(0, 1) : QStringList();
    QStringList inCycles;
    for (const auto& wait : m_facts.waits) {
        for (const auto& blocker : blockersOf(wait))
            (m_waitOf.contains(blocker) ? inCycles : roots) << blocker;
    }

    QSet<QString> placed;
    std::vector<std::vector<Row>> trees;
    // What is left after the true roots is in a cycle that is not proven, or behind one.
    for (const auto& owner : roots + inCycles) {
        if (placed.contains(owner))
            continue;
        auto rows = treeFrom({.owner = owner, .wait = m_waitOf.value(owner)}, placed);
        if (rows.size() > 1 || rows[0].wait != nullptr)
            trees.push_back(std::move(rows));
    }
    std::ranges::sort(trees, {}, [](const auto& rows) {
        return std::tuple(!rows[0].isDeadlocked, -rows[0].blocks, rows[0].holds, rows[0].owner);
    });

    std::vector<Row> all;
    for (auto& rows : trees) {
        for (const auto offset = all.size(); auto& row : rows) {
            row.parent = row.parent ? std::optional(*row.parent + offset) : std::nullopt;
            all.push_back(std::move(row));
        }
    }
    return all;
}

/// A thread that waits for nothing is taken to finish in the end, and to release all that it has.
int BlockingGraph::stuckWithout(const QString& name) const
{
    QHash<const analysis::TracedWait*, qsizetype> blockers;
    QList<const analysis::TracedWait*> going;
    for (const auto& wait : m_facts.waits) {
        const auto waitsToo = [this](const QString& holder) { return m_waitOf.contains(holder); };
        blockers[&wait] = wait.name == name ? 0 : std::ranges::count_if(wait.holders, waitsToo);
        if (blockers[&wait] == 0)
            going << &wait;
    }
    for (qsizetype next = 0; next < going.size(); ++next) {
        for (const auto* wait : m_behind.value(going[next]->waiter)) {
            if (--blockers[wait] == 0)
                going << wait;
        }
    }
    return static_cast<int>(std::ssize(m_facts.waits) - going.size());
}

std::vector<BlockingGraph::Release> BlockingGraph::releasesFor(const analysis::Deadlock& deadlock) const
{
    constexpr qsizetype mostReleases = 8;
    auto names = deadlock.isOpen ? deadlock.names.mid(0, mostReleases) : QStringList();
    names.removeDuplicates();
    const int stuck = stuckWithout({});
    std::vector<Release> releases;
    for (const auto& name : std::as_const(names)) {
        Release release{.name = name, .freed = stuck - stuckWithout(name)};
        for (const auto& wait : m_facts.waits) {
            if (wait.name == name) {
                release.waiters << wait.waiter;
                release.holders = wait.holders.size() > release.holders.size() ? wait.holders : release.holders;
            }
        }
        releases.push_back(std::move(release));
    }
    return releases;
}

} // namespace lockscope::report
