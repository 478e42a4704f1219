#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/inspect/ClientReleaser.h"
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
    void showPlan(const inspect::ClientReleasePlan& plan, const inspect::Status& status);
    void enableConfirmation();
    void finish(const std::optional<Error>& error);

    /// With the tunnel that it may need.
    connections::Connection m_connection;
    StepModel* m_steps;
    QTableView* m_table;
    QLineEdit* m_reason;
    MessageBar* m_message;
    bool m_isReleasing = false;
    std::shared_ptr<const inspect::ClientWatch> m_watch;
    std::unique_ptr<inspect::ClientReleaser> m_releaser;
};

} // namespace lockscope::ui
