#pragma once

#include "lockscope/load/Run.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;

namespace lockscope::ui {

/// A button for each kind of fault, for use during a run. Of those that cannot befall it, it says why.
class FaultPanel : public QWidget {
    Q_OBJECT

public:
    FaultPanel();

    /// Shows it for a run. Until then, and after withdraw(), it is hidden and its actions are off.
    void offerFor(const load::Scenario& scenario, const load::Target& target);
    void withdraw();

    [[nodiscard]] QMenu* menu() const { return m_menu; }

Q_SIGNALS:
    void requested(const lockscope::load::Fault& fault);
    void refused(const lockscope::Error& error);

private:
    void showDefaults();
    void request(load::Fault::Kind kind);

    load::Scenario m_scenario;
    QMenu* m_menu;
    QComboBox* m_group;
    QLineEdit* m_lasting;
    QLabel* m_refusal;
};

} // namespace lockscope::ui
