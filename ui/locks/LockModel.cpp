#include "ui/locks/LockModel.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"
#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Table.h"

namespace lockscope::ui {

namespace {

constexpr auto oldestLiveRow = 10s;

int rowAmong(const std::vector<const inspect::TrackedLock*>& locks, const QByteArray& name)
{
    const auto found = std::ranges::find_if(locks, [&name](const auto* lock) { return lock->state().name == name; });
    return found == locks.end() ? -1 : static_cast<int>(found - locks.begin());
}

QVariant alignmentOf(LockColumn column)
{
    const bool isFigure = column == LockColumn::Count || column == LockColumn::HeldFor || column == LockColumn::Waiting;
    return static_cast<int>(Qt::AlignVCenter | (isFigure ? Qt::AlignRight : Qt::AlignLeft));
}

QString holderText(const inspect::LockState& lock)
{
    if (!lock.isHeld())
        return unknownValue;
    const auto first = shortOwner(lock.holders.first().owner);
    return lock.holders.size() == 1 ? first : QStringLiteral("%1 +%2").arg(first, formatCount(lock.holders.size() - 1));
}

} // namespace

void LockModel::setSnapshot(inspect::SnapshotPointer snapshot)
{
    m_latest = std::move(snapshot);
    arrange();
}

void LockModel::setFilter(const QString& search, LockFilter filter)
{
    m_query.search = search;
    m_query.filter = filter;
    arrange();
}

void LockModel::sort(int column, Qt::SortOrder order)
{
    m_query.sortBy = static_cast<LockColumn>(std::clamp(column, 0, lockColumnCount - 1));
    m_query.order = order;
    arrange();
}

void LockModel::setStale(bool isStale)
{
    if (std::exchange(m_isStale, isStale) != isStale)
        announceValues();
}

void LockModel::clear()
{
    ++m_clearings;
    m_latest = std::make_shared<inspect::Snapshot>();
    showRows(m_latest, {});
}

void LockModel::arrange()
{
    m_isOutdated = std::exchange(m_isArranging, true);
    if (m_isOutdated)
        return;

    m_worker.post([this, snapshot = m_latest, query = m_query, clearings = m_clearings] {
        auto finish = [this, snapshot, clearings, rows = selectRows(*snapshot, query)] {
            m_isArranging = false;
            if (m_isOutdated)
                arrange();
            if (clearings == m_clearings)
                showRows(snapshot, rows);
        };
        QMetaObject::invokeMethod(this, std::move(finish), Qt::QueuedConnection);
    });
}

/// Thousands of rows can come and go at once, and a signal for each would stall the view. So rows are added and removed
/// only at the end, and one change of layout puts each lock in its place.
void LockModel::showRows(inspect::SnapshotPointer snapshot, const LockRows& rows)
{
    const auto& [locks, counts] = rows;
    auto& shown = m_rows.locks;
    const auto before = rowCount();
    const auto after = static_cast<int>(locks.size());
    m_rows.counts = counts;

    if (after > before) {
        beginInsertRows({}, before, after - 1);
        shown.insert(shown.end(), locks.begin() + before, locks.end());
        endInsertRows();
    }
    moveRowsTo(locks);
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        shown.resize(static_cast<size_t>(after));
        endRemoveRows();
    }
    // Freeing thousands of locks takes time too.
    m_worker.post([previous = std::exchange(m_shown, std::move(snapshot))] {});
    announceValues();
    Q_EMIT arranged();
}

/// Replaces the first rows. The rest are about to be removed.
void LockModel::moveRowsTo(const std::vector<const inspect::TrackedLock*>& locks)
{
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const auto from = persistentIndexList();
    QModelIndexList to;
    QHash<int, int> newRows;
    for (const auto& old : from) {
        if (!newRows.contains(old.row()))
            newRows[old.row()] = rowAmong(locks, lockAt(old.row()).state().name);
        to << index(newRows[old.row()], old.column());
    }
    std::ranges::copy(locks, m_rows.locks.begin());
    changePersistentIndexList(from, to);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

void LockModel::announceValues()
{
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, lockColumnCount - 1));
}

const inspect::TrackedLock& LockModel::lockAt(int row) const
{
    return *m_rows.locks.at(static_cast<size_t>(row));
}

int LockModel::rowOf(const QByteArray& name) const
{
    return rowAmong(m_rows.locks, name);
}

bool LockModel::isStaleAt(int row) const
{
    const auto& state = lockAt(row).state();
    const auto& status = m_shown->status;
    const bool isOutOfReach = status.refreshedAt && status.isStaleAt(*status.refreshedAt, state);
    return m_isStale || isOutOfReach || now() - state.readAt > oldestLiveRow;
}

std::optional<Duration> LockModel::ttlAt(int row) const
{
    const auto& state = lockAt(row).state();
    return state.ttlAt(isStaleAt(row) ? state.readAt : now());
}

int LockModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.locks.size());
}

int LockModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : lockColumnCount;
}

QVariant LockModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto column = static_cast<LockColumn>(index.column());
    const auto& lock = lockAt(index.row());
    const bool stale = isStaleAt(index.row());

    switch (role) {
    case Qt::DisplayRole:
        return textOf(index.row(), column);
    case Qt::AccessibleTextRole:
        return exactTextOf(index.row(), column);
    case Qt::ToolTipRole:
        return plainToolTip(column == LockColumn::State && !stale ? evidenceSentence(lock)
                                                                  : exactTextOf(index.row(), column));
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case Qt::FontRole:
        return column == LockColumn::Name || column == LockColumn::Holder ? theme::font(TextStyle::Code) : QVariant();
    case Qt::ForegroundRole: {
        const bool isNotable = column == LockColumn::Name
                            || (column == LockColumn::Count && holdCountOf(lock.state()) > 1)
                            || (column == LockColumn::Waiting && lock.state().hasWaiters());
        return theme::color(isNotable && !stale ? Tone::Text : Tone::Muted);
    }
    case MarkRole:
        return column == LockColumn::State ? QVariant::fromValue(stale ? staleMark() : markOf(lock.verdict))
                                           : QVariant();
    default:
        return {};
    }
}

QString LockModel::textOf(int row, LockColumn column) const
{
    const auto& lock = lockAt(row);
    const auto& state = lock.state();
    switch (column) {
    case LockColumn::State:
        return isStaleAt(row) ? staleMark().word : inspect::labelOf(lock.verdict);
    case LockColumn::Name:
        return shownName(state.name);
    case LockColumn::Kind:
        return inspect::labelOf(state.kind);
    case LockColumn::Holder:
        return holderText(state);
    case LockColumn::Count:
        return state.isHeld() ? formatCount(holdCountOf(state)) : unknownValue;
    case LockColumn::HeldFor: {
        const auto held = lock.history.heldFor();
        return held ? briefDuration(*held) : unknownValue;
    }
    case LockColumn::Waiting: {
        const auto waiting = waitingCountOf(state);
        return waiting ? formatCount(*waiting) : unknownValue;
    }
    case LockColumn::Ttl:
        return describeTtl(state, ttlAt(row));
    }
    Q_UNREACHABLE();
}

QString LockModel::exactTextOf(int row, LockColumn column) const
{
    const auto& state = lockAt(row).state();
    if (column == LockColumn::Name)
        return escaped(state.name);
    if (column == LockColumn::Holder && state.isHeld()) {
        QStringList owners;
        for (const auto& holder : state.holders)
            owners << escaped(holder.field);
        return owners.join(u' ');
    }
    if (const auto left = ttlAt(row); column == LockColumn::Ttl && left)
        return tr("%1 ms").arg(formatCount(std::chrono::floor<Milliseconds>(*left).count()));
    return textOf(row, column);
}

QVariant LockModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= lockColumnCount)
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(static_cast<LockColumn>(section));
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};

    const std::array<std::pair<QString, QString>, lockColumnCount> headings{{
        {tr("State"), tr("What the lock has been seen to do. The most urgent sort first.")},
        {tr("Name"), tr("The lock's key.")},
        {tr("Kind"), tr("Spin locks and the members of a MultiLock look reentrant in Redis.")},
        {tr("Holder"), tr("The start of the client's id, and its thread.")},
        {tr("Holds"), tr("The hold count: how often the lock has been entered and not left.")},
        {tr("Held ≥"), tr("For how long this holder has been seen. It may have held it for longer.")},
        {tr("Waiting"), tr("Client processes that wait for it, or the length of a fair lock's queue.")},
        {tr("TTL"), tr("The time until it expires, unless it is renewed.")},
    }};
    const auto& [title, help] = headings.at(static_cast<size_t>(section));
    return role == Qt::DisplayRole ? title : plainToolTip(help);
}

} // namespace lockscope::ui
