#include "ui/shell/MainWindow.h"

#include "ui/lessons/LessonsPage.h"
#include "ui/load/LoadPage.h"
#include "ui/locks/LocksPage.h"
#include "ui/session/Session.h"
#include "ui/shell/ConnectionBar.h"
#include "ui/shell/LanguageMenu.h"
#include "ui/shell/RecentFiles.h"
#include "ui/shell/StatusBar.h"
#include "ui/shell/WatchBar.h"
#include "ui/widgets/Badge.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

Scheme savedScheme(const WindowSettings& settings)
{
    return valueNamed(settings.value("theme").toString(), schemeNames).value_or(Scheme::System);
}

/// Those of a menu that is out of sight would not work.
void keepShortcutsOf(const QMenu& menu, QWidget& window)
{
    for (auto* action : menu.actions()) {
        if (action->menu())
            keepShortcutsOf(*action->menu(), window);
        else if (!action->shortcut().isEmpty())
            window.addAction(action);
    }
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session)
    , m_pageActions(new QActionGroup(this))
{
    setWindowIcon(theme::applicationIcon());
    layOut();
    addMenus();
    // Only now: under a style sheet, Qt styles a widget anew each time that it or an ancestor gets a parent.
    theme::apply(savedScheme(m_settings));
    restoreLayout();

    connect(m_locks, &LocksPage::aboutToRelease, m_load, &LoadPage::noteForcedRelease);
    connect(m_locks, &LocksPage::traced, m_load, &LoadPage::addTrace);
    connect(m_locks, &LocksPage::traceResultRequested, this, [this] {
        m_load->showLatestTrace();
        showPage(m_load);
    });
    connect(m_locks, &LocksPage::connectionRequested, m_connection, &ConnectionBar::askForServer);
    connect(m_load, &LoadPage::runningChanged, m_status, &StatusBar::setLoadTestRunning);
    const auto showLocksUnder = [this](const QByteArray& prefix) {
        m_locks->showOnly(prefix);
        showPage(m_locks);
    };
    connect(m_load, &LoadPage::locksRequested, this, showLocksUnder);
    connect(m_lessons, &LessonsPage::locksRequested, this, showLocksUnder);
    connect(m_lessons, &LessonsPage::locksRemoved, this, [this] { m_locks->showOnly({}); });
    connect(m_connection, &ConnectionBar::noted, this,
            [this](const QString& text) { m_status->showMessage(text, 4000); });
    connectAlarms();
    connect(&session, &Session::changed, this, &MainWindow::refresh);
    connect(&session, &Session::refreshed, this, &MainWindow::refresh);

    showPage(m_locks);
    m_locks->focusSearch();
    refresh();
}

MainWindow::~MainWindow()
{
    saveLayout();
}

void MainWindow::connectAlarms()
{
    connect(m_watched, &WatchBar::refreshed, this, &MainWindow::refresh);
    connect(m_watched, &WatchBar::chosen, this,
            [this](const connections::Connection& connection) { showServer(connection, {}); });
    connect(&m_alarms, &Alarms::serverRequested, this, &MainWindow::showServer);
    connect(&m_alarms, &Alarms::mutingChanged, this, &MainWindow::refresh);
    connect(&m_alarms, &Alarms::notified, this, [this](const Notification& notification) {
        if (notification.isUrgent)
            QApplication::alert(this);
    });
    connect(&m_alarms, &Alarms::windowRequested, this, [this] {
        setWindowState(windowState() & ~Qt::WindowMinimized);
        raise();
        activateWindow();
    });
    connect(m_muted, &QToolButton::clicked, this, [this] {
        for (auto* action : m_alarms.muteActions())
            action->setChecked(false);
    });
}

void MainWindow::showServer(const connections::Connection& connection, const std::optional<QByteArray>& name)
{
    const auto isInView = [&] {
        return m_session.server() && m_session.connection().label == connection.label
            && isSameServer(m_session.connection(), connection);
    };
    const auto* watched = m_session.watchList().find(connection.label);
    showPage(m_locks);
    // Its tunnel is open already, and the padlock of the server in view stays as it is.
    if (!isInView() && watched && watched->inspector)
        m_session.connectTo(connections::Connection(watched->connection));
    else if (!isInView() && watched)
        connectTo(connections::Connection(watched->connection));
    if (isInView())
        m_locks->showLive(name);
}

bool MainWindow::event(QEvent* event)
{
    // The style sheet has the colours of the system's palette written into it.
    if (event->type() == QEvent::ThemeChange)
        QMetaObject::invokeMethod(this, [this] { theme::apply(savedScheme(m_settings)); }, Qt::QueuedConnection);
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const auto unsaved = m_load->unsavedWork();
    event->setAccepted(unsaved.isEmpty() || m_mayLoseWork);
    if (event->isAccepted() || findChild<QDialog*>("unsavedWork") != nullptr)
        return;
    showPage(m_load);
    auto* dialog = named("unsavedWork", new ConfirmDialog(tr("Quit without saving?"), tr("Quit"), this));
    dialog->addFact(tr("Not saved"), QLocale().createSeparatedList(unsaved));
    dialog->addNote(makeParagraph(
        tr("To keep them, cancel, and use Save Scenario As or Export Result in the File menu."), Tone::Muted));
    connect(
        dialog, &QDialog::accepted, this,
        [this] {
            m_mayLoseWork = true;
            close();
        },
        Qt::QueuedConnection);
    dialog->open();
}

void MainWindow::restoreLayout()
{
    constexpr QSize usual(1280, 720);
    resize(usual);
    if (const auto room = screen()->availableSize(); room.width() <= usual.width() || room.height() <= usual.height())
        setWindowState(Qt::WindowMaximized);
    applyLayout(m_settings.values(), *this);
    for (auto* tab : m_locks->drawerActions()) {
        if (m_settings.value("drawer") == tab->objectName())
            tab->trigger();
    }
}

void MainWindow::saveLayout()
{
    auto layout = m_presentation.usualLayout();
    const auto tabs = m_locks->drawerActions();
    const auto open = std::ranges::find_if(tabs, &QAction::isChecked);
    layout["drawer"] = open == tabs.end() ? QString() : (*open)->objectName();
    for (const auto& [key, value] : layout.asKeyValueRange())
        m_settings.setValue(key, value);
}

void MainWindow::connectTo(const connections::Connection& connection)
{
    m_connection->connectTo(connection);
}

void MainWindow::openScenario(const QString& pathOrName)
{
    m_load->open(pathOrName);
    showPage(m_load);
}

void MainWindow::openRecording(const QString& path)
{
    m_session.playback().open(path);
    showPage(m_locks);
}

void MainWindow::showFirstWatchedServer()
{
    const auto& watched = m_session.watchList().servers();
    if (watched.empty() || m_session.server() || m_session.isSandbox() || m_session.isPast())
        return;
    if (watched.front().inspector || watched.front().problem)
        showServer(connections::Connection(watched.front().connection), {});
    else
        connect(&m_session.watchList(), &WatchList::changed, this, &MainWindow::showFirstWatchedServer,
                Qt::ConnectionType(Qt::SingleShotConnection | Qt::QueuedConnection));
}

void MainWindow::layOut()
{
    m_connection = new ConnectionBar(m_session, m_settings);
    m_watched = new WatchBar(m_session, m_settings);
    m_muted = named("muted", makeTextButton("chip"));
    m_muted->setToolTip(plainToolTip(tr("Click to be notified again.")));
    m_connection->addChip(m_muted);
    m_status = new StatusBar(m_session);
    m_pages = new QStackedWidget;
    m_locks = new LocksPage(m_session);
    m_load = new LoadPage(m_session);
    m_lessons = new LessonsPage(m_session);
    addPage(m_locks, "showLocks", tr("&Locks"), "locked");
    addPage(m_load, "showLoadTest", tr("Load &test"), "chart");
    addPage(m_lessons, "showLessons", tr("Le&ssons"), "lessons");

    auto* settingsProblem = named("settingsProblem", new MessageBar(MessageBar::Closing::ByUser));
    auto* content = makeLayout<QVBoxLayout>(nullptr, theme::gap * 3 / 2, theme::gap * 5 / 4);
    content->addWidget(m_connection);
    content->addWidget(m_watched);
    content->addWidget(settingsProblem);
    content->addWidget(m_pages, 1);

    setCentralWidget(new QWidget);
    auto* row = makeLayout<QHBoxLayout>(centralWidget(), 0, 0);
    row->addWidget(makeRail());
    row->addLayout(content, 1);
    setStatusBar(m_status);

    if (const auto usable = m_settings.usable(); !usable)
        settingsProblem->say(Tone::Warning, usable.error().message);
}

void MainWindow::addPage(QWidget* page, const char* name, const QString& title, const QString& icon)
{
    auto* action = named(name, m_pageActions->addAction(theme::icon(icon, Tone::Muted, Tone::Accent), title));
    action->setCheckable(true);
    action->setIconText(withoutAccessKey(title));
    action->setToolTip(action->iconText());
    action->setIconVisibleInMenu(false);
    action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + m_pages->addWidget(page)));
    connect(action, &QAction::triggered, this, [this, page] { showPage(page); });
}

void MainWindow::showPage(QWidget* page)
{
    // A lesson does not run on the server in view, and needs the room.
    m_connection->setVisible(page != m_lessons);
    m_pages->setCurrentWidget(page);
    auto* action = m_pageActions->actions().at(m_pages->currentIndex());
    action->setChecked(true);
    m_connection->setTitle(action->iconText());
    for (auto* menu : std::as_const(m_pageMenus))
        menu->menuAction()->setVisible(menu == m_pageMenus.at(m_pages->currentIndex()));
    m_watched->setWanted(page == m_locks);
}

QWidget* MainWindow::makeRail()
{
    auto* rail = makeFrame("rail");
    auto* column = makeLayout<QVBoxLayout>(rail, theme::gap * 3 / 4, theme::gap / 2);
    column->addSpacing(theme::gap / 2);
    column->addWidget(new IconView(32, theme::applicationIcon()), 0, Qt::AlignHCenter);
    column->addSpacing(theme::gap);
    for (auto* action : m_pageActions->actions()) {
        auto* button = makeTextButton("page");
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        theme::keepScaled(button, [button] { button->setIconSize(QSize(20, 20) * theme::scale()); });
        setTextStyle(button, TextStyle::Caption);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        column->addWidget(button);
    }
    column->addStretch();
    return rail;
}

void MainWindow::addMenus()
{
    addFileMenu();

    auto* server = menuBar()->addMenu(tr("&Server"));
    server->addActions(m_connection->connectActions());
    server->addSeparator();
    server->addMenu(m_watched->menu());
    server->addActions(m_alarms.muteActions());
    server->addSeparator();
    server->addAction(m_status->scanAction());
    server->addActions(m_locks->traceActions());
    server->addSeparator();
    server->addActions(m_connection->padlockActions());

    auto* locks = addPageMenu(tr("&Locks"));
    locks->addAction(theme::icon("search"), tr("&Find"), QKeySequence::Find, this, [this] {
        showPage(m_locks);
        m_locks->focusSearch();
    });
    m_locks->fillMenu(locks);

    auto* run = addPageMenu(tr("&Run"));
    run->addActions(m_load->runActions());
    run->addSeparator();
    run->addMenu(tr("R&esults"))->addActions(m_load->resultActions());
    m_lessons->fillMenu(addPageMenu(tr("Less&on")));

    auto* view = menuBar()->addMenu(tr("&View"));
    view->addActions(m_pageActions->actions());
    view->addSeparator();
    view->addAction(m_locks->timelineAction());
    view->addActions(m_locks->drawerActions());
    view->addSeparator();
    view->addActions(m_presentation.actions());
    addThemeMenu(view);
    view->addMenu(new LanguageMenu(m_settings, this));

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About lockscope"), this, &MainWindow::showAbout);
    for (const auto* title : menuBar()->actions())
        keepShortcutsOf(*title->menu(), *this);

    // What an action does happens on its page, so that is where the user should be.
    for (auto* action : m_load->fileActions() + m_load->runActions() + m_load->resultActions()) {
        for (auto* each : action->menu() ? action->menu()->actions() : QList{action})
            connect(each, &QAction::triggered, this, [this] { showPage(m_load); });
    }
    connect(m_locks, &LocksPage::wanted, this, [this] { showPage(m_locks); });
}

QMenu* MainWindow::addPageMenu(const QString& title)
{
    return m_pageMenus.emplace_back(menuBar()->addMenu(title));
}

void MainWindow::addFileMenu()
{
    auto* recent = named("recentFiles", new RecentFiles(m_settings, this));
    connect(recent, &RecentFiles::chosen, this, &MainWindow::openScenario);
    connect(m_load, &LoadPage::fileUsed, recent, &RecentFiles::add);

    auto* file = menuBar()->addMenu(tr("&File"));
    file->addActions(m_load->fileActions());
    file->addMenu(recent);
    file->addSeparator();
    file->addAction(m_locks->openRecordingAction());
    file->addActions(m_locks->exportActions());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addThemeMenu(QMenu* view)
{
    auto* menu = view->addMenu(tr("T&heme"));
    auto* group = new QActionGroup(menu);
    for (const auto& [scheme, title] :
         {std::pair(Scheme::System, tr("&System")), {Scheme::Light, tr("&Light")}, {Scheme::Dark, tr("&Dark")}}) {
        auto* action = menu->addAction(title, this, [this, chosen = scheme] {
            theme::apply(chosen);
            m_settings.setValue("theme", nameOf(chosen, schemeNames));
        });
        action->setObjectName(nameOf(scheme, schemeNames));
        action->setCheckable(true);
        action->setChecked(scheme == savedScheme(m_settings));
        group->addAction(action);
    }
}

void MainWindow::showAbout()
{
    QMessageBox::about(this, tr("About lockscope"),
                       tr("lockscope %1\n\nAn inspector and load-testing console for Redis distributed locks.\n\n"
                          "It uses Qt %2, QCustomPlot, which is under the GPL, version 3, and Lucide’s icons, which "
                          "are under the ISC and MIT licences.\n\n"
                          "The Simplified Chinese is model-translated.")
                           .arg(LOCKSCOPE_VERSION, qVersion()));
}

void MainWindow::refresh()
{
    QStringList title{m_alarms.counts(), m_session.server() ? m_session.place() : QString(),
                      QStringLiteral("lockscope")};
    title.removeAll(QString());
    setWindowTitle(title.join(QStringLiteral(" – ")));
    m_alarms.refresh();
    m_muted->setVisible(m_alarms.isMuted());
    showMark(m_muted, {tr("Alarms muted"), "blocked", Tone::Warning});
    m_connection->refresh(m_session.isPast() && m_pages->currentWidget() == m_locks);
    m_status->refresh();
}

} // namespace lockscope::ui
