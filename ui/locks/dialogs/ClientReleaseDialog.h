#pragma once

#include "lockscope/inspect/release/ForcedRelease.h"
#include "ui/session/BackgroundWork.h"
#include "ui/widgets/ConfirmDialog.h"

class QLineEdit;
class QTableView;

namespace lockscope::ui {

class MessageBar;
class Session;
class StepModel;

/// Previews the release of all that one client holds, carries it out, and shows each lock's outcome.
class ClientReleaseDialog : public ConfirmDialog {
    Q_OBJECT

public:
    ClientReleaseDialog(Session& session, const QByteArray& client, QWidget* parent);
    ~ClientReleaseDialog() override;

    void accept() override;
    /// While locks are being released, this stops that and leaves the outcomes on show.
    void reject() override;

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);

private:
    void makePlan();
    void showPlan(const inspect::ReleasePlan& plan);
    void showWarnings();
    void enableConfirmation();
    void finish(const std::optional<Error>& error);

    Session& m_session;
    QByteArray m_client;
    StepModel* m_steps;
    QTableView* m_table;
    QLineEdit* m_reason;
    MessageBar* m_message;
    bool m_isReleasing = false;
    bool m_isConfirmed = false;
    ClosingPointer<inspect::ForcedRelease> m_release;
};

} // namespace lockscope::ui
