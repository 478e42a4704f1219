#pragma once

#include "lockscope/connections/Connection.h"
#include "ui/shell/IdleDetector.h"
#include "ui/shell/Presentation.h"
#include "ui/shell/WindowSettings.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace lockscope::ui {

class ConnectionBar;
class LessonsPage;
class LoadPage;
class LocksPage;
class Session;
class StatusBar;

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

protected:
    bool event(QEvent* event) override;

private:
    void restoreLayout();
    void saveLayout();
    void addPage(QWidget* page, const char* name, const QString& title, const QString& icon);
    void showPage(QWidget* page);
    QWidget* makeRail();
    void layOut();
    void addMenus();
    void addFileMenu();
    void addThemeMenu(QMenu* view);
    void showAbout();
    void refresh();

    Session& m_session;
    WindowSettings m_settings;
    IdleDetector m_idleDetector{m_session};
    Presentation m_presentation{*this};
    QActionGroup* m_pageActions;
    QStackedWidget* m_pages = nullptr;
    ConnectionBar* m_connection = nullptr;
    StatusBar* m_status = nullptr;
    LocksPage* m_locks = nullptr;
    LoadPage* m_load = nullptr;
    LessonsPage* m_lessons = nullptr;
};

} // namespace lockscope::ui
