#pragma once

#include "lockscope/analysis/TraceFacts.h"

#include <QHash>
#include <QSet>

namespace lockscope::report {

/// Who waited for whom when a trace ended.
class BlockingGraph {
public:
    /// A thread in the tree.
    struct Row {
        /// The row of the one that it waits for. A root has none.
        std::optional<size_t> parent;
        int depth = 0;
        /// Empty for a holder that never showed.
        QString owner;
        /// Null for one that waits for nothing.
        const analysis::TracedWait* wait = nullptr;
        /// Those of its locks that somebody waits for.
        QStringList holds;
        bool isDeadlocked = false;
        /// The threads below it, at any depth.
        int blocks = 0;
    };

    /// What the release of one lock would do.
    struct Release {
        QString name;
        /// They would go on as if they still had it.
        QStringList holders;
        QStringList waiters;
        /// How many threads can never go on as things are, and could then.
        int freed = 0;
    };

    /// The facts must outlive it.
    explicit BlockingGraph(const analysis::TraceFacts& facts);

    /// Each thread once, below one that it waits for. Deadlocks come first, and then whoever blocks the most.
    [[nodiscard]] std::vector<Row> tree() const;
    /// One for each of the first locks of a deadlock that still stands.
    [[nodiscard]] std::vector<Release> releasesFor(const analysis::Deadlock& deadlock) const;

private:
    [[nodiscard]] std::vector<Row> treeFrom(Row root, QSet<QString>& placed) const;
    [[nodiscard]] int stuckWithout(const QString& name) const;

    const analysis::TraceFacts& m_facts;
    QHash<QString, const analysis::TracedWait*> m_waitOf;
    /// By the holder, or by a line break and the lock if that is not known.
    QHash<QString, QList<const analysis::TracedWait*>> m_behind;
    QSet<QString> m_deadlocked;
};

} // namespace lockscope::report
