#pragma once

#include "lockscope/connections/Connection.h"

#include <QWidget>

class QAction;
class QHBoxLayout;
class QLabel;
class QToolButton;

namespace lockscope::ui {

class ConnectDialog;
class MessageBar;
class Session;
class WindowSettings;

/// The top of the window: the page's title, the connection chip and the padlock, and under them what is wrong with the
/// connection.
class ConnectionBar : public QWidget {
    Q_OBJECT

public:
    ConnectionBar(Session& session, WindowSettings& settings);

    void setTitle(const QString& title);
    void askForServer();
    /// Through the dialog, if a password or a tunnel has to be waited for.
    void connectTo(const connections::Connection& connection);
    /// While the page shows the past, that is what the chip names, and there is no padlock.
    void refresh(bool showsPast);
    /// A button at the left of the chip.
    void addChip(QWidget* chip);

    [[nodiscard]] QList<QAction*> connectActions() const;
    [[nodiscard]] QList<QAction*> padlockActions() const { return {m_allowChanges, m_markDisposable}; }

Q_SIGNALS:
    /// A passing note for the status bar.
    void noted(const QString& text);

private:
    void layOut();
    ConnectDialog* openDialog(const std::optional<connections::Connection>& suggestion);
    void showChip();
    void showPadlock();
    void showProblem();

    Session& m_session;
    WindowSettings& m_settings;
    QAction* m_connect;
    QAction* m_useSandbox;
    QAction* m_useSentinelSandbox;
    QAction* m_useClusterSandbox;
    QAction* m_copyCommand;
    QAction* m_allowChanges;
    QAction* m_markDisposable;
    QLabel* m_title;
    QToolButton* m_copyButton;
    QToolButton* m_chip;
    QToolButton* m_pastChip;
    QToolButton* m_padlock;
    QHBoxLayout* m_row = nullptr;
    MessageBar* m_problem;
};

} // namespace lockscope::ui
