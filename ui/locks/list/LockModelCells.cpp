#include "ui/locks/list/LockModel.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "ui/locks/Wording.h"

namespace lockscope::ui {

namespace {

Cell blockedCell(std::optional<Duration> blockedFor)
{
    return {.text = briefDuration(blockedFor), .tone = blockedFor >= 1s ? Tone::Warning : Tone::Muted};
}

} // namespace

QList<Heading> LockModel::lockHeadings()
{
    using enum Heading::Look;
    return {
        {tr("State"), 17, Words, 0, tr("What the lock has been seen to do. The most urgent sort first.")},
        {tr("Name"), 0, Code, 0, tr("The lock's key.")},
        {tr("Kind"), 11, Words, roomForAllColumns, tr("Spin locks and the members of a MultiLock look reentrant.")},
        {tr("Holder"), 16, Code, 78, tr("The client's nickname or the start of its id, and its thread.")},
        {tr("Holds"), 5, Figure, roomForAllColumns, tr("How often the lock has been entered and not left.")},
        {tr("Held ≥"), 6, Figure, 104, tr("For how long this holder has been seen. It may have held it for longer.")},
        {tr("Blocked ≥"), 9, Figure, 0,
         tr("For how long this holder has been seen to keep others waiting. Ties go to the most waiters, and then to "
            "the most urgent state.")},
        {tr("Waiting"), 7, Figure, 52, tr("Client processes that wait for it, or the length of a fair lock's queue.")},
        {tr("TTL"), 13, Words, 68, tr("The time until it expires, unless it is renewed.")},
    };
}

Cell LockModel::cellAt(int row, int column) const
{
    const auto& shown = rowAt(row);
    auto cell = shown.lock ? lockCell(shown, static_cast<LockColumn>(column))
                           : groupCell(*shown.group, static_cast<LockColumn>(column));
    if (shown.lock ? !isStale(*shown.lock) : !m_isStale)
        return cell;
    cell.tone = Tone::Muted;
    return cell.isBadge ? Cell::badge(staleMark()) : cell;
}

Cell LockModel::lockCell(const LockRow& row, LockColumn column) const
{
    const auto& lock = *row.lock;
    const auto& state = lock.state();
    switch (column) {
    case LockColumn::State:
        return verdictCell(lock);
    case LockColumn::Name: {
        auto cell = nameCell(state.name);
        cell.isIndented = row.group != nullptr;
        if (state.isGuess)
            cell.note = guessMark().word;
        else if (m_isNarrow && state.kind != inspect::Kind::Reentrant)
            cell.note = inspect::labelOf(state.kind);
        return cell;
    }
    case LockColumn::Kind:
        return {.text = state.formatLabel(), .tone = Tone::Muted};
    case LockColumn::Holder:
        return holderCell(state);
    case LockColumn::Count:
        return {.text = state.isHeld() ? formatCount(holdCountOf(state)) : unknownValue,
                .tone = holdCountOf(state) > 1 ? Tone::Text : Tone::Muted};
    case LockColumn::HeldFor:
        return {.text = briefDuration(lock.history.heldFor()), .tone = Tone::Muted};
    case LockColumn::BlockedFor:
        return blockedCell(lock.history.blockedFor());
    case LockColumn::Waiting:
        return waitingCell(state.waitingCount());
    case LockColumn::Ttl: {
        const auto left = ttlOf(lock);
        Cell cell{.text = describeTtl(state, left)};
        if (left)
            cell.exact = [left] { return tr("%1 ms").arg(formatCount(*left / 1ms)); };
        return cell;
    }
    }
    Q_UNREACHABLE();
}

Cell LockModel::holderCell(const inspect::LockState& lock) const
{
    const auto& nicknames = m_listing->query.nicknames;
    if (!lock.isHeld())
        return ownerCell({}, nicknames);

    const auto& first = lock.holders.first();
    auto cell = ownerCell(first.owner, nicknames);
    if (const auto nickname = nicknames.value(first.process); !nickname.isEmpty())
        cell.text = nickname;
    if (lock.holders.size() > 1)
        cell.note = tr("+%1").arg(formatCount(lock.holders.size() - 1));
    else if (m_isNarrow && first.count > 1)
        cell.note = tr("×%1").arg(formatCount(first.count));
    cell.exact = [&lock] {
        QStringList owners;
        for (const auto& holder : lock.holders.mid(0, mostParties))
            owners << escaped(holder.owner);
        return owners.join(u' ');
    };
    return cell;
}

Cell LockModel::groupCell(const inspect::LockGroup& group, LockColumn column) const
{
    const auto& query = m_listing->query;
    switch (column) {
    case LockColumn::State:
        return Cell::badge(markOf(group.verdict, group.health), [&group] { return group.counts.summary(); });
    case LockColumn::Name:
        return {.text = m_listing->titleOf(group),
                .exact = [&group] { return group.label; },
                .note = group.counts.all == 1 ? tr("1 lock") : tr("%1 locks").arg(formatCount(group.counts.all)),
                .icon = query.expands(group) ? "chevron-down" : "chevron-right"};
    case LockColumn::BlockedFor:
        return blockedCell(group.blockedFor);
    case LockColumn::Waiting:
        // A sum leaves out the waiters that cannot be seen, so none is not known to be nobody.
        return group.waiting > 0 ? waitingCell(group.waiting) : Cell();
    default:
        return {};
    }
}

} // namespace lockscope::ui
