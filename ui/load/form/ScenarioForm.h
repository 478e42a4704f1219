#pragma once

#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/ScenarioRules.h"
#include "lockscope/load/scenario/SweepPlan.h"

#include <QWidget>

class QTabBar;

namespace lockscope::ui {

class FaultForm;
class FieldGrid;
class ItemBar;
class SweepForm;

/// Edits every setting of a scenario in place, on tabs for its load, faults and thresholds. A last tab sets up a sweep.
class ScenarioForm : public QWidget {
    Q_OBJECT

public:
    ScenarioForm();

    void setScenario(const load::Scenario& scenario);
    /// A field whose text cannot be read keeps its last good value here, and is among the problems.
    [[nodiscard]] const load::Scenario& scenario() const { return m_scenario; }

    /// A sentence for each thing that keeps the scenario from running. It marks their fields.
    QStringList check();

    [[nodiscard]] bool showsSweep() const;
    /// Switches to the sweep's tab, which says what is wrong if there is no plan.
    std::optional<load::SweepPlan> showSweep();

Q_SIGNALS:
    void edited();
    /// The user has left a field, or made a choice.
    void editingFinished();
    void tabChanged();

private:
    /// A grid, and the table of the file that it edits.
    struct Part {
        enum class EditedTable { Scenario, Group, Thresholds };

        FieldGrid* grid;
        EditedTable table;
    };

    QWidget* makeLoadTab();
    QWidget* makeThresholdsTab();
    FieldGrid* makeGrid(load::FormSection section, Part::EditedTable table);
    void keepConsistent(Part::EditedTable table, const QString& key);
    void fitTopologyToLocks();
    void addGroup();
    void removeGroup();
    void showGroup();
    void showStructure();
    [[nodiscard]] load::Group& group();
    [[nodiscard]] QString placed(const load::ScenarioProblem& problem) const;

    load::Scenario m_scenario;
    std::vector<Part> m_parts;
    QTabBar* m_tabs;
    ItemBar* m_groups;
    FaultForm* m_faults;
    SweepForm* m_sweep;
    FieldGrid* m_runGrid = nullptr;
};

} // namespace lockscope::ui
