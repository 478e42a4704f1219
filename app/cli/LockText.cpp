#include "cli/LockText.h"

#include "cli/Table.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"

namespace lockscope::cli {

namespace {

QString ttlText(const inspect::LockState& state)
{
    if (state.ttl)
        return formatDuration(inspect::toDuration(*state.ttl));
    return state.isHeld() ? Tr::tr("none") : QString(unknownValue);
}

QString waitingText(const inspect::LockState& state)
{
    const auto clients = state.waitingClients ? formatCount(*state.waitingClients) : QString(unknownValue);
    return state.queue.isEmpty() ? clients : Tr::tr("%1 (%2 queued)").arg(clients, formatCount(state.queue.size()));
}

QString holderText(const inspect::Holder& holder)
{
    const auto owner = escaped(holder.owner);
    return holder.mode == inspect::Mode::Exclusive ? owner : Tr::tr("%1 (%2)").arg(owner, labelOf(holder.mode));
}

} // namespace

QString lockTable(const std::vector<inspect::LockPointer>& locks)
{
    Table table({{Tr::tr("NAME")},
                 {Tr::tr("KIND")},
                 {Tr::tr("HOLDER")},
                 {Tr::tr("COUNT"), Qt::AlignRight},
                 {Tr::tr("TTL"), Qt::AlignRight},
                 {Tr::tr("WAITING"), Qt::AlignRight},
                 {Tr::tr("VERDICT")}});
    for (const auto& lock : locks) {
        const auto& state = lock->state();
        const auto first = state.holders.value(0);
        table.addRow({escaped(state.name), nameOf(state.kind, inspect::kindNames),
                      state.isHeld() ? holderText(first) : unknownValue,
                      state.isHeld() ? formatCount(first.count) : unknownValue, ttlText(state), waitingText(state),
                      nameOf(lock->verdict, inspect::verdictNames)});
        for (const auto& other : state.holders.mid(1))
            table.addRow({{}, {}, holderText(other), formatCount(other.count), {}, {}, {}});
    }
    return table.toText();
}

QString lockDetails(const inspect::TrackedLock& lock, const redis::Server& server)
{
    const auto& state = lock.state();
    Table table(QList<Table::Column>(2));
    table.addRow({Tr::tr("Server"), server.label()});
    table.addRow({Tr::tr("Lock"), escaped(state.name)});
    table.addRow({Tr::tr("Kind"), nameOf(state.kind, inspect::kindNames)});
    table.addRow(
        {Tr::tr("Verdict"), Tr::tr("%1: %2").arg(nameOf(lock.verdict, inspect::verdictNames), lock.evidence())});
    for (const auto& holder : state.holders)
        table.addRow({Tr::tr("Holder"), Tr::tr("%1, count %2").arg(holderText(holder), formatCount(holder.count))});
    table.addRow({Tr::tr("TTL"), ttlText(state)});
    if (state.expiresAtMs)
        table.addRow({Tr::tr("Expires at"), Tr::tr("%1 (epoch ms, by the server's clock)").arg(*state.expiresAtMs)});
    if (state.fencingToken)
        table.addRow({Tr::tr("Fencing token"), QString::number(*state.fencingToken)});
    if (const auto held = lock.history.heldFor(); held > 0s)
        table.addRow({Tr::tr("Held for"), Tr::tr("at least %1").arg(formatDuration(*held))});
    table.addRow({Tr::tr("Waiting clients"), waitingText(state)});
    if (const auto blocked = lock.history.blockedFor(); blocked > 0s)
        table.addRow({Tr::tr("Blocked for"), Tr::tr("at least %1").arg(formatDuration(*blocked))});
    for (int place = 0; const auto& waiter : state.queue)
        table.addRow({Tr::tr("Queue %1").arg(++place), escaped(waiter)});
    return table.toText();
}

} // namespace lockscope::cli
