#include "ui/locks/list/LockList.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/list/LockTableView.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

#include <QPushButton>

namespace lockscope::ui {

namespace {

QString captionOf(const LockListing& listing)
{
    if (listing.noMatch)
        return listing.rows.empty() ? QString() : LockList::tr("These locks have waiters:");
    return describeException(listing.query.search);
}

/// What the scan found that belongs to locks, but is none.
QString footnoteOf(const inspect::ScanStatus& scan)
{
    QStringList counts;
    if (scan.fencingCounters > 0)
        counts << LockList::tr("Fencing counters, which must stay: %1").arg(formatCount(scan.fencingCounters));
    if (scan.leftoverQueues > 0)
        counts << LockList::tr("Leftover queues, which block nobody: %1").arg(formatCount(scan.leftoverQueues));
    return counts.join(QStringLiteral(" · "));
}

} // namespace

LockList::LockList(Session& session, LockModel& model)
    : m_session(session)
    , m_model(model)
    , m_noMatch(named("noMatch", new NoMatchView))
    , m_caption(named("listCaption", makeParagraph({}, Tone::Accent)))
    , m_table(named("lockTable", new LockTableView(model)))
    , m_empty(named("listEmpty", new EmptyState))
    , m_footnote(named("listFootnote", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
{
    setProperty("look", "card");
    m_caption->setContentsMargins(theme::gap, theme::gap / 2, theme::gap, 0);
    m_footnote->setAlignment(Qt::AlignCenter);

    auto* column = makeLayout<QVBoxLayout>(this, theme::gap / 2, theme::gap / 4);
    column->addWidget(m_noMatch);
    column->addWidget(m_caption);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);
    column->addWidget(m_footnote);

    connect(&model, &LockModel::arranged, this, &LockList::refresh);
    connect(m_noMatch, &NoMatchView::clearingRequested, this, &LockList::allLocksRequested);
    refresh();
}

void LockList::refresh()
{
    const auto& listing = *m_model.listing();
    const bool hasRows = !listing.rows.empty();
    const bool hasServer = hasRows || !(listing.snapshot->past ? explainMissingPast() : explainMissingServer());
    const bool hasNoMatch = hasServer && listing.noMatch;
    if (hasNoMatch)
        m_noMatch->explain(*listing.noMatch, listing.query.search);
    else if (hasServer && !hasRows)
        explainEmptyList();

    m_noMatch->setVisible(hasNoMatch);
    m_table->setVisible(hasRows);
    m_empty->setVisible(!hasRows && !hasNoMatch);
    showIfAny(m_caption, captionOf(listing));
    showIfAny(m_footnote, hasNoMatch ? QString() : footnoteOf(listing.snapshot->status.scan));
}

bool LockList::explainMissingPast()
{
    const auto& status = m_model.listing()->snapshot->status;
    if (status.error)
        m_empty->explain("question", tr("Nothing is known of this moment"), abridged(status.error->message));
    else if (!status.refreshedAt)
        m_empty->explain("clock", tr("Reading the recording…"), {});
    return !status.refreshedAt;
}

bool LockList::explainMissingServer()
{
    const auto& snapshot = *m_model.listing()->snapshot;
    const auto health = m_session.health();
    if (health == Session::Health::Connecting || (health == Session::Health::Live && !snapshot.status.refreshedAt)) {
        m_empty->explain("server", m_session.server() ? tr("Connecting…") : tr("Starting the sandbox…"), {});
        return true;
    }
    if (health == Session::Health::Disconnected || (health == Session::Health::Stale && snapshot.locks.empty())) {
        m_empty->explain("server", tr("Not connected"), tr("Connect to a Redis server to see its locks."),
                         {tr("Connect…"), [this] { Q_EMIT connectionRequested(); }});
        return true;
    }
    return false;
}

void LockList::explainEmptyList()
{
    const auto& listing = *m_model.listing();
    const auto& status = listing.snapshot->status;
    const auto& scan = status.scan;

    if (status.gap() || (scan.unreadableKeys + scan.skippedKeys > 0 && listing.snapshot->locks.empty())) {
        m_empty->explain(
            "warning", tr("The list is partial"),
            tr("Nothing to show was found in the part that could be read. There may be locks in the rest."));
    } else if (listing.snapshot->overview.total() > 0) {
        m_empty->explain("search", tr("No lock is in this state"), {},
                         {tr("Show all locks"), [this] { Q_EMIT allLocksRequested(); }});
    } else if (listing.snapshot->past) {
        m_empty->explain("unlocked", tr("No locks"), tr("None was held at that moment."));
    } else if (scan.completedPasses > 0) {
        const auto none = tr("None was found on %1. New ones will appear here.").arg(m_session.place());
        m_empty->explain("unlocked", tr("No locks"), (none + u'\n' + databaseHint(status.nodes)).trimmed());
    } else if (scan.phase == inspect::ScanPhase::Stopped || scan.error) {
        m_empty->explain("search", tr("The scan is incomplete"),
                         tr("No lock has waiters. Others may be among the keys that were not scanned."),
                         {tr("Scan again"), [this] { m_session.inspector()->startScan(); }});
    } else {
        m_empty->explain("search", tr("Looking for locks…"), tr("None has waiters. The scan will find any others."));
    }
}

NoMatchView::NoMatchView()
    : m_headline(makeParagraph())
    , m_lastEvent(makeParagraph({}, Tone::Accent))
    , m_causes(makeParagraph({}, Tone::Muted))
    , m_history(named("seeHistory", new QPushButton(tr("See its history"))))
    , m_addRule(named("treatSearchAsLocks", new QPushButton(tr("Treat such keys as locks…"))))
{
    setTextStyle(m_headline, TextStyle::Strong);
    auto* showAll = named("showAllLocks", new QPushButton(tr("Show all locks")));
    auto* buttons = makeLayout<QHBoxLayout>();
    for (auto* button : {m_history, m_addRule, showAll})
        buttons->addWidget(button);
    buttons->addStretch();

    auto* column = makeLayout<QVBoxLayout>(this, theme::gap);
    for (auto* label : {m_headline, m_lastEvent, m_causes})
        column->addWidget(label);
    column->addLayout(buttons);
    column->addStretch();
    setLastEvent({});

    connect(m_history, &QPushButton::clicked, this, &NoMatchView::historyRequested);
    connect(m_addRule, &QPushButton::clicked, this, &NoMatchView::ruleRequested);
    connect(showAll, &QPushButton::clicked, this, &NoMatchView::clearingRequested);
}

void NoMatchView::explain(const inspect::NoMatch& noMatch, const inspect::Search& search)
{
    QStringList causes;
    for (const auto& cause : noMatch.causes)
        causes << tr("•  %1").arg(abridged(cause));
    m_headline->setText(abridged(noMatch.headline));
    m_causes->setText(causes.join(u'\n'));
    m_addRule->setVisible(!search.isException() && search.clients().isEmpty());
}

void NoMatchView::setLastEvent(const std::optional<inspect::ObservedEvent>& event)
{
    m_lastEvent->setVisible(event.has_value());
    m_history->setVisible(event.has_value());
    if (event) {
        m_lastEvent->setText(tr("Last in the history, at %1: %2 · %3")
                                 .arg(timeCell(event->timeMs, u"yyyy-MM-dd HH:mm:ss").text, shownName(event->name),
                                      inspect::labelOf(event->kind)));
    }
}

} // namespace lockscope::ui
