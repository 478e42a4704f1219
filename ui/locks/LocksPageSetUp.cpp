#include "ui/locks/LocksPage.h"

#include "ui/locks/Exporting.h"
#include "ui/locks/LockCommands.h"
#include "ui/locks/details/LockDetails.h"
#include "ui/locks/details/LockView.h"
#include "ui/locks/drawer/Drawer.h"
#include "ui/locks/list/CountBar.h"
#include "ui/locks/list/LockList.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/list/LockTableView.h"
#include "ui/locks/list/NoMatchView.h"
#include "ui/locks/list/SearchBar.h"
#include "ui/session/Session.h"
#include "ui/widgets/Columns.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QMenu>

namespace lockscope::ui {

LocksPage::LocksPage(Session& session)
    : m_session(session)
    , m_export(makeAction("exportLocks", "save", tr("Export &Locks…"), tr("Export this list as CSV or JSON"),
                          Qt::CTRL | Qt::SHIFT | Qt::Key_E, this))
    , m_expand(makeAction("expandGroups", "chevron-down", tr("&Expand All Groups"), {}, Qt::CTRL | Qt::Key_BracketRight,
                          this))
    , m_collapse(makeAction("collapseGroups", "chevron-right", tr("Co&llapse All Groups"), {},
                            Qt::CTRL | Qt::Key_BracketLeft, this))
    , m_warnings(named("serverWarnings", new MessageBar(MessageBar::Closing::ByUser)))
    , m_message(named("locksMessage", new MessageBar(MessageBar::Closing::ByUser)))
    , m_commands(new LockCommands(session, *m_message, this))
    , m_model(new LockModel(this))
    , m_counts(new CountBar)
    , m_search(new SearchBar(m_export))
    , m_list(new LockList(session, *m_model))
    , m_drawer(new Drawer(session, *m_message))
    , m_details(new LockDetails(m_commands->actions()))
{
    m_absence.setInterval(1s);
    m_absence.setSingleShot(true);
    m_absence.callOnTimeout(m_model, &LockModel::clear);
    layOut();
    connectParts();
    connectActions();

    connect(&session, &Session::refreshed, this, &LocksPage::refresh);
    connect(&session, &Session::changed, this, &LocksPage::refresh);
    connect(&session, &Session::serverChanged, this, &LocksPage::startAfresh);
    connect(&session, &Session::nicknamesChanged, this, [this] {
        m_model->setNicknames(m_session.nicknames());
        applyFilter();
    });
    m_model->setNicknames(session.nicknames());
}

void LocksPage::layOut()
{
    auto* left = new QWidget;
    auto* list = makeLayout<QVBoxLayout>(left);
    list->addWidget(m_search);
    list->addWidget(makeSplitter("drawerSplitter", Qt::Vertical, m_list, m_drawer, m_list), 1);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 5 / 4);
    column->addWidget(m_warnings);
    column->addWidget(m_counts);
    column->addWidget(m_message);
    column->addWidget(makeSplitter("detailsSplitter", Qt::Horizontal, left, m_details, left), 1);
}

void LocksPage::connectParts()
{
    const auto showAll = [this] { showOnly({}); };
    connect(m_model, &LockModel::arranged, this, &LocksPage::showList);
    connect(m_counts, &CountBar::changed, this, &LocksPage::applyFilter);
    connect(m_search, &SearchBar::textChanged, this, &LocksPage::applyFilter);
    connect(m_search, &SearchBar::lookUpRequested, this, &LocksPage::lookUp);
    connect(m_search, &SearchBar::listRequested, this, [this] { m_list->table().setFocus(Qt::TabFocusReason); });
    connect(m_search, &SearchBar::groupingChanged, this, [this] {
        m_chosen.group.reset();
        m_model->setGrouping(m_search->grouping());
    });
    connect(&m_list->table(), &LockTableView::rowChosen, this, &LocksPage::choose);
    connect(m_list, &LockList::connectionRequested, this, &LocksPage::connectionRequested);
    connect(m_list, &LockList::allLocksRequested, this, showAll);
    connect(m_list, &LockList::strandedRequested, m_counts, &CountBar::showStranded);
    connect(&m_list->noMatch(), &NoMatchView::historyRequested, m_drawer, &Drawer::showHistory);
    connect(&m_list->noMatch(), &NoMatchView::ruleRequested, m_commands->actions().treatAsLocks, &QAction::trigger);
    connect(m_drawer, &Drawer::historySearched, &m_list->noMatch(), &NoMatchView::setLastEvent);
    connect(m_drawer, &Drawer::lockRequested, this, &LocksPage::reveal);
    connect(&m_details->lockView(), &LockView::choiceChanged, this, &LocksPage::showChosen);
    connect(m_commands, &LockCommands::aboutToRelease, this, &LocksPage::aboutToRelease);
    connect(m_commands, &LockCommands::attempted, m_drawer, &Drawer::refresh);
}

void LocksPage::connectActions()
{
    const auto& actions = m_commands->actions();
    for (auto* action : exportActions() + drawerActions() + m_search->groupActions() + m_counts->choices()
                            + m_list->table().sortActions() + QList{m_expand, m_collapse, actions.treatAsLocks})
        connect(action, &QAction::triggered, this, &LocksPage::wanted);
    connect(m_export, &QAction::triggered, this,
            [this] { askToExport([this] { return exportable(); }, m_session.background(), *m_message); });
    for (auto* action : {m_expand, m_collapse}) {
        action->setEnabled(false);
        connect(m_search, &SearchBar::groupingChanged, action,
                [this, action] { action->setEnabled(m_search->grouping().has_value()); });
    }
    connect(m_expand, &QAction::triggered, this, [this] { m_model->setAllExpanded(true); });
    connect(m_collapse, &QAction::triggered, this, [this] { m_model->setAllExpanded(false); });

    m_list->table().setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->table().addActions(actions.menu);
}

QList<QAction*> LocksPage::exportActions() const
{
    return {m_export, m_drawer->exportAction()};
}

QList<QAction*> LocksPage::drawerActions() const
{
    return m_drawer->tabActions();
}

void LocksPage::fillMenu(QMenu* menu) const
{
    menu->addMenu(tr("&Show"))->addActions(m_counts->choices());
    menu->addMenu(tr("Sort &By"))->addActions(m_list->table().sortActions());
    menu->addMenu(tr("Col&umns"))->addActions(m_list->table().columns()->actions());
    menu->addActions(m_search->groupActions() + QList{m_expand, m_collapse});
    menu->addSeparator();
    menu->addActions(m_commands->actions().menu);
}

} // namespace lockscope::ui
