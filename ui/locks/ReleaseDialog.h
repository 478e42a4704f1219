#pragma once

#include "lockscope/inspect/ReleaseWatch.h"
#include "ui/widgets/ConfirmDialog.h"

class QComboBox;
class QLineEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Asks before a force-release, keeps watching the lock meanwhile, and carries it out. It closes only after a success:
/// any other outcome stays on show.
class ReleaseDialog : public ConfirmDialog {
    Q_OBJECT

public:
    /// The lock must be held.
    ReleaseDialog(const Session& session, const inspect::TrackedLock& lock, QWidget* parent);
    ~ReleaseDialog() override;

    void accept() override;
    void reject() override;

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);
    /// Whatever the outcome.
    void attempted(const lockscope::inspect::AuditEntry& attempt);

private:
    enum class Step { Asking, Releasing, Refused };

    void addHolders();
    void showLock();
    void showStanding();
    void finish(const Result<inspect::AuditEntry>& attempt);
    [[nodiscard]] const inspect::Holder& holder() const;

    QList<inspect::Holder> m_holders;
    Step m_step = Step::Asking;
    std::optional<Error> m_error;
    QComboBox* m_holderChoice = nullptr;
    QLabel* m_state = nullptr;
    QLabel* m_expiry = nullptr;
    QLabel* m_waiting = nullptr;
    QLineEdit* m_reason;
    MessageBar* m_warning;
    MessageBar* m_standing;
    inspect::ReleaseWatch m_watch;
};

} // namespace lockscope::ui
