#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/charts/CycleDrawing.h"
#include "lockscope/report/text/Figures.h"
#include "lockscope/report/trace/Blocking.h"

namespace lockscope::report {

/// A cycle in words.
struct DeadlockText {
    /// `Deadlock`, or one that says that it has ended or is not proven.
    QString title;
    QString sentence;
    CycleDrawing drawing;
    /// What each release would do. None is recommended.
    QStringList releases;
    bool isOpen = false;
};

/// What a trace found, as plain text.
class TraceText {
public:
    /// The result must be of a trace, and outlive it.
    explicit TraceText(const load::RunResult& result);

    /// `Deadlock`, `Incomplete`, `Possible deadlock` or `No deadlock seen`
    [[nodiscard]] QString verdict() const;
    /// What was found. The summary adds the rate and the waits.
    [[nodiscard]] QString headline() const;
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString conditions() const;
    /// The first few: those that stand, then those that have ended, then the possible ones.
    [[nodiscard]] QList<DeadlockText> deadlocks() const;
    /// Locks that were taken in opposite orders.
    [[nodiscard]] QStringList warnings() const;
    /// What a reader must know to read the rest: shared addresses, silent holders, guesses.
    [[nodiscard]] QStringList notes() const;

    /// `orders@10.0.3.7 #57`
    [[nodiscard]] QString labelOf(const QString& owner) const;
    [[nodiscard]] static QList<ReportColumn> treeColumns();
    [[nodiscard]] QStringList cellsOf(const BlockingGraph::Row& row) const;
    /// The first rows of the tree.
    [[nodiscard]] ReportTable tree() const;
    [[nodiscard]] ReportTable patterns() const;
    [[nodiscard]] ReportTable clients() const;

private:
    [[nodiscard]] QString listOf(const QStringList& owners) const;
    [[nodiscard]] DeadlockText textOf(const analysis::Deadlock& deadlock, bool isProven) const;
    [[nodiscard]] QStringList cellsOf(const analysis::LockUsage& usage) const;

    const load::RunResult& m_result;
    const analysis::TraceFacts& m_facts;
    BlockingGraph m_graph;
    QHash<QString, QString> m_labels;
    double m_heldSeconds = 0;
};

} // namespace lockscope::report
