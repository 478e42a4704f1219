#pragma once

#include "lockscope/load/scenario/ScenarioRules.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class FieldGrid;
class ItemBar;

/// Edits the faults that a scenario schedules, and keeps each on its group while the groups are edited.
class FaultForm : public QWidget {
    Q_OBJECT

public:
    /// The scenario must outlive it.
    explicit FaultForm(load::Scenario& scenario);

    /// The scenario is another.
    void reset();
    /// A group has been added or renamed.
    void followGroups();
    /// A group has been removed, so its faults go too.
    void dropGroup(size_t group);

    /// As FieldGrid::mark(), with a sentence for each group that its faults cannot find.
    QStringList mark(const std::vector<load::ScenarioProblem>& problems);

Q_SIGNALS:
    void edited();
    void editingFinished();

private:
    FieldGrid* makeGrid();
    void add();
    void remove(size_t fault);
    void showTitles();
    void showValues();
    [[nodiscard]] load::Fault& fault();

    load::Scenario& m_scenario;
    /// Each fault's group, by its place. The fault has only its name, which is lost for a moment when it is retyped.
    std::vector<size_t> m_targetGroups;
    ItemBar* m_bar;
    FieldGrid* m_grid;
    QLabel* m_explanation;
};

/// The fault as one of another kind, without what that kind does not take, and with what it needs.
[[nodiscard]] load::Fault withKind(load::Fault fault, load::Fault::Kind kind);

/// Long enough for a lock of this group to expire while its holder is away.
[[nodiscard]] Duration pastTheLeaseOf(const load::Group& group);

/// What a group is called in the window.
[[nodiscard]] QString groupTitle(const load::Scenario& scenario, size_t group);

} // namespace lockscope::ui
