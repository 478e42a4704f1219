#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace lockscope::ui {

class Session;

/// The server, the data's age, the scan's progress, and our own load.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Session& session);

    void refresh();
    void setLoadTestRunning(bool isRunning);

    /// Stops the scan, or starts it again.
    [[nodiscard]] QAction* scanAction() const { return m_toggleScan; }

private:
    void showScan();

    Session& m_session;
    QAction* m_toggleScan;
    QLabel* m_age;
    QLabel* m_loadTest;
    QLabel* m_scan;
    QProgressBar* m_progress;
    QLabel* m_commands;
};

} // namespace lockscope::ui
