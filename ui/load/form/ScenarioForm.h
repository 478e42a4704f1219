#pragma once

#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/ScenarioRules.h"
#include "ui/load/form/SweepForm.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTabBar;

namespace lockscope::ui {

struct Binding;
class FaultForm;
class FieldGrid;
class GroupForm;
class ItemBar;

/// Edits every setting of a scenario in place, on tabs. One of them sets up a sweep or a search.
class ScenarioForm : public QWidget {
    Q_OBJECT

public:
    ScenarioForm();

    void setScenario(const load::Scenario& scenario);
    /// A field whose text cannot be read keeps its last good value here, and is among the problems.
    [[nodiscard]] const load::Scenario& scenario() const { return m_scenario; }

    /// A sentence for each thing that keeps the scenario from running. It marks their fields.
    QStringList check();

    /// Nothing unless that tab is open.
    [[nodiscard]] std::optional<SweepForm::Mode> sweepInView() const;
    /// Switches to the sweep's tab, which says what is wrong if there is no plan.
    std::optional<load::SweepPlan> showSweep(SweepForm::Mode mode);
    /// Takes Redisson's settings from an application's configuration.
    [[nodiscard]] Result<> readClientConfig(const QString& path);

Q_SIGNALS:
    void edited();
    /// The user has left a field, or made a choice.
    void editingFinished();
    void tabChanged();
    void fileFailed(const lockscope::Error& error);

private:
    QWidget* makeLoadTab();
    QWidget* makeThresholdsTab();
    QWidget* makeSettingsTab();
    /// `path` is what the paths of its problems start with.
    FieldGrid* makeGrid(load::FormSection section, const QString& prefix, const Binding& binding,
                        const std::function<QString()>& path);
    FieldGrid* makeGrid(load::FormSection section);
    void askForClientConfig();
    void fitTopologyToLocks();
    void addGroup();
    void removeGroup();
    void showStructure();
    [[nodiscard]] load::Group& group();
    /// Nothing while those of the whole run are shown.
    [[nodiscard]] std::optional<size_t> groupOfThresholds() const;
    [[nodiscard]] QString placed(const load::ScenarioProblem& problem) const;

    load::Scenario m_scenario;
    std::vector<std::pair<FieldGrid*, std::function<QString()>>> m_grids;
    QTabBar* m_tabs;
    ItemBar* m_groups;
    GroupForm* m_group;
    FaultForm* m_faults;
    SweepForm* m_sweep;
    QComboBox* m_thresholdsOf;
    QLabel* m_clientSource;
    FieldGrid* m_runGrid = nullptr;
    FieldGrid* m_thresholds = nullptr;
};

} // namespace lockscope::ui
