#pragma once

#include "lockscope/load/scenario/ScenarioRules.h"

#include <QWidget>

namespace lockscope::ui {

class FieldGrid;
class ItemBar;

/// Edits one group of contenders: its lock, the locks that it takes inside that, and its rarer settings in a fold.
class GroupForm : public QWidget {
    Q_OBJECT

public:
    explicit GroupForm(std::function<load::Group&()> group);

    /// The group is another.
    void showValues();
    /// As FieldGrid::mark().
    QStringList mark(const std::vector<load::ScenarioProblem>& problems, const QString& path);

Q_SIGNALS:
    /// `key` is empty for an inner lock.
    void edited(const QString& key);
    void editingFinished();

private:
    template <typename Getter>
    FieldGrid* makeGrid(load::FormSection section, const char* prefix, const Getter& table);
    void addInnerLock();
    void showInnerLock();
    void showStructure();

    std::function<load::Group&()> m_group;
    ItemBar* m_innerLocks;
    FieldGrid* m_basic;
    FieldGrid* m_inner;
    FieldGrid* m_advanced;
};

} // namespace lockscope::ui
