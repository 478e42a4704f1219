#include "lockscope/report/trace/TraceText.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Wording.h"

#include <QDateTime>

#include <ranges>

namespace lockscope::report {

namespace {

constexpr qsizetype mostListed = 3;
constexpr Duration defaultWatchdogLease = 30s;

QString joinedBriefly(const QStringList& items)
{
    const auto first = items.mid(0, mostListed).join(Tr::tr(", "));
    return items.size() > mostListed ? Tr::tr("%1 and %2 more").arg(first, formatCount(items.size() - mostListed))
                                     : first;
}

QList<ReportColumn> usageColumns()
{
    return {{Tr::tr("Rate"), true},     {Tr::tr("Hold p50"), true},   {Tr::tr("Hold p99"), true},
            {Tr::tr("Wait p50"), true}, {Tr::tr("Wait p99"), true},   {Tr::tr("Of holds"), true},
            {Tr::tr("Timeouts"), true}, {Tr::tr("Lease used"), true}, {Tr::tr("Lost"), true}};
}

QStringList sharedAddresses(const analysis::TraceFacts& facts)
{
    QMap<QString, int> clientsAt;
    QSet<QString> connections;
    QSet<QString> proxies;
    for (const auto& client : facts.clients) {
        if (client.address.isEmpty() || client.id == client.address)
            continue;
        ++clientsAt[client.address];
        for (const auto& connection : client.connections) {
            if (connections.contains(connection) && !connection.startsWith("unix:"))
                proxies << client.address;
            connections << connection;
        }
    }
    QStringList notes;
    QStringList shared;
    for (const auto& [address, count] : clientsAt.asKeyValueRange()) {
        if (proxies.contains(address))
            notes << Tr::tr("%1 is a proxy: %2 clients share its connections, and their own hosts cannot be seen.")
                         .arg(address, formatCount(count));
        else if (count > 1)
            shared << Tr::tr("%1 (%2 clients)").arg(address, formatCount(count));
    }
    if (!shared.isEmpty())
        notes << Tr::tr("Several clients share an address, as those on one host or behind a proxy or NAT do: %1.")
                     .arg(joinedBriefly(shared));
    return notes;
}

} // namespace

TraceText::TraceText(const load::RunResult& result)
    : m_result(result)
    , m_facts(*result.trace)
    , m_graph(m_facts)
{
    for (const auto& client : m_facts.clients) {
        m_labels.insert(client.id, client.label);
        m_heldSeconds += toSeconds(client.held);
    }
}

QString TraceText::labelOf(const QString& owner) const
{
    const auto client = m_labels.constFind(owner.section(':', 0, 0));
    return client == m_labels.cend() || !owner.contains(':')
             ? owner
             : QStringLiteral("%1 #%2").arg(*client, owner.section(':', 1));
}

QString TraceText::listOf(const QStringList& owners) const
{
    auto labels = owners;
    for (auto& label : labels | std::views::take(mostListed))
        label = labelOf(label);
    return joinedBriefly(labels);
}

QString TraceText::verdict() const
{
    if (!m_facts.deadlocks.empty())
        return Tr::tr("Deadlock");
    if (!m_facts.isComplete())
        return Tr::tr("Incomplete");
    return m_facts.possibleDeadlocks.empty() ? Tr::tr("No deadlock seen") : Tr::tr("Possible deadlock");
}

QString TraceText::headline() const
{
    const auto open = std::ranges::count(m_facts.deadlocks, true, &analysis::Deadlock::isOpen);
    const auto ended = std::ssize(m_facts.deadlocks) - open;
    QStringList found;
    if (open > 0)
        found << counted(open, Tr::tr("one deadlock"), Tr::tr("%1 deadlocks"));
    if (ended > 0)
        found << counted(ended, Tr::tr("one deadlock that has ended"), Tr::tr("%1 deadlocks that have ended"));
    if (const auto possible = std::ssize(m_facts.possibleDeadlocks); possible > 0)
        found << counted(possible, Tr::tr("one possible deadlock"), Tr::tr("%1 possible deadlocks"));
    if (found.isEmpty())
        found << Tr::tr("no deadlock");
    if (m_result.leasesLost > 0)
        found << counted(m_result.leasesLost, Tr::tr("one lost lease"), Tr::tr("%1 lost leases"));
    if (m_result.unfinished > 0)
        found << counted(m_result.unfinished, Tr::tr("one thread waiting"), Tr::tr("%1 threads waiting"));

    const auto length = formatDuration(m_result.elapsed);
    auto text = Tr::tr("Seen in %1: %2.").arg(length, found.join(Tr::tr(", ")));
    if (m_facts.patterns.empty())
        text = Tr::tr("No lock operation was seen in %1.").arg(length);
    return m_facts.isComplete() ? text : Tr::tr("Incomplete: %1 %2").arg(m_facts.incompleteBecause, text);
}

QString TraceText::summary() const
{
    if (m_result.acquisitions == 0)
        return headline();
    const auto clients = counted(std::ssize(m_facts.clients), Tr::tr("One client"), Tr::tr("%1 clients"));
    return Tr::tr("%1 %2 %3.").arg(headline(), clients, performanceOf(m_result));
}

QString TraceText::conditions() const
{
    QStringList parts{Tr::tr("Trace of %1").arg(m_result.server)};
    if (m_facts.startedAtMs > 0)
        parts << QDateTime::fromMSecsSinceEpoch(m_facts.startedAtMs).toUTC().toString("yyyy-MM-dd HH:mm:ss 'UTC'");
    parts << counted(m_facts.commands, Tr::tr("One command read"), Tr::tr("%1 commands read"));
    return parts.join(" · ");
}

DeadlockText TraceText::textOf(const analysis::Deadlock& deadlock, bool isProven) const
{
    constexpr qsizetype mostLinks = 6;
    DeadlockText text{.title = Tr::tr("Deadlock"), .drawing = {.locks = deadlock.names}, .isOpen = deadlock.isOpen};
    for (const auto& owner : deadlock.owners)
        text.drawing.threads << labelOf(owner);
    const auto& threads = text.drawing.threads;
    QStringList links;
    for (qsizetype place = 0; place < std::min(threads.size(), mostLinks); ++place) {
        links << Tr::tr("%1 holds “%2” and waits for “%3”")
                     .arg(threads[place], deadlock.names[(place + threads.size() - 1) % threads.size()],
                          deadlock.names[place]);
    }
    if (threads.size() == 1)
        links = {
            Tr::tr("%1 reads “%2” and waits to write it, so it waits for itself").arg(threads[0], deadlock.names[0])};
    else if (threads.size() > mostLinks)
        links << Tr::tr("and so on, through %1 locks").arg(threads.size());

    const auto since = deadlock.since ? Tr::tr("It formed %1 into the trace.").arg(formatDuration(*deadlock.since))
                                      : Tr::tr("It formed before the trace began.");
    auto ending = since;
    if (!isProven) {
        text.title = Tr::tr("Possible deadlock");
        ending = Tr::tr(
            "They are not known to have all waited at one moment. If it still stands, a longer trace will tell.");
    } else if (!deadlock.isOpen) {
        text.title = Tr::tr("Deadlock that has ended");
        ending = Tr::tr("%1 It lasted %2.").arg(since, formatDuration(deadlock.lasted));
    }
    if (deadlock.times > 1)
        ending = Tr::tr("%1 It formed %2 times.").arg(ending, formatCount(deadlock.times));
    text.sentence = Tr::tr("%1. %2").arg(links.join(Tr::tr("; ")), ending);

    for (const auto& release : m_graph.releasesFor(deadlock)) {
        const auto effect = release.freed > 0 ? counted(release.freed, Tr::tr("frees one thread in all"),
                                                        Tr::tr("frees %1 threads in all"))
                                              : Tr::tr("frees nobody for good");
        text.releases.append(Tr::tr("Releasing “%1” wakes %2, and %3. %4 would go on as if it still held the lock.")
                                 .arg(release.name, listOf(release.waiters), effect, listOf(release.holders)));
    }
    return text;
}

QList<DeadlockText> TraceText::deadlocks() const
{
    constexpr qsizetype mostShown = 20;
    QList<DeadlockText> texts;
    for (const auto* list : {&m_facts.deadlocks, &m_facts.possibleDeadlocks}) {
        for (const auto& deadlock : *list | std::views::take(mostShown - texts.size()))
            texts << textOf(deadlock, list == &m_facts.deadlocks);
    }
    return texts;
}

QStringList TraceText::warnings() const
{
    QStringList texts;
    for (const auto& conflict : m_facts.orderConflicts) {
        const auto sentence =
            conflict.isOfPatterns
                ? Tr::tr("%1 held a lock of “%2” and asked for one of “%3”; %4 did the reverse. If they ever wait for "
                         "each other’s, they deadlock.")
                : Tr::tr(
                      "%1 held “%2” and asked for “%3”; %4 did the reverse. If both ever wait at once, they deadlock.");
        texts << sentence.arg(labelOf(conflict.oneOwner), conflict.first, conflict.second,
                              labelOf(conflict.otherOwner));
    }
    return texts;
}

QStringList TraceText::notes() const
{
    auto notes = sharedAddresses(m_facts);
    if (m_facts.lacksNames)
        notes << Tr::tr("Connections and their names cannot be listed without the right +client|list.");
    QStringList silent;
    for (const auto& wait : m_facts.waits) {
        if (wait.holders.isEmpty())
            silent << wait.name;
    }
    silent.removeDuplicates();
    if (!silent.isEmpty())
        notes << Tr::tr("No holder showed for %1. One with a fixed lease is silent until it unlocks.")
                     .arg(joinedBriefly(silent));
    QStringList guessed;
    qint64 strayUnlocks = 0;
    qint64 expired = 0;
    for (const auto& pattern : m_facts.patterns) {
        guessed += pattern.isGuess ? QStringList{pattern.pattern} : QStringList();
        strayUnlocks += pattern.strayUnlocks;
        expired += pattern.expired;
    }
    if (!guessed.isEmpty())
        notes << Tr::tr("These only look like locks, and may be something else: %1.").arg(joinedBriefly(guessed));
    if (strayUnlocks > 0)
        notes << Tr::tr("Unlocks that found no such holder: %1. Each came from the wrong thread, or after a lease that "
                        "began before the trace.")
                     .arg(formatCount(strayUnlocks));
    if (expired > 0)
        notes << Tr::tr("Holds that ran out, and that nobody came to unlock: %1.").arg(formatCount(expired));
    if (m_result.elapsed < defaultWatchdogLease)
        notes << Tr::tr("Under the default watchdog, a thread that was already waiting takes up to 30 s to show, which "
                        "is longer than this trace.");
    else
        notes << Tr::tr(
            "A holder with a fixed lease, and whoever already waited for it, stay silent until that lease ends.");
    return notes;
}

QList<ReportColumn> TraceText::treeColumns()
{
    return {{Tr::tr("Thread")},
            {Tr::tr("Waits for")},
            {Tr::tr("Waited"), true},
            {Tr::tr("Holds")},
            {Tr::tr("Blocks"), true}};
}

QStringList TraceText::cellsOf(const BlockingGraph::Row& row) const
{
    constexpr int deepest = 12;
    auto thread = row.owner.isEmpty() ? Tr::tr("unknown holder") : labelOf(row.owner);
    if (row.depth > 0)
        thread.prepend(QString(3 * qsizetype{std::min(row.depth, deepest) - 1}, u'\u00a0') + "└ ");
    QString wanted;
    QString waited;
    if (const auto* wait = row.wait) {
        wanted = wait->holders.size() > 1 ? Tr::tr("%1 (%2 readers)").arg(wait->name, formatCount(wait->holders.size()))
                                          : wait->name;
        waited =
            wait->since ? formatDuration(m_result.elapsed - *wait->since) : "> " + formatDuration(m_result.elapsed);
    }
    return {thread, wanted, waited, joinedBriefly(row.holds), row.blocks > 0 ? formatCount(row.blocks) : QString()};
}

ReportTable TraceText::tree() const
{
    constexpr size_t mostRows = 100;
    ReportTable table{.columns = treeColumns()};
    const auto rows = m_graph.tree();
    for (const auto& row : rows | std::views::take(mostRows)) {
        auto cells = cellsOf(row);
        if (row.isDeadlocked)
            cells[0] = Tr::tr("%1 (deadlocked)").arg(cells[0]);
        table.rows << cells;
    }
    if (rows.size() > mostRows)
        table.rows << QStringList{Tr::tr("and %1 more").arg(rows.size() - mostRows), {}, {}, {}, {}};
    return table;
}

QStringList TraceText::cellsOf(const analysis::LockUsage& usage) const
{
    const auto time = [](const std::optional<analysis::Percentiles>& times, Duration analysis::Percentiles::* figure) {
        return times ? formatDuration(*times.*figure) : unknownValue;
    };
    return {formatRate(m_result.perSecond(usage.acquisitions)),
            time(usage.hold, &analysis::Percentiles::p50),
            time(usage.hold, &analysis::Percentiles::p99),
            time(usage.wait, &analysis::Percentiles::p50),
            time(usage.wait, &analysis::Percentiles::p99),
            formatShare(m_heldSeconds > 0 ? std::optional(toSeconds(usage.held) / m_heldSeconds) : std::nullopt),
            formatCount(usage.timeouts),
            formatShare(usage.leaseUsed),
            formatCount(usage.leasesLost)};
}

ReportTable TraceText::patterns() const
{
    ReportTable table{.columns = QList<ReportColumn>{{Tr::tr("Pattern")}, {Tr::tr("Names"), true}} + usageColumns()};
    for (const auto& pattern : m_facts.patterns)
        table.rows << QStringList{pattern.pattern, formatCount(pattern.names)} + cellsOf(pattern);
    return table;
}

ReportTable TraceText::clients() const
{
    constexpr qsizetype shortId = 8;
    ReportTable table{.columns = QList<ReportColumn>{{Tr::tr("Client")}, {Tr::tr("Id")}} + usageColumns()};
    auto clients = m_facts.clients;
    std::ranges::sort(clients, {}, [](const auto& one) { return std::pair(-one.held, one.label); });
    for (const auto& client : clients)
        table.rows << QStringList{client.label, client.id == client.label ? unknownValue : client.id.left(shortId)}
                          + cellsOf(client);
    return table;
}

} // namespace lockscope::report
