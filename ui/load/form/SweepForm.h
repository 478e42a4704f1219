#pragma once

#include "lockscope/load/scenario/SweepPlan.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTabBar;

namespace lockscope::ui {

/// Chooses a setting of a scenario, and a range in which to find its limit or the values at which to run it.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    enum class Mode { Search, Sweep };

    /// The scenario must outlive it.
    explicit SweepForm(const load::Scenario& scenario);

    [[nodiscard]] Mode mode() const;
    void setMode(Mode mode);
    /// Offers the settings that the scenario now has.
    void refresh();
    /// It also shows what the plan will do, or what is wrong with it.
    std::optional<load::SweepPlan> plan();

Q_SIGNALS:
    void modeChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showMode();
    void suggestValues();
    /// As in `--set`.
    [[nodiscard]] QString key() const;

    const load::Scenario& m_scenario;
    QTabBar* m_mode;
    QLabel* m_explanation;
    QComboBox* m_key;
    QLabel* m_valuesLabel;
    QLineEdit* m_values;
    QLabel* m_preview;
};

} // namespace lockscope::ui
