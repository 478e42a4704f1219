#include "cli/output/LockText.h"

#include "cli/output/ConsoleTable.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/export/LockColumns.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/model/Framing.h"

namespace lockscope::cli {

namespace {

QString holderDetails(const inspect::Holder& holder, const inspect::ClientNames& clientNames)
{
    const auto text = Tr::tr("%1, count %2").arg(holderText(holder, clientNames), formatCount(holder.count));
    return holder.lease > 0ms ? Tr::tr("%1, lease %2").arg(text, formatDuration(inspect::toDuration(*holder.lease)))
                              : text;
}

QString waiterText(const QByteArray& waiter, const inspect::QueuePlace& place)
{
    QStringList facts{escaped(waiter)};
    if (place.listens)
        facts << (*place.listens ? Tr::tr("listening") : Tr::tr("not listening"));
    if (place.timeLeft) {
        const auto span = formatDuration(inspect::toDuration(std::chrono::abs(*place.timeLeft)));
        facts << (*place.timeLeft > 0ms ? Tr::tr("deadline in %1") : Tr::tr("deadline passed %1 ago")).arg(span);
    }
    return facts.join(", ");
}

} // namespace

QString lockTable(const std::vector<inspect::LockPointer>& locks, const inspect::ClientNames& clientNames)
{
    QMap<int, inspect::TerminalColumn> columns;
    for (const auto& column : inspect::outputColumns()) {
        if (column.terminal.position > 0)
            columns.insert(column.terminal.position, column.terminal);
    }
    QList<ConsoleTable::ColumnTitle> headings;
    for (const auto& column : std::as_const(columns))
        headings.append({Tr::tr(column.heading), column.alignment});

    ConsoleTable table(headings);
    for (const auto& lock : locks) {
        const auto& state = lock->state();
        for (qsizetype line = 0; line == 0 || line < state.holders.size(); ++line) {
            const inspect::ColumnInput input{*lock, state, clientNames,
                                             state.isHeld() ? &state.holders[line] : nullptr};
            QStringList cells;
            for (const auto& column : std::as_const(columns))
                cells << (line == 0 || column.isPerHolder ? column.text(input) : QString());
            table.addRow(cells);
        }
    }
    return table.toText();
}

QStringList formatNotes(const inspect::Snapshot& snapshot)
{
    QStringList notes;
    const auto guess = std::ranges::find_if(snapshot.locks, [](const auto& lock) { return lock->state().isGuess; });
    if (guess != snapshot.locks.end()) {
        // It is meant to be pasted into a shell.
        const auto glob = inspect::suggestedGlob((*guess)->state().name).replace('\'', R"(\x27)");
        notes << Tr::tr("A guess only looks like a lock. If you know better: lockscope-cli rules add [--ignore] '%1'")
                     .arg(glob);
    }
    const auto& scan = snapshot.status.scan;
    if (scan.leftoverQueues > 0)
        notes << Tr::tr("Fair queues with only expired waiters, which block nobody: %1.")
                     .arg(formatCount(scan.leftoverQueues));
    if (scan.fencingCounters > 0)
        notes << Tr::tr("Fencing counters, which outlive their locks and must never be deleted: %1.")
                     .arg(formatCount(scan.fencingCounters));
    return notes;
}

QStringList remainsOf(const inspect::LockState& lock)
{
    QStringList sentences;
    if (!lock.unqueued.isEmpty()) {
        sentences << Tr::tr("Waiters listen for it but are not in its queue: %1. release --wake tells them.")
                         .arg(escaped(lock.unqueued.mid(0, 10).join(", ")));
    } else if (lock.waitingClients > 0) {
        sentences << Tr::tr("Clients still wait for it: %1. If it was deleted by hand, release --wake tells them.")
                         .arg(formatCount(*lock.waitingClients));
    }
    if (!lock.leftovers.isEmpty()) {
        sentences << Tr::tr("Its queue has leftovers whose deadlines have passed: %1. They block nobody, and release "
                            "--waiter clears them.")
                         .arg(escaped(lock.leftovers.mid(0, 10).join(", ")));
    }
    if (lock.fencingToken)
        sentences << Tr::tr("Its last fencing token was %1.").arg(*lock.fencingToken);
    return sentences;
}

QString lockDetails(const inspect::TrackedLock& lock, const redis::Server& server,
                    const inspect::ClientNames& clientNames)
{
    const auto& state = lock.state();
    ConsoleTable table(QList<ConsoleTable::ColumnTitle>(2));
    table.addRow({Tr::tr("Server"), server.label()});
    table.addRow({Tr::tr("Lock"), inspect::readable(state.name)});
    if (inspect::hasJavaFraming(state.name))
        table.addRow({Tr::tr("Key"), escaped(state.name)});
    table.addRow({Tr::tr("Kind"), kindText(state)});
    table.addRow(
        {Tr::tr("Verdict"), Tr::tr("%1: %2").arg(nameOf(lock.verdict, inspect::verdictNames), evidenceOf(lock))});
    table.addRow({Tr::tr("Usual cause"), usualCauseOf(lock)});
    for (const auto& holder : state.holders)
        table.addRow({Tr::tr("Holder"), holderDetails(holder, clientNames)});
    if (!isCounter(state.kind))
        table.addRow({Tr::tr("TTL"), ttlText(state)});
    if (state.expiresAtMs)
        table.addRow({Tr::tr("Expires at"), Tr::tr("%1 (epoch ms, by the server's clock)").arg(*state.expiresAtMs)});
    if (state.fencingToken)
        table.addRow({Tr::tr("Fencing token"), QString::number(*state.fencingToken)});
    if (state.freePermits())
        table.addRow({Tr::tr("Free permits"), formatCount(*state.freePermits())});
    if (state.kind == inspect::LockType::Latch && state.counter)
        table.addRow({Tr::tr("Count"), formatCount(*state.counter)});
    if (const auto held = lock.history.heldFor(); held > 0s)
        table.addRow({Tr::tr("Held for"), Tr::tr("at least %1").arg(formatDuration(*held))});
    table.addRow({Tr::tr("Waiting clients"), waitingText(state)});
    if (const auto blocked = lock.history.blockedFor(); blocked > 0s)
        table.addRow({Tr::tr("Blocked for"), Tr::tr("at least %1").arg(formatDuration(*blocked))});
    for (qsizetype index = 0; index < state.queue.size(); ++index)
        table.addRow({Tr::tr("Queue %1").arg(index + 1), waiterText(state.queue.at(index), state.places.value(index))});
    for (const auto& waiter : state.unqueued)
        table.addRow({Tr::tr("Not queued"), Tr::tr("%1, listening").arg(escaped(waiter))});
    return table.toText();
}

QString groupTable(const std::vector<inspect::LockGroup>& groups, inspect::GroupBy by)
{
    ConsoleTable table({{by == inspect::GroupBy::Client ? Tr::tr("CLIENT") : Tr::tr("PATTERN")},
                        {Tr::tr("LOCKS"), Qt::AlignRight},
                        {Tr::tr("WAITING"), Qt::AlignRight},
                        {Tr::tr("VERDICTS")},
                        {Tr::tr("FIRST LOCK")}});
    for (const auto& group : groups) {
        table.addRow({labelOf(group), formatCount(group.counts.all), formatCount(group.waiting),
                      summaryOf(group.counts), inspect::readable(group.locks.front()->state().name)});
    }
    return table.toText();
}

QString noMatchText(const inspect::NoMatch& answer, const inspect::ClientNames& clientNames)
{
    QStringList lines{Tr::tr("%1 The usual causes:").arg(answer.headline)};
    for (const auto& cause : answer.causes)
        lines << "  - " + cause;
    if (answer.withWaiters.empty())
        lines << Tr::tr("No lock has waiters that can be seen.");
    else
        lines << Tr::tr("These locks have waiters:") << lockTable(answer.withWaiters, clientNames);
    return lines.join('\n');
}

QString strandedNote(const inspect::Snapshot& snapshot)
{
    constexpr qsizetype mostNamed = 5;
    QStringList names;
    for (const auto& lock : snapshot.stranded) {
        if (names.size() <= mostNamed)
            names << (names.size() < mostNamed ? inspect::readable(lock->state().name) : QString(u'…'));
    }
    return Tr::tr("Names that nobody holds while clients wait for them: %1 (%2). %3")
        .arg(formatCount(std::ssize(snapshot.stranded)), names.join(", "), usualCauseOf(*snapshot.stranded.front()));
}

} // namespace lockscope::cli
