#include "ui/locks/list/LockColumns.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/text/Wording.h"

#include <QtNumeric>

namespace lockscope::ui {

namespace {

std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

/// Of all holders together.
qint64 holdCountOf(const inspect::LockState& lock)
{
    qint64 sum = 0;
    for (const auto& holder : lock.holders) {
        if (qAddOverflow(sum, holder.count, &sum))
            return std::numeric_limits<qint64>::max();
    }
    return sum;
}

Cell lockNameCell(const LockModel& model, const LockRow& row)
{
    const auto& state = row.lock->state();
    auto cell = nameCell(state.name);
    cell.isIndented = row.group != nullptr;
    if (state.isGuess)
        cell.note = guessMark().word;
    else if (model.isNarrow() && state.kind != inspect::LockType::Reentrant)
        cell.note = inspect::labelOf(state.kind);
    return cell;
}

Cell holderCell(const LockModel& model, const LockRow& row)
{
    const auto& lock = row.lock->state();
    const auto& clientNames = model.listing()->query.clientNames;
    if (!lock.isHeld())
        return ownerCell({}, clientNames);

    const auto& first = lock.holders.first();
    auto cell = ownerCell(first.owner, clientNames);
    if (const auto nickname = clientNames.of(first.process); !nickname.isEmpty())
        cell.text = nickname;
    // A host leaves no room for the thread, and says more.
    if (clientNames.hosts().contains(first.client()) && !clientNames.nicknames().contains(first.client()))
        cell.text = clientNames.hosts().value(first.client()).label();
    if (lock.holders.size() > 1)
        cell.note = LockModel::tr("+%1").arg(formatCount(lock.holders.size() - 1));
    else if (model.isNarrow() && first.count > 1)
        cell.note = LockModel::tr("×%1").arg(formatCount(first.count));
    cell.exact = [&lock] {
        QStringList owners;
        for (const auto& holder : lock.holders.mid(0, mostParticipants))
            owners << escaped(holder.owner);
        return owners.join(u' ');
    };
    return cell;
}

Cell holdCountCell(const LockModel& /*model*/, const LockRow& row)
{
    const auto count = holdCountOf(row.lock->state());
    return {row.lock->state().isHeld() ? formatCount(count) : unknownValue, count > 1 ? Tone::Text : Tone::Muted};
}

Cell blockedCell(std::optional<Duration> blockedFor)
{
    return {briefDuration(blockedFor), blockedFor >= 1s ? Tone::Warning : Tone::Muted};
}

Cell ttlCell(const LockModel& model, const LockRow& row)
{
    const auto left = model.ttlOf(*row.lock);
    Cell cell{.text = describeTtl(row.lock->state(), left)};
    if (left)
        cell.exact = [left] { return LockModel::tr("%1 ms").arg(formatCount(*left / 1ms)); };
    return cell;
}

Cell groupVerdictCell(const LockModel& /*model*/, const inspect::LockGroup& group)
{
    return Cell::badge(markOf(group.verdict, group.health), [&group] { return summaryOf(group.counts); });
}

Cell groupNameCell(const LockModel& model, const inspect::LockGroup& group)
{
    const auto count = group.counts.all;
    return {.text = titleOf(group),
            .exact = [&group] { return labelOf(group); },
            .note = count == 1 ? LockModel::tr("1 lock") : LockModel::tr("%1 locks").arg(formatCount(count)),
            .icon = model.listing()->query.expands(group) ? "chevron-down" : "chevron-right"};
}

/// The sum leaves out waiters that cannot be seen, so 0 is not shown.
Cell groupWaitingCell(const LockModel& /*model*/, const inspect::LockGroup& group)
{
    return group.waiting > 0 ? waitingCell(group.waiting) : Cell();
}

SortKey firstOwnerKey(const inspect::TrackedLock& lock)
{
    return {.text = lock.state().isHeld() ? viewOf(lock.state().holders.first().owner) : std::string_view()};
}

/// By the start of the hold, or rows would swap each time that one is read before the other.
SortKey holdStartKey(const inspect::TrackedLock& lock)
{
    const auto held = lock.history.heldFor();
    return {held ? -toSeconds((lock.state().readAt - *held).time_since_epoch()) : -qInf()};
}

/// By deadline, which stays the same while the TTL counts down.
SortKey deadlineKey(const inspect::TrackedLock& lock)
{
    const auto& state = lock.state();
    if (!state.ttl)
        return {state.isHeld() ? qInf() : -qInf()};
    return {state.expiresAtMs ? static_cast<double>(*state.expiresAtMs)
                              : toMilliseconds(state.readAt.time_since_epoch() + inspect::toDuration(*state.ttl))};
}

} // namespace

QList<LockTableColumn> tableColumns()
{
    using enum Heading::Look;
    using Model = const LockModel&;
    using Row = const LockRow&;
    using Lock = const inspect::TrackedLock&;
    using Group = const inspect::LockGroup&;
    return {
        {.heading = {LockModel::tr("Verdict"), 16, Words, 0,
                     LockModel::tr("What the lock has been seen to do. The stuck ones sort first.")},
         .cell = [](Model, Row row) -> Cell { return verdictCell(*row.lock); },
         .sortKey = [](Lock lock) -> SortKey {
             return {.number = static_cast<double>(healthOf(lock)), .rank = rankOf(lock)};
         },
         .groupCell = groupVerdictCell},
        {.heading = {LockModel::tr("Name"), 0, Code, 0, LockModel::tr("The lock's key.")},
         .cell = lockNameCell,
         .sortKey = [](Lock lock) -> SortKey { return {.text = viewOf(lock.state().name)}; },
         .groupCell = groupNameCell},
        {.heading = {LockModel::tr("Kind"), 11, Words, LockModel::roomForAllColumns,
                     LockModel::tr("Spin locks and the members of a MultiLock look reentrant.")},
         .cell = [](Model, Row row) -> Cell { return {formatLabelOf(row.lock->state()), Tone::Muted}; },
         .sortKey = [](Lock lock) -> SortKey { return {static_cast<double>(lock.state().kind)}; }},
        {.heading = {LockModel::tr("Holder"), 17, Code, 90,
                     LockModel::tr("The client's nickname, its host, or the start of its id and its thread.")},
         .cell = holderCell,
         .sortKey = firstOwnerKey},
        {.heading = {LockModel::tr("Holds"), 5, Figure, LockModel::roomForAllColumns,
                     LockModel::tr("The hold count: acquisitions minus unlocks.")},
         .cell = holdCountCell,
         .sortKey = [](Lock lock) -> SortKey { return {static_cast<double>(holdCountOf(lock.state()))}; }},
        {.heading = {LockModel::tr("Held ≥"), 10, Figure, 125,
                     LockModel::tr("For how long this holder has been seen. It may have held it for longer.")},
         .cell = [](Model, Row row) -> Cell { return {briefDuration(row.lock->history.heldFor()), Tone::Muted}; },
         .sortKey = holdStartKey},
        {.heading = {LockModel::tr("Blocked ≥"), 10, Figure, 0,
                     LockModel::tr("For how long this holder has been seen to keep others waiting. Ties go to the most "
                                   "waiters, and then to the most urgent verdict.")},
         .cell = [](Model, Row row) -> Cell { return blockedCell(row.lock->history.blockedFor()); },
         .sortKey = [](Lock lock) -> SortKey { return {.rank = rankOf(lock)}; },
         .groupCell = [](Model, Group group) -> Cell { return blockedCell(group.blockedFor); }},
        {.heading = {LockModel::tr("Waiting"), 6, Figure, 58,
                     LockModel::tr("Client processes that wait for it, or the length of a fair lock's queue.")},
         .cell = [](Model, Row row) -> Cell { return waitingCell(row.lock->state().waitingCount()); },
         .sortKey = [](Lock lock) -> SortKey {
             return {static_cast<double>(lock.state().waitingCount().value_or(-1))};
         },
         .groupCell = groupWaitingCell},
        {.heading = {LockModel::tr("TTL"), 13, Words, 74,
                     LockModel::tr("The time until it expires, unless it is renewed.")},
         .cell = ttlCell,
         .sortKey = deadlineKey},
    };
}

} // namespace lockscope::ui
