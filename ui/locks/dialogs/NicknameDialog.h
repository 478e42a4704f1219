#pragma once

#include "ui/widgets/ConfirmDialog.h"

class QLineEdit;

namespace lockscope::ui {

class MessageBar;
class Session;

/// Sets or removes a client's nickname. It stays open if that cannot be saved.
class NicknameDialog : public ConfirmDialog {
    Q_OBJECT

public:
    NicknameDialog(Session& session, QByteArray client, QWidget* parent);

    void accept() override;

private:
    Session& m_session;
    QByteArray m_client;
    QLineEdit* m_nickname;
    MessageBar* m_problem;
};

} // namespace lockscope::ui
