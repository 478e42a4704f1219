#include "ui/locks/list/LockList.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/list/LockTableView.h"
#include "ui/locks/list/NoMatchView.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

namespace lockscope::ui {

namespace {

QString captionOf(const LockListing& listing)
{
    if (listing.noMatch)
        return listing.rows.empty() ? QString() : LockList::tr("Whoever is stuck is stuck behind one of these:");
    return listing.query.search.understanding();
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
    const bool hasServer = hasRows || !explainMissingServer();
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
    } else if (listing.countOf({}) > 0) {
        m_empty->explain("search", tr("No lock is in this state"), tr("Any that come to be will appear here."),
                         {tr("Show all locks"), [this] { Q_EMIT allLocksRequested(); }});
    } else if (listing.stranded > 0) {
        m_empty->explain("waiters", tr("Waiters, but no lock"), tr("Clients wait for names that nobody holds."),
                         {tr("Show those names"), [this] { Q_EMIT strandedRequested(); }});
    } else if (scan.completedPasses > 0) {
        const auto none = tr("None was found on %1. New ones will appear here.").arg(m_session.place());
        m_empty->explain("unlocked", tr("No locks"), (none + u'\n' + status.nodes.databaseHint()).trimmed());
    } else if (scan.phase == inspect::ScanStatus::Phase::Stopped || scan.error) {
        m_empty->explain("search", tr("The scan is incomplete"),
                         tr("No lock has waiters. Others may be among the keys that were not scanned."),
                         {tr("Scan again"), [this] { m_session.inspector()->startScan(); }});
    } else {
        m_empty->explain("search", tr("Looking for locks…"), tr("None has waiters. The scan will find any others."));
    }
}

} // namespace lockscope::ui
