#pragma once

#include "lockscope/load/scenario/SweepPlan.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace lockscope::ui {

/// Chooses a setting of a scenario, and the values at which to run it.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    /// The scenario must outlive it.
    explicit SweepForm(const load::Scenario& scenario);

    /// It also shows what the plan will do, or what is wrong with it.
    std::optional<load::SweepPlan> plan();

protected:
    void showEvent(QShowEvent* event) override;

private:
    const load::Scenario& m_scenario;
    QComboBox* m_key;
    QLineEdit* m_values;
    QLabel* m_preview;
};

} // namespace lockscope::ui
