#pragma once

#include "lockscope/inspect/formats/UserRules.h"
#include "ui/widgets/ConfirmDialog.h"

class QComboBox;
class QLineEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Adds a rule that says whether keys of some names are locks. It stays open if the rule is refused.
class RuleDialog : public ConfirmDialog {
    Q_OBJECT

public:
    RuleDialog(Session& session, const QString& glob, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void added(const QString& glob, bool ignores);

private:
    [[nodiscard]] inspect::NewRule rule() const;
    void showRule();

    Session& m_session;
    QLineEdit* m_glob;
    QComboBox* m_meaning;
    MessageBar* m_problem;
};

} // namespace lockscope::ui
