#include "ui/locks/LocksPage.h"

#include "lockscope/base/Escaping.h"
#include "ui/locks/AuditView.h"
#include "ui/locks/FilterBar.h"
#include "ui/locks/LockDetails.h"
#include "ui/locks/LockModel.h"
#include "ui/locks/LockTable.h"
#include "ui/locks/ReleaseDialog.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QStackedWidget>

namespace lockscope::ui {

LocksPage::LocksPage(Session& session)
    : m_session(session)
    , m_release(named("releaseLock", new QAction(theme::icon("unlocked"), tr("&Release Lock…"), this)))
    , m_showAudit(
          named("showAudit", new QAction(theme::icon("log", Tone::Muted, Tone::Accent), tr("&Audit Log"), this)))
    , m_model(new LockModel(this))
    , m_filters(new FilterBar)
    , m_message(named("locksMessage", new MessageBar(MessageBar::Closing::ByUser)))
    , m_list(new QStackedWidget)
    , m_table(named("lockTable", new LockTable(*m_model)))
    , m_empty(named("listEmpty", new EmptyState))
    , m_details(new LockDetails(m_release))
    , m_audit(new AuditView(session))
{
    m_release->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
    m_release->setEnabled(false);
    m_showAudit->setShortcut(Qt::CTRL | Qt::Key_J);
    m_showAudit->setCheckable(true);
    m_showAudit->setIconVisibleInMenu(false);
    m_showAudit->setIconText(tr("Audit log"));
    m_frames.setInterval(33ms);
    layOut();

    connect(&m_frames, &QTimer::timeout, this, &LocksPage::showFrame);
    connect(&session, &Session::snapshotTaken, this, &LocksPage::refresh);
    connect(&session, &Session::changed, this, &LocksPage::refresh);
    connect(&session, &Session::serverChanged, this, [this] {
        m_chosen.reset();
        m_model->clear();
        m_message->clear();
    });
    connect(m_model, &LockModel::arranged, this, &LocksPage::showList);
    connect(m_filters, &FilterBar::changed, this,
            [this] { m_model->setFilter(m_filters->search(), m_filters->filter()); });
    connect(m_filters, &FilterBar::lookUpRequested, this, &LocksPage::lookUp);
    connect(m_table, &LockTable::lockChosen, this, &LocksPage::choose);
    connect(m_release, &QAction::triggered, this, &LocksPage::askToRelease);
    connect(m_showAudit, &QAction::toggled, m_audit, &QWidget::setVisible);
}

void LocksPage::layOut()
{
    auto* auditButton = makeTextButton("chip");
    auditButton->setDefaultAction(m_showAudit);
    auto* top = makeLayout<QHBoxLayout>(nullptr, 0, 3 * theme::gap);
    top->addWidget(m_filters, 1);
    top->addWidget(auditButton);

    m_list->addWidget(m_empty);
    m_list->addWidget(m_table);
    auto* listCard = makeFrame("card");
    makeLayout<QVBoxLayout>(listCard, theme::gap / 2)->addWidget(m_list);
    auto* left = makeSplitter("auditSplitter", Qt::Vertical, listCard, m_audit, listCard);
    m_audit->hide();

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 5 / 4);
    column->addLayout(top);
    column->addWidget(m_message);
    column->addWidget(makeSplitter("detailsSplitter", Qt::Horizontal, left, m_details, left), 1);
}

void LocksPage::showOnly(const QByteArray& prefix)
{
    m_filters->reset(escaped(prefix));
}

void LocksPage::focusSearch()
{
    m_filters->focusSearch();
}

void LocksPage::showEvent(QShowEvent* /*event*/)
{
    m_frames.start();
    refresh();
}

void LocksPage::hideEvent(QHideEvent* /*event*/)
{
    m_frames.stop();
    m_release->setEnabled(false);
}

void LocksPage::refresh()
{
    if (!m_frames.isActive())
        return;
    m_model->setStale(m_session.health() != Session::Health::Live);
    m_model->setSnapshot(m_session.snapshot());
    showChosen();
}

void LocksPage::showFrame()
{
    // A server that hangs sends no snapshot to say so.
    if (m_model->isStale() != (m_session.health() != Session::Health::Live))
        refresh();
    else if (!m_model->isStale())
        m_table->advanceBars();
}

void LocksPage::showList()
{
    m_filters->showCounts(*m_model, !m_model->isStale());
    m_table->highlight(m_chosen);
    if (m_model->rowCount() == 0)
        explainEmptyList();
    m_list->setCurrentIndex(m_model->rowCount() == 0 ? 0 : 1);
}

void LocksPage::explainEmptyList()
{
    const auto& snapshot = m_model->snapshot();
    const auto& scan = snapshot.status.scan;
    const auto health = m_session.health();

    if (health == Session::Health::Connecting || (health == Session::Health::Live && !snapshot.status.refreshedAt)) {
        m_empty->explain("server", m_session.server() ? tr("Connecting…") : tr("Starting the sandbox…"), {});
    } else if (health == Session::Health::Disconnected
               || (health == Session::Health::Stale && snapshot.locks.empty())) {
        m_empty->explain("server", tr("Not connected"), tr("Connect to a Redis server to see its locks."),
                         {tr("Connect…"), [this] { Q_EMIT connectionRequested(); }});
    } else if (snapshot.status.gap() || (scan.unreadableKeys > 0 && snapshot.locks.empty())) {
        m_empty->explain(
            "warning", tr("The list is partial"),
            tr("Nothing to show was found in the part that could be read. There may be locks in the rest."));
    } else if (!snapshot.locks.empty()) {
        m_empty->explain(
            "search", tr("Nothing matches this filter"),
            tr("A lock that the scan has not reached can be looked up: type its exact name and press Enter."),
            {tr("Show all locks"), [this] { m_filters->reset(); }});
    } else if (scan.completedPasses > 0) {
        const auto none = tr("None was found on %1. New ones will appear here.").arg(m_session.place());
        m_empty->explain("unlocked", tr("No locks"), (none + u'\n' + snapshot.status.nodes.databaseHint()).trimmed());
    } else if (scan.phase == inspect::ScanStatus::Phase::Stopped || scan.error) {
        m_empty->explain("search", tr("The scan is incomplete"),
                         tr("No lock has waiters. Others may be among the keys that were not scanned."),
                         {tr("Scan again"), [this] { m_session.inspector()->startScan(); }});
    } else {
        m_empty->explain("search", tr("Looking for locks…"), tr("None has waiters. The scan will find any others."));
    }
}

inspect::LockPointer LocksPage::chosenLock() const
{
    if (!m_chosen)
        return nullptr;
    const auto snapshot = m_session.snapshot();
    const auto& focus = snapshot->focus;
    const bool isAnswered = focus && focus->name == *m_chosen && focus->lock;
    return isAnswered ? focus->lock : snapshot->find(*m_chosen);
}

void LocksPage::showChosen()
{
    const auto lock = chosenLock();
    const auto snapshot = m_session.snapshot();
    const bool isStale = lock && snapshot->status.isStaleAt(now(), lock->state());
    if (lock)
        m_details->showLock(*lock, isStale);
    else if (!m_chosen)
        m_details->showNothing();
    else if (snapshot->focus && snapshot->focus->name == *m_chosen && snapshot->focus->problem)
        m_details->showLookUp(*m_chosen, snapshot->focus->problem);
    else
        m_details->showLookUp(*m_chosen, m_session.error());

    const bool isReleasable = lock && lock->state().isHeld() && !isStale && !snapshot->status.nodes.isReplica;
    m_release->setEnabled(isReleasable && m_session.changesAllowed());
    if (!m_session.canAllowChanges())
        m_details->setReleaseHint(tr("This connection is locked to read-only."));
    else if (snapshot->status.nodes.isReplica)
        m_details->setReleaseHint(tr("This is a replica. Release it on the primary."));
    else
        m_details->setReleaseHint(m_session.changesAllowed() ? QString()
                                                             : tr("Read-only. To release it, open the padlock."));
}

void LocksPage::choose(const std::optional<QByteArray>& name)
{
    m_chosen = name;
    m_session.inspector()->setFocus(name);
    showChosen();
}

void LocksPage::lookUp()
{
    if (!m_session.server() || m_filters->search().isEmpty())
        return;
    const auto name = unescaped(m_filters->search().toUtf8());
    if (!name) {
        m_message->say(Tone::Danger, name.error().message);
        return;
    }
    m_message->clear();
    m_filters->reset(m_filters->search());
    choose(*name);
    m_table->highlight(m_chosen);
    m_table->scrollTo(m_table->currentIndex());
}

void LocksPage::askToRelease()
{
    const auto lock = chosenLock();
    if (!lock || !lock->state().isHeld())
        return;
    m_message->clear();

    auto* dialog = new ReleaseDialog(m_session, *lock, this);
    connect(dialog, &ReleaseDialog::aboutToRelease, this, &LocksPage::aboutToRelease);
    connect(dialog, &ReleaseDialog::attempted, this, [this](const inspect::AuditEntry& attempt) {
        m_audit->refresh();
        if (attempt.outcome == inspect::ReleaseOutcome::Released)
            m_message->say(Tone::Good, abridged(attempt.message));
    });
    connect(&m_session, &Session::changed, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace lockscope::ui
