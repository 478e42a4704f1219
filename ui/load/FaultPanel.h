#pragma once

#include "lockscope/load/run/Run.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;

namespace lockscope::ui {

/// A button for each kind of fault, for use during a run. It says why a fault is not available.
class FaultPanel : public QWidget {
    Q_OBJECT

public:
    FaultPanel();

    /// Shows it for a run. Until then, and after withdraw(), it is hidden and its actions are off.
    void offerFor(const load::Scenario& scenario, const load::Target& target);
    void withdraw();
    /// Says that the fault is due, and then, from the run's progress, when it struck.
    void expect(const load::Fault& fault);
    void follow(const load::RunResult& soFar);

    [[nodiscard]] QMenu* menu() const { return m_menu; }

Q_SIGNALS:
    void requested(const lockscope::load::Fault& fault);
    void refused(const lockscope::Error& error);

private:
    void showDefaults();
    void request(load::Fault::Kind kind);

    load::Scenario m_scenario;
    std::vector<analysis::TimelineMark> m_marks;
    std::optional<load::Fault::Kind> m_expected;
    QMenu* m_menu;
    QComboBox* m_group;
    QLineEdit* m_lasting;
    QLabel* m_note;
};

} // namespace lockscope::ui
