#pragma once

#include "ui/load/results/ResultRecord.h"

#include <QWidget>

#include <list>

class QComboBox;
class QTabBar;

namespace lockscope::ui {

/// The runs so far, from which to choose one to show and another to lay behind it. It is hidden until there are two.
class RunStrip : public QWidget {
    Q_OBJECT

public:
    /// Beyond this many, the oldest that is not in use goes.
    static constexpr size_t mostRecords = 30;

    RunStrip();

    /// Shows it over `baseline`, which may be null. The record stays where it is in memory, and is kept at least until
    /// it has finished.
    ResultRecord& add(ResultRecord record, const ResultRecord* baseline);
    /// Does nothing if no record has that title any more.
    void choose(const QString& title);
    void markSaved(const QString& title);
    [[nodiscard]] QStringList unsaved() const;
    /// Call it when a record has finished.
    void showTitles();

    /// Null until there is one.
    [[nodiscard]] ResultRecord* current();
    [[nodiscard]] const ResultRecord* baseline() const;

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_earlier, m_later, m_compare}; }

Q_SIGNALS:
    /// current() or baseline() is another.
    void chosen();

private:
    void compareWith(const ResultRecord* baseline);
    void toggleComparison();
    [[nodiscard]] ResultRecord* recordAt(int index);

    std::list<ResultRecord> m_records;
    const ResultRecord* m_baseline = nullptr;
    QTabBar* m_tabs;
    QComboBox* m_baselines;
    QAction* m_earlier;
    QAction* m_later;
    QAction* m_compare;
};

} // namespace lockscope::ui
