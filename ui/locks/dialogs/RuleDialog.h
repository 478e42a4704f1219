#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/formats/UserRules.h"
#include "ui/widgets/ConfirmDialog.h"

#include <QTimer>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Adds a rule that says whether keys of some names are locks, and shows first what it matches on the server in view.
/// It stays open if the rule is refused.
class RuleDialog : public ConfirmDialog {
    Q_OBJECT

public:
    RuleDialog(Session& session, const QString& glob, QWidget* parent);
    ~RuleDialog() override;

    void accept() override;

Q_SIGNALS:
    void added(const QString& glob, bool ignores);

private:
    [[nodiscard]] inspect::NewRule rule() const;
    void showRule();
    Task<> preview();

    Session& m_session;
    QLineEdit* m_glob;
    QComboBox* m_meaning;
    QPlainTextEdit* m_matches;
    MessageBar* m_problem;
    QTimer m_typingPause;
    std::stop_source m_previewing;
    Scheduler m_scheduler;
    Scope m_scope{m_scheduler};
};

} // namespace lockscope::ui
