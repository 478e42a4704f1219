#pragma once

#include "ui/load/Fields.h"

#include <QWidget>

class QLabel;
class QTabBar;
class QToolButton;

namespace lockscope::ui {

/// Edits a scenario in place, so that what it has no field for, such as faults and thresholds, is kept.
class ScenarioForm : public QWidget {
    Q_OBJECT

public:
    ScenarioForm();

    void setScenario(const load::Scenario& scenario);
    /// A field whose text cannot be read keeps its last good value here, and is among the problems.
    [[nodiscard]] const load::Scenario& scenario() const { return m_scenario; }

    /// A sentence for each thing that keeps the scenario from running. It marks their fields.
    QStringList check();

Q_SIGNALS:
    void edited();
    /// The user has left a field, or made a choice.
    void editingFinished();

private:
    struct Input {
        Field field;
        bool ofGroup;
        QLabel* label;
        QWidget* editor;
        QString error;
    };

    QWidget* makeSection(Section section);
    QWidget* makeEditor(const Field& field, size_t index);
    QLayout* makeGroupBar();
    void take(Input& input, const QString& text);
    void keepFaultsOnTheirGroups();
    void addGroup();
    void removeGroup();
    void showValues();
    void showStructure();
    [[nodiscard]] load::Group& group();

    load::Scenario m_scenario;
    /// Each fault's group, by its place. The fault has only its name, which is lost for a moment when it is retyped.
    std::vector<size_t> m_befallen;
    std::vector<Input> m_inputs;
    QTabBar* m_groups;
    QToolButton* m_removeGroup;
    QLabel* m_unshown;
};

} // namespace lockscope::ui
