#include "ui/locks/drawer/Drawer.h"

#include "lockscope/inspect/text/Text.h"
#include "ui/locks/drawer/BlockingPane.h"
#include "ui/locks/drawer/LivePanes.h"
#include "ui/locks/drawer/PatternsPane.h"
#include "ui/locks/drawer/StoredPanes.h"
#include "ui/locks/trace/Tracing.h"
#include "ui/widgets/ElidedLabel.h"

#include <QActionGroup>
#include <QStackedWidget>

namespace lockscope::ui {

Drawer::Drawer(Session& session, MessageBar& messages, Tracing& tracing)
    : m_session(session)
    , m_tabs(new QActionGroup(this))
    , m_export(makeAction("exportDrawer", "save", tr("Export E&vents…"), tr("Export as CSV or JSON"),
                          Qt::CTRL | Qt::SHIFT | Qt::Key_D, this))
    , m_tabRow(makeLayout<QHBoxLayout>(nullptr, 0, theme::gap / 4))
    , m_source(named("feedSource", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_panes(new QStackedWidget)
    , m_historyPane(new HistoryPane(session))
{
    setProperty("look", "card");
    m_tabs->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    m_panes->setMinimumHeight(22 * theme::gap);
    m_source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_source->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    addTab(new EventsPane(session), makeAction("showEvents", "swap", tr("&Events"), tr("Events"), Qt::Key_F6, this),
           tr("Export E&vents…"));
    addTab(new PatternsPane(session),
           makeAction("showPatterns", "grid", tr("&Name Patterns"), tr("Patterns"), Qt::SHIFT | Qt::Key_F7, this),
           tr("Export Na&me Patterns…"));
    addTab(new HottestPane(session),
           makeAction("showHottest", "chart", tr("H&ottest Locks"), tr("Hottest"), Qt::Key_F7, this),
           tr("Export &Hottest Locks…"));
    auto* blockingPane = new BlockingPane(session, tracing);
    auto* blocking = addTab(
        blockingPane, makeAction("showBlocking", "deadlock", tr("&Blocking Tree"), tr("Blocking"), Qt::Key_F8, this),
        tr("Export &Blocking Tree…"));
    m_history = addTab(m_historyPane,
                       makeAction("showHistory", "clock", tr("H&istory"), tr("History"), Qt::CTRL | Qt::Key_H, this),
                       tr("Export &History…"));
    addTab(new AuditPane(session),
           makeAction("showAudit", "log", tr("&Audit Log"), tr("Audit log"), Qt::CTRL | Qt::Key_J, this),
           tr("Export Au&dit Log…"));
    m_tabRow->addWidget(m_source, 1);
    m_tabRow->addWidget(makeActionButton(m_export));

    auto* column = makeLayout<QVBoxLayout>(this, theme::gap / 2, theme::gap / 4);
    column->addLayout(m_tabRow);
    column->addWidget(m_panes, 1);

    connect(m_tabs, &QActionGroup::triggered, this, &Drawer::showChosenTab);
    connect(m_export, &QAction::triggered, this, [this, &messages] {
        askToExport([this] { return currentPane()->exportable(); }, m_session.background(), messages);
    });
    connect(blockingPane, &BlockingPane::resultRequested, this, &Drawer::traceResultRequested);
    connect(&tracing, &Tracing::started, this, [blocking] {
        if (!blocking->isChecked())
            blocking->trigger();
    });
    connect(m_historyPane, &HistoryPane::searched, this, &Drawer::historySearched);
    connect(&session, &Session::refreshed, this, &Drawer::showSource);
    connect(&session, &Session::serverChanged, this, &Drawer::showSource);
    showChosenTab();
}

QAction* Drawer::addTab(Pane* pane, QAction* action, const QString& exportText)
{
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    action->setData(m_panes->addWidget(pane));
    auto* tab = makeTextButton("tab");
    tab->setDefaultAction(m_tabs->addAction(action));
    // On a small screen they give way.
    tab->setMinimumWidth(8 * theme::gap);
    m_tabRow->addWidget(tab);
    connect(action, &QAction::triggered, m_export, [this, exportText] { m_export->setText(exportText); });
    connect(pane, &Pane::lockRequested, this, &Drawer::lockRequested);
    connect(pane, &Pane::patternRequested, this, &Drawer::patternRequested);
    return action;
}

QList<QAction*> Drawer::tabActions() const
{
    return m_tabs->actions();
}

Pane* Drawer::currentPane() const
{
    return qobject_cast<Pane*>(m_panes->currentWidget());
}

void Drawer::setSearch(const inspect::Search& search)
{
    for (auto* pane : findChildren<Pane*>())
        pane->setSearch(search);
}

void Drawer::showHistory()
{
    if (!m_history->isChecked())
        m_history->trigger();
}

void Drawer::refresh()
{
    currentPane()->refresh();
}

void Drawer::showEvent(QShowEvent* /*event*/)
{
    m_historyPane->setPageShown(true);
}

void Drawer::hideEvent(QHideEvent* /*event*/)
{
    m_historyPane->setPageShown(false);
}

void Drawer::showChosenTab()
{
    const auto* chosen = m_tabs->checkedAction();
    if (chosen)
        m_panes->setCurrentIndex(chosen->data().toInt());
    m_panes->setVisible(chosen != nullptr);
    m_export->setEnabled(chosen != nullptr);
    setSizePolicy(QSizePolicy::Preferred, chosen ? QSizePolicy::Preferred : QSizePolicy::Fixed);
}

void Drawer::showSource()
{
    const auto snapshot = m_session.snapshot();
    const auto& feed = snapshot->status.feed;
    const bool isLive = m_session.health() == Session::Health::Live && !m_session.isPast();
    using inspect::FeedState;
    m_source->setText(isLive ? tr("Source: %1").arg(sourceOf(feed)) : QString());
    m_source->setToolTip(plainToolTip(isLive ? blindSpotsOf(feed) : QString()));
    setTone(m_source,
            feed.state == FeedState::Dropped || feed.state == FeedState::Unavailable ? Tone::Warning : Tone::Muted);
}

} // namespace lockscope::ui
