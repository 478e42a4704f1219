#include "ui/locks/list/LockModel.h"

#include "ui/locks/text/Wording.h"

#include <QtConcurrentRun>

namespace lockscope::ui {

namespace {

QList<Heading> lockHeadings()
{
    QList<Heading> headings;
    std::ranges::transform(tableColumns(), std::back_inserter(headings), &LockTableColumn::heading);
    return headings;
}

} // namespace

LockModel::LockModel(QObject* parent)
    : RowsModel(lockHeadings(), parent)
{
    connect(&m_arranging, &QFutureWatcherBase::finished, this, &LockModel::finishArranging);
    m_rest.setSingleShot(true);
    m_rest.callOnTimeout(this, [this] {
        if (m_hasNewSnapshot && !m_isArranging)
            arrange();
    });
}

void LockModel::setSnapshot(inspect::SnapshotPointer snapshot)
{
    m_latest = std::move(snapshot);
    m_hasNewSnapshot = true;
    if (!m_isArranging && !m_rest.isActive())
        arrange();
}

void LockModel::setFilter(const inspect::Search& search, std::optional<inspect::LockHealth> health)
{
    m_query.search = search;
    m_query.health = health;
    arrange();
}

void LockModel::setClientNames(const inspect::ClientNames& clientNames)
{
    m_query.clientNames = clientNames;
    arrange();
}

void LockModel::setGrouping(std::optional<inspect::GroupBy> groupBy)
{
    m_query.groupBy = groupBy;
    setAllExpanded(false);
}

void LockModel::setExpanded(const inspect::LockGroup& group, bool isExpanded)
{
    if (isExpanded == m_query.expandsGroups)
        m_query.exceptions.remove(group.key);
    else
        m_query.exceptions.insert(group.key);
    arrange();
}

void LockModel::setAllExpanded(bool areExpanded)
{
    m_query.expandsGroups = areExpanded;
    m_query.exceptions.clear();
    arrange();
}

void LockModel::sort(int column, Qt::SortOrder order)
{
    m_query.sortBy = static_cast<LockColumn>(std::clamp(column, 0, columnCount() - 1));
    m_query.order = order;
    arrange();
}

void LockModel::setStale(bool isStale)
{
    if (std::exchange(m_isStale, isStale) != isStale)
        arrange();
}

void LockModel::clear()
{
    m_wasCleared = true;
    m_latest = std::make_shared<inspect::Snapshot>();
    m_rest.stop();
    show(listLocks(m_latest, m_query));
}

void LockModel::arrange()
{
    m_hasNewQuery = std::exchange(m_isArranging, true);
    if (m_hasNewQuery)
        return;

    m_hasNewSnapshot = false;
    m_wasCleared = false;
    m_arrangingSince = now();
    m_arranging.setFuture(
        QtConcurrent::run([snapshot = m_latest, query = m_query] { return listLocks(snapshot, query); }));
}

void LockModel::finishArranging()
{
    auto listing = m_wasCleared ? nullptr : m_arranging.future().takeResult();
    m_isArranging = false;
    m_rest.start(std::chrono::floor<Milliseconds>(std::min<Duration>((now() - m_arrangingSince) * 5, 1s)));
    if (m_hasNewQuery)
        arrange();
    if (listing)
        show(std::move(listing));
}

void LockModel::show(ListingPointer listing)
{
    auto previous = std::exchange(m_listing, std::move(listing));
    replaceRows(m_listing->rows, [this](const LockRow& old) { return m_listing->rowOf(old.id()); });
    // Freeing thousands of locks takes time too.
    QThreadPool::globalInstance()->start([previous = std::move(previous)] {});
    Q_EMIT arranged();
}

bool LockModel::isStale(const inspect::TrackedLock& lock) const
{
    const auto& status = m_listing->snapshot->status;
    const auto oldestLiveRow = std::max<Duration>(10s, 2 * status.passTime);
    return m_isStale || isOutOfReach(lock, status)
        || m_listing->snapshot->moment() - lock.state().readAt > oldestLiveRow;
}

std::optional<Duration> LockModel::ttlOf(const inspect::TrackedLock& lock) const
{
    return lock.state().ttlAt(isStale(lock) ? lock.state().readAt : m_listing->snapshot->moment());
}

Cell LockModel::cellAt(int row, int column) const
{
    const auto& shown = rowAt(row);
    Cell cell;
    if (shown.lock)
        cell = m_columns[column].cell(*this, shown);
    else if (const auto groupCell = m_columns[column].groupCell)
        cell = groupCell(*this, *shown.group);
    if (shown.lock ? !isStale(*shown.lock) : !m_isStale)
        return cell;
    cell.tone = Tone::Muted;
    return cell.isBadge ? Cell::badge(staleMark()) : cell;
}

} // namespace lockscope::ui
