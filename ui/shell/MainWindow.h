#pragma once

#include "lockscope/connections/Connection.h"
#include "ui/shell/Alarms.h"
#include "ui/shell/IdleDetector.h"
#include "ui/shell/Presentation.h"
#include "ui/shell/WindowSettings.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;
class QToolButton;

namespace lockscope::ui {

class ConnectionBar;
class LessonsPage;
class LoadPage;
class LocksPage;
class Session;
class StatusBar;
class WatchBar;

/// The rail, the menus and the bars around the pages. Destroying it stops a load test and waits for its clean-up.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);
    ~MainWindow() override;

    /// Gets its passwords and opens its tunnel first.
    void connectTo(const connections::Connection& connection);
    /// Shows a file or a built-in scenario on the Load test page. It does not start it.
    void openScenario(const QString& pathOrName);
    void openRecording(const QString& path);
    /// Once it has been opened, unless the user has gone to another server by then.
    void showFirstWatchedServer();

    [[nodiscard]] Alarms& alarms() { return m_alarms; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void restoreLayout();
    void saveLayout();
    void addPage(QWidget* page, const char* name, const QString& title, const QString& icon);
    void showPage(QWidget* page);
    QWidget* makeRail();
    void layOut();
    void addMenus();
    void addFileMenu();
    QMenu* addPageMenu(const QString& title);
    void connectAlarms();
    void showServer(const connections::Connection& connection, const std::optional<QByteArray>& name);
    void addThemeMenu(QMenu* view);
    void showAbout();
    void refresh();

    Session& m_session;
    WindowSettings m_settings;
    IdleDetector m_idleDetector{m_session};
    Presentation m_presentation{*this};
    Alarms m_alarms{m_session, this};
    bool m_mayLoseWork = false;
    QActionGroup* m_pageActions;
    /// In the order of the pages. Only that of the page in view is in the bar.
    QList<QMenu*> m_pageMenus;
    WatchBar* m_watched = nullptr;
    QToolButton* m_muted = nullptr;
    QStackedWidget* m_pages = nullptr;
    ConnectionBar* m_connection = nullptr;
    StatusBar* m_status = nullptr;
    LocksPage* m_locks = nullptr;
    LoadPage* m_load = nullptr;
    LessonsPage* m_lessons = nullptr;
};

} // namespace lockscope::ui
