#pragma once

#include "lockscope/inspect/formats/RuleFile.h"
#include "ui/session/BackgroundWork.h"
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
    RuleDialog(Session& session, const inspect::NewRule& suggestion, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void added(const lockscope::inspect::NewRule& rule);

private:
    [[nodiscard]] inspect::NewRule rule() const;
    void showRule();
    void preview();

    Session& m_session;
    QLineEdit* m_glob;
    QComboBox* m_meaning;
    QPlainTextEdit* m_matches;
    MessageBar* m_problem;
    QTimer m_typingPause;
    AsyncCalls m_preview;
};

} // namespace lockscope::ui
