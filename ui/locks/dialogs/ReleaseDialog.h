#pragma once

#include "lockscope/inspect/release/ForcedRelease.h"
#include "ui/session/BackgroundWork.h"
#include "ui/widgets/ConfirmDialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Asks before a hold is ended, a waiter is removed or waiters are woken, keeps watching the lock meanwhile, and
/// carries it out. It closes only after a success: any other outcome stays on show.
class ReleaseDialog : public ConfirmDialog {
    Q_OBJECT

public:
    /// The lock must have such a target. `picked`, a holder's field or a waiter, is the one to offer first.
    ReleaseDialog(Session& session, const inspect::LockPointer& lock, inspect::ReleaseTarget target,
                  const QByteArray& picked, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);
    /// Whatever the outcome.
    void attempted(const lockscope::inspect::AuditEntry& attempt);

private:
    enum class DialogStep { Asking, Releasing, Refused };

    void addParticipants(const QByteArray& picked, const inspect::ClientNames& clientNames);
    void showLock();
    void showHoldStatus();
    void showAttempt(const inspect::AuditEntry& attempt);
    void finish(const std::optional<Error>& error);
    [[nodiscard]] const inspect::Holder& participant() const;

    inspect::ReleaseTarget m_target;
    /// The holders or the waiters, as they were shown.
    QList<inspect::Holder> m_participants;
    DialogStep m_step = DialogStep::Asking;
    std::optional<Error> m_error;
    QComboBox* m_choice = nullptr;
    QLabel* m_state = nullptr;
    QLabel* m_expiry = nullptr;
    QLabel* m_waiting = nullptr;
    QLineEdit* m_reason;
    QCheckBox* m_isALock;
    MessageBar* m_warning;
    MessageBar* m_holdStatus;
    ClosingPointer<inspect::ForcedRelease> m_release;
};

/// The field for the reason that the audit log demands.
[[nodiscard]] QLineEdit* makeReasonField();

} // namespace lockscope::ui
