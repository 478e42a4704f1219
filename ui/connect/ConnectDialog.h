#pragma once

#include "lockscope/connections/SshTunnel.h"
#include "ui/session/BackgroundWork.h"

#include <QDialog>

class QPushButton;

namespace lockscope::ui {

class ConnectionForm;
class MessageBar;
class SavedList;
class StepsView;

/// Chooses, imports, tests and saves connections. Show it with open(): it deletes itself when it closes, and what was
/// typed goes with it.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts with the suggestion in its fields.
    ConnectDialog(const std::optional<connections::Connection>& suggestion, BackgroundWork& background,
                  QWidget* parent);

    /// Asks for the profile first, if the file has several.
    void importFile(const QString& path);

    /// Gets the passwords and opens the tunnel, and closes only then.
    void accept() override;
    void done(int result) override;

Q_SIGNALS:
    /// It is ready for use.
    void connectionChosen(const lockscope::connections::Connection& connection);
    void sandboxChosen();

private:
    void layOut();
    QLayout* makeButtons();
    QPushButton* makeButton(const char* name, const QString& text, const std::function<void()>& action);
    void showConnection(const std::optional<connections::Connection>& connection);
    void reloadList(const QString& selected);
    void setBusy(bool isBusy);
    connections::SshListener announceTunnel(const connections::Connection& connection);

    void chooseFile();
    void importProfile(const QString& path, const QString& profile);
    void confirmRemoval();

    using Step = void (ConnectDialog::*)(const connections::Connection&);
    /// Goes on with what the form says and its passwords, or tells the user what is missing.
    void withPasswords(Step next);
    /// Returns whether one is missing.
    bool askForMissingPassword(const connections::Connection& connection, bool isSaving, const QString& keychainError);
    void connectToServer(const connections::Connection& entered);
    void test(const connections::Connection& connection);
    void save(const connections::Connection& connection);
    void remove(const QString& label);

    SavedList* m_list;
    ConnectionForm* m_form;
    StepsView* m_steps;
    MessageBar* m_message;
    QPushButton* m_remove = nullptr;
    QPushButton* m_test = nullptr;
    QPushButton* m_save = nullptr;
    QList<QWidget*> m_idleOnly;
    AsyncCalls m_calls;
};

} // namespace lockscope::ui
