#pragma once

#include "lockscope/inspect/model/LockState.h"
#include "ui/widgets/ConfirmDialog.h"

class QPlainTextEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Picks a holder's thread out of a thread dump that is pasted or opened.
class StackDialog : public ConfirmDialog {
    Q_OBJECT

public:
    StackDialog(Session& session, const inspect::Holder& holder, QWidget* parent);

    /// Pastes, and stays open.
    void accept() override;
    void openDump(const QString& path);

private:
    void showStackFrom(const std::function<Result<QString>()>& dump);

    Session& m_session;
    QByteArray m_thread;
    QPlainTextEdit* m_stack;
    MessageBar* m_message;
};

} // namespace lockscope::ui
