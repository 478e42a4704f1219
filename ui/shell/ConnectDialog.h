#pragma once

#include "lockscope/redis/Server.h"

#include <QDialog>

class QLineEdit;

namespace lockscope::ui {

class MessageBar;

/// Asks for a server. Show it with open(): it deletes itself when it closes, and what was typed goes with it.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    /// `url` and `user` are suggestions.
    ConnectDialog(const QString& url, const QString& user, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void serverChosen(const lockscope::redis::Server& server);
    void sandboxChosen();

private:
    QLineEdit* m_url;
    QLineEdit* m_user;
    QLineEdit* m_password;
    MessageBar* m_problem;
};

} // namespace lockscope::ui
