#include "ui/locks/LocksPage.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "ui/locks/details/LockDetails.h"
#include "ui/locks/details/LockView.h"
#include "ui/locks/drawer/Drawer.h"
#include "ui/locks/list/LockList.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/list/LockTableView.h"
#include "ui/locks/list/SearchBar.h"
#include "ui/locks/list/SummaryBar.h"
#include "ui/locks/menus/Exporting.h"
#include "ui/locks/timeline/TimelinePanel.h"
#include "ui/locks/trace/Tracing.h"
#include "ui/session/Session.h"
#include "ui/widgets/Columns.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Notice.h"

#include <QAction>
#include <QMenu>

namespace lockscope::ui {

namespace {

/// What a rule for the keys that are being sought would say.
QString globForSearch(const inspect::Search& search)
{
    if (search.isEmpty() || search.isException())
        return {};
    const auto typed = search.text().toUtf8();
    return typed.contains('*') ? search.text() : inspect::suggestedGlob(unescaped(typed).value_or(typed));
}

} // namespace

LocksPage::LocksPage(Session& session)
    : m_session(session)
    , m_export(makeAction("exportLocks", "save", tr("Export &Locks…"), tr("Export this list as CSV or JSON"),
                          Qt::CTRL | Qt::SHIFT | Qt::Key_E, this))
    , m_expand(makeAction("expandGroups", "chevron-down", tr("&Expand All Groups"), {}, Qt::CTRL | Qt::Key_BracketRight,
                          this))
    , m_collapse(makeAction("collapseGroups", "chevron-right", tr("Co&llapse All Groups"), {},
                            Qt::CTRL | Qt::Key_BracketLeft, this))
    , m_message(named("locksMessage", new Notice))
    , m_commands(new LockCommands(session, *m_message, this))
    , m_tracing(new Tracing(session, *m_message, this))
    , m_model(new LockModel(this))
    , m_summary(new SummaryBar)
    , m_timeline(new TimelinePanel(session.playback()))
    , m_search(new SearchBar({m_timeline->toggleAction(), m_tracing->traceAction()}, m_export))
    , m_list(new LockList(session, *m_model))
    , m_drawer(new Drawer(session, *m_message, *m_tracing))
    , m_details(new LockDetails(m_commands->actions()))
{
    m_clearWhenHidden.setInterval(1s);
    m_clearWhenHidden.setSingleShot(true);
    m_clearWhenHidden.callOnTimeout(m_model, &LockModel::clear);
    layOut();
    connectParts();
    connectTracing();
    connectActions();

    connect(&session, &Session::refreshed, this, &LocksPage::refresh);
    connect(&session, &Session::changed, this, &LocksPage::refresh);
    connect(&session, &Session::serverChanged, this, &LocksPage::resetPage);
    connect(&session, &Session::clientNamesChanged, this, [this] {
        m_model->setClientNames(m_session.clientNames());
        applyFilter();
    });
    m_model->setClientNames(session.clientNames());
}

void LocksPage::layOut()
{
    auto* left = new QWidget;
    auto* list = makeLayout<QVBoxLayout>(left);
    list->addWidget(m_search);
    list->addWidget(makeSplitter("drawerSplitter", Qt::Vertical, m_list, m_drawer, m_list), 1);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 5 / 4);
    column->addWidget(m_summary);
    column->addWidget(makeSplitter("detailsSplitter", Qt::Horizontal, left, m_details, left), 1);
    column->addWidget(m_timeline);
    m_message->floatOver(left);
}

void LocksPage::connectParts()
{
    const auto showAll = [this] { showOnly({}); };
    connect(m_model, &LockModel::arranged, this, &LocksPage::showList);
    connect(m_summary, &SummaryBar::changed, this, &LocksPage::applyFilter);
    connect(m_summary, &SummaryBar::warningsRequested, this,
            [this] { m_message->say(Tone::Warning, warnings().join(u'\n')); });
    connect(m_timeline, &TimelinePanel::lockRequested, this, [this](const QByteArray& name) {
        showOnly({});
        reveal(name);
    });
    connect(m_drawer, &Drawer::patternRequested, this, &LocksPage::showOnly);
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
    connect(&m_list->noMatch(), &NoMatchView::historyRequested, m_drawer, &Drawer::showHistory);
    connect(&m_list->noMatch(), &NoMatchView::ruleRequested, m_commands->actions().treatAsLocks, &QAction::trigger);
    connect(m_drawer, &Drawer::historySearched, &m_list->noMatch(), &NoMatchView::setLastEvent);
    connect(m_drawer, &Drawer::lockRequested, this, &LocksPage::reveal);
    connect(&m_details->lockView(), &LockView::choiceChanged, this, &LocksPage::showChosen);
    connect(m_commands, &LockCommands::aboutToRelease, this, &LocksPage::aboutToRelease);
    connect(m_commands, &LockCommands::attempted, m_drawer, &Drawer::refresh);
    // Or the focus would pass from the button that is now disabled to whatever is next.
    connect(m_commands, &LockCommands::attempted, this, [this] { m_list->table().setFocus(); });
}

void LocksPage::connectTracing()
{
    connect(m_commands, &LockCommands::hostWanted, m_tracing, &Tracing::findHost);
    connect(m_drawer, &Drawer::traceResultRequested, this, &LocksPage::traceResultRequested);
    connect(m_tracing, &Tracing::started, &m_session.playback(), &Playback::goLive);
    connect(m_tracing, &Tracing::deadlockFound, this, [this](const QByteArray& name) {
        if (!m_session.isPast())
            reveal(name);
    });
    connect(m_tracing, &Tracing::finished, this, [this](const load::RunResult& result, bool isLive) {
        Q_EMIT traced(result);
        if (!isLive)
            Q_EMIT traceResultRequested();
    });
}

void LocksPage::connectActions()
{
    const auto& actions = m_commands->actions();
    for (auto* action : exportActions() + drawerActions() + m_search->groupActions() + m_summary->choices()
                            + m_list->table().sortActions()
                            + QList{m_expand, m_collapse, actions.treatAsLocks, timelineAction(), openRecordingAction()}
                            + traceActions())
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

QAction* LocksPage::timelineAction() const
{
    return m_timeline->toggleAction();
}

QAction* LocksPage::openRecordingAction() const
{
    return m_timeline->openAction();
}

QList<QAction*> LocksPage::traceActions() const
{
    return {m_tracing->traceAction(), m_tracing->openLogAction()};
}

void LocksPage::fillMenu(QMenu* menu) const
{
    menu->addMenu(tr("&Show"))->addActions(m_summary->choices());
    menu->addMenu(tr("Sort &By"))->addActions(m_list->table().sortActions());
    menu->addMenu(tr("Col&umns"))->addActions(m_list->table().columns()->actions());
    menu->addActions(m_search->groupActions() + QList{m_expand, m_collapse});
    menu->addSeparator();
    menu->addActions(m_commands->actions().menu);
}

void LocksPage::showOnly(const QByteArray& prefix)
{
    m_search->setText(escaped(prefix));
    m_summary->showAll();
}

void LocksPage::showLive(const std::optional<QByteArray>& name)
{
    m_session.playback().goLive();
    showOnly({});
    m_isUsersChoice = false;
    if (name)
        reveal(*name);
    refresh();
}

void LocksPage::focusSearch()
{
    m_search->focusSearch();
}

void LocksPage::showEvent(QShowEvent* /*event*/)
{
    m_isShown = true;
    m_clearWhenHidden.stop();
    refresh();
}

void LocksPage::hideEvent(QHideEvent* /*event*/)
{
    m_isShown = false;
    m_clearWhenHidden.start();
    m_commands->setSubject({});
}

void LocksPage::resetPage()
{
    m_recordingPath = m_session.playback().path();
    m_chosen = {};
    m_isUsersChoice = false;
    m_focusedLock.reset();
    showOnly({});
    m_namesInView.clear();
    m_commands->setSubject({});
    m_model->clear();
    m_message->clear();
    m_warningsShown = 0;
}

void LocksPage::applyFilter()
{
    const inspect::Search search(m_search->text(), m_session.clientNames());
    m_model->setFilter(search, m_summary->filter());
    m_list->noMatch().setLastEvent({});
    m_drawer->setSearch(search);
}

void LocksPage::refresh()
{
    if (m_recordingPath != m_session.playback().path())
        resetPage();
    if (!m_isShown)
        return;
    // A long list follows the snapshots only now and then.
    if (m_model->isArranging())
        m_list->table().advanceBars();
    m_model->setSnapshot(m_session.shown());
    m_model->setStale(!m_session.isPast() && m_session.health() != Session::Health::Live);
    showSummary();
    chooseWorst();
    showChosen();
}

void LocksPage::showList()
{
    const auto& listing = *m_model->listing();
    m_list->table().highlight(m_chosen);
    m_export->setEnabled(!listing.rows.empty());
    if (!m_chosen.name)
        showChosen();

    auto names = m_list->table().namesInView();
    if (m_session.inspector() != nullptr && std::exchange(m_namesInView, names) != names)
        m_session.inspector()->setInView(names);
}

void LocksPage::showSummary()
{
    const auto snapshot = m_session.shown();
    const auto health = m_session.health();
    if (snapshot->past ? snapshot->status.refreshedAt.has_value() : health == Session::Health::Live)
        m_summary->showSnapshot(*snapshot);
    else if (snapshot->past)
        m_summary->showUnknown(snapshot->status.error ? tr("Nothing is known of this moment") : QString());
    else
        m_summary->showUnknown(health == Session::Health::Connecting ? tr("Connecting…")
                                                                     : tr("Whether a lock is stuck is not known"));

    // They are spelled out for a further warning, and not for a new figure in an old one.
    const auto all = warnings();
    m_summary->showWarnings(all);
    if (!snapshot->past && all.size() > std::exchange(m_warningsShown, all.size()) && m_message->isHidden())
        m_message->say(Tone::Warning, all.join(u'\n'));
}

QStringList LocksPage::warnings() const
{
    const auto snapshot = m_session.shown();
    const auto& status = snapshot->status;
    if (snapshot->past)
        return status.gap() ? QStringList{status.gap()->message} : QStringList();
    return m_session.fileProblems() + warningsOf(status, now()) + limitationsOf(status);
}

/// It stays with one lock for as long as no other is worse in health, so that the pane is still.
void LocksPage::chooseWorst()
{
    const auto snapshot = m_session.shown();
    const auto& worst = snapshot->overview.worst;
    auto chosen = m_chosen.name ? snapshot->findListed(*m_chosen.name) : nullptr;
    // What the user last dealt with must not hide the next incident.
    if (const auto stuck = snapshot->overview.of(inspect::LockHealth::Stuck);
        !snapshot->past && stuck > std::exchange(m_stuckCount, stuck) && m_chosen.name && !chosen)
        m_isUsersChoice = false;
    if (m_isUsersChoice || !m_search->text().isEmpty() || m_summary->filter())
        return;
    if (!chosen || (worst && healthOf(*worst) < healthOf(*chosen)))
        chosen = worst;
    m_chosen = {.name = chosen ? std::optional(chosen->state().name) : std::nullopt};
    // A lock in focus is read ten times a second, even while the window is idle.
    setFocusedLock(chosen && snapshot->past ? m_chosen.name : std::nullopt);
}

void LocksPage::setFocusedLock(const std::optional<QByteArray>& name)
{
    m_session.playback().setFocus(name);
    if (m_session.inspector() != nullptr && std::exchange(m_focusedLock, name) != name)
        m_session.inspector()->setFocus(name);
}

void LocksPage::showChosen()
{
    if (!m_isShown)
        return;
    const auto& listing = *m_model->listing();
    const auto* group = m_chosen.group ? listing.findGroup(*m_chosen.group) : nullptr;
    Subject subject;
    if (m_chosen.name)
        subject = showChosenLock(*m_chosen.name);
    else if (group)
        subject = showChosenGroup(*group);
    else
        m_details->showNothing();

    if (subject.glob.isEmpty() || listing.noMatch)
        subject.glob = globForSearch(listing.query.search);
    m_commands->setSubject(std::move(subject));
}

Subject LocksPage::showChosenLock(const QByteArray& name)
{
    const auto snapshot = m_session.shown();
    const auto focus = snapshot->focus && snapshot->focus->askedFor == name ? *snapshot->focus : inspect::Focus();
    Subject subject{.lock = focus.lock ? focus.lock : snapshot->findListed(name), .glob = inspect::suggestedGlob(name)};
    if (!subject.lock && snapshot->past) {
        m_details->showAbsent(name, snapshot->overview.isComplete);
        return subject;
    }
    if (!subject.lock) {
        m_details->showLookUp(name, focus.problem ? focus.problem : m_session.error());
        return subject;
    }

    const auto& state = subject.lock->state();
    subject.isStale = snapshot->status.isStaleAt(snapshot->moment(), state);
    m_details->showLock(*subject.lock, subject.isStale, *snapshot, m_session.clientNames());
    const bool isDeadlocked = subject.lock->verdict == inspect::Verdict::Deadlocked && !snapshot->past;
    m_details->lockView().showDeadlock(isDeadlocked ? m_tracing->deadlockOn(state.name) : nullptr);
    m_details->setHint(state.offersRelease() ? m_commands->obstacle() : warningOf(*state.library));
    subject.holder = m_details->lockView().chosenHolder();
    subject.waiter = m_details->lockView().chosenWaiter();
    return subject;
}

Subject LocksPage::showChosenGroup(const inspect::LockGroup& group)
{
    const bool isClient = group.by == inspect::GroupBy::Client;
    m_details->showGroup(group, titleOf(group), m_model->isStale(), m_session.isPast());
    m_details->setHint(isClient ? m_commands->obstacle() : QString());
    return {.isStale = m_model->isStale(), .client = isClient ? group.key : QByteArray()};
}

void LocksPage::choose(const RowId& id)
{
    m_chosen = id;
    m_isUsersChoice = true;
    setFocusedLock(id.name);
    showChosen();
}

void LocksPage::reveal(const QByteArray& name)
{
    choose({.name = name});
    auto& table = m_list->table();
    table.highlight(m_chosen);
    table.scrollTo(table.currentIndex());
}

void LocksPage::lookUp()
{
    const inspect::Search search(m_search->text());
    if (m_session.shownServer().isEmpty() || search.isEmpty() || search.isException())
        return;
    const auto name = unescaped(search.text().toUtf8());
    if (!name) {
        m_message->say(Tone::Danger, name.error().message);
        return;
    }
    m_message->clear();
    m_summary->showAll();
    reveal(*name);
}

Exportable LocksPage::exportable() const
{
    const auto listing = m_model->listing();
    return {listing->query.groupBy ? "lock-groups" : "locks", [listing](inspect::ExportFormat format) {
                return listing->query.groupBy ? inspect::exported(listing->groups, format)
                                              : inspect::exported(listing->locks, format, listing->query.clientNames);
            }};
}

} // namespace lockscope::ui
