#include "lockscope/inspect/export/IncidentNote.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/history/Hosts.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lockscope::inspect {

namespace {

constexpr int mostRecordedEvents = 200;
/// Samples, events and the recording are each a little apart.
constexpr qint64 marginMs = 5000;

/// Text that Markdown and the HTML within it leave as it is, on one line.
QString prose(QString text)
{
    static const QRegularExpression control(R"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+)");
    static const QRegularExpression beforeMarkup(R"((?=[\\`*_\[\]<>&|~#$@]|://))");
    return text.replace(control, " ").replace(beforeMarkup, "\\");
}

/// A name or an owner, to be copied from the note as it is. In code, a table's bar could not be told from a column's.
QString code(const QByteArray& bytes)
{
    const auto text = readable(bytes);
    return text.isEmpty() || text.contains('`') || text.contains('|') || text.contains('<') ? prose(text)
                                                                                            : '`' + text + '`';
}

QString ownerInNote(const QByteArray& owner, const ClientNames& clientNames)
{
    return withNickname(code(owner), prose(clientNames.of(owner)));
}

QString timeInNote(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs).toUTC().toString("yyyy-MM-dd HH:mm:ss.zzz");
}

QStringList factsOf(const TrackedLock& lock, const LockRecord& record)
{
    const auto& state = lock.state();
    QStringList facts;
    const auto add = [&](const QString& label, const QString& value) {
        facts << Tr::tr("- **%1:** %2").arg(label, value);
    };
    const auto addSpan = [&](const QString& label, std::optional<Duration> span) {
        if (span >= 1s)
            add(label, Tr::tr("at least %1").arg(formatDuration(*span)));
    };

    add(Tr::tr("Server"), prose(record.server));
    add(Tr::tr("Seen at"), Tr::tr("%1 UTC").arg(timeInNote(epochMsAt(state.readAt))));
    add(Tr::tr("Kind"), prose(state.isGuess ? Tr::tr("%1 (a guess)").arg(formatLabelOf(state)) : formatLabelOf(state)));
    add(Tr::tr("Verdict"), Tr::tr("%1: %2").arg(labelOf(lock.verdict), prose(evidenceOf(lock))));
    for (const auto& holder : state.holders) {
        add(Tr::tr("Holder"),
            Tr::tr("%1, %2, count %3")
                .arg(ownerInNote(holder.owner, record.clientNames), labelOf(holder.mode), formatCount(holder.count)));
    }
    addSpan(Tr::tr("Held for"), lock.history.heldFor());
    if (state.isHeld())
        add(Tr::tr("TTL"), state.ttl ? formatDuration(toDuration(*state.ttl)) : Tr::tr("none"));
    if (state.fencingToken)
        add(Tr::tr("Fencing token"), QString::number(*state.fencingToken));
    add(Tr::tr("Waiting clients"), state.waitingClients ? formatCount(*state.waitingClients) : Tr::tr("not known"));
    addSpan(Tr::tr("Blocked for"), lock.history.blockedFor());
    for (int place = 0; const auto& waiter : state.queue)
        add(Tr::tr("Queue %1").arg(++place), ownerInNote(waiter, record.clientNames));
    return facts;
}

QStringList incidentFacts(const Incident& incident)
{
    const auto length = formatDuration(toDuration(incident.length()));
    const auto from = timeInNote(incident.fromMs);
    const auto to = timeInNote(incident.toMs);
    const auto span =
        incident.isOver() ? Tr::tr("from %1 to %2 UTC, for %3") : Tr::tr("from %1, and still at %2 UTC, after %3");
    const auto item = Tr::tr("- **%1:** %2");
    return {item.arg(Tr::tr("Stuck"), span.arg(from, to, length)),
            item.arg(Tr::tr("Held since"), Tr::tr("%1 UTC or earlier").arg(timeInNote(incident.heldSinceMs))),
            item.arg(Tr::tr("Most waiting"),
                     formatCount(std::ranges::max(incident.steps, {}, &Incident::Step::waiting).waiting))};
}

void addIncidentRows(std::multimap<qint64, QStringList>& rows, const Incident& incident, const ClientNames& clientNames)
{
    for (const auto& step : incident.steps) {
        rows.emplace(
            step.timeMs,
            QStringList{Tr::tr("Stuck"), ownerInNote(step.owner, clientNames),
                        Tr::tr("%1, with %2 waiting.").arg(labelOfProblem(step.problem), formatCount(step.waiting))});
    }
    if (incident.isOver())
        rows.emplace(incident.toMs, QStringList{Tr::tr("Last seen stuck"), {}, {}});
}

/// Events and releases, in the order of their times.
QStringList timelineSection(const LockRecord& record)
{
    std::multimap<qint64, QStringList> rows;
    if (record.incident)
        addIncidentRows(rows, *record.incident, record.clientNames);
    for (auto event = record.events.crbegin(); event != record.events.crend(); ++event) {
        // The audit log has the same, with who and why.
        if (event->kind == EventKind::ForceReleased && !record.releases.isEmpty())
            continue;
        rows.emplace(event->timeMs, QStringList{labelOf(event->kind), ownerInNote(event->owner, record.clientNames),
                                                prose(remarkOf(*event))});
    }
    for (const auto& release : record.releases) {
        const auto remark = Tr::tr("%1, by %2: “%3”").arg(labelOf(release.outcome), release.actor, release.reason);
        rows.emplace(
            release.time.toMSecsSinceEpoch(),
            QStringList{Tr::tr("Force-release"), ownerInNote(release.owner, record.clientNames), prose(remark)});
    }
    if (rows.empty())
        return {Tr::tr("Nothing is on record. Events are stored while the window or `lockscope-cli watch` runs.")};

    QStringList lines{Tr::tr("| Time (UTC) | Event | Owner | Remark |"), "|---|---|---|---|"};
    for (const auto& [timeMs, cells] : rows)
        lines << "| " + timeInNote(timeMs) + " | " + cells.join(" | ") + " |";
    lines << QString()
          << Tr::tr("Owners and times are sampled: a short hold between two samples has no owner here, or is missing.");
    return lines;
}

} // namespace

LockRecord recordOf(const QString& server, const TrackedLock& lock, const Recording& recording,
                    const HistoryStore& history)
{
    const auto& name = lock.state().name;
    const auto seenMs = epochMsAt(lock.state().readAt);
    LockRecord record{.server = server};
    const auto take = [&](auto& part, auto read) {
        if (read)
            part = std::move(*read);
        else
            record.problems << read.error().message;
    };
    if (QFileInfo::exists(recording.path()))
        take(record.incident, recording.incidentOf(name, seenMs + marginMs));
    if (record.incident && seenMs - record.incident->toMs > 1h / 1ms)
        record.incident.reset();

    StoreQuery query{.name = name, .server = server, .untilMs = seenMs + marginMs, .limit = mostRecordedEvents};
    if (const auto& incident = record.incident) {
        // However much has happened since.
        query.sinceMs = incident->heldSinceMs - marginMs;
        query.untilMs = incident->toMs + marginMs;
        const auto then = lock.isStuck() ? Result<Snapshot>() : recording.at(incident->toMs);
        record.whenLastStuck = then ? then->find(name) : nullptr;
    }
    take(record.events, history.find(query));
    take(record.releases, AuditLog().find(query));
    record.clientNames = loadClientNames(record.problems);
    while (!record.events.isEmpty() && record.events.constLast().kind == EventKind::Interrupted)
        record.events.removeLast();
    return record;
}

QString incidentNote(const TrackedLock& present, const LockRecord& record)
{
    const auto& lock = record.whenLastStuck ? *record.whenLastStuck : present;
    auto facts = factsOf(lock, record);
    if (record.incident)
        facts += incidentFacts(*record.incident);
    if (record.whenLastStuck && (record.incident->isOver() || present.suspect() != lock.suspect()))
        facts << Tr::tr("- **At %1 UTC:** %2: %3")
                     .arg(timeInNote(epochMsAt(present.state().readAt)), labelOf(present.verdict),
                          prose(evidenceOf(present)));
    QStringList paragraphs{Tr::tr("# Lock %1").arg(code(lock.state().name)),
                           facts.join('\n'),
                           Tr::tr("## Usual cause"),
                           prose(usualCauseOf(lock)),
                           Tr::tr("## Timeline"),
                           timelineSection(record).join('\n')};
    for (const auto& problem : record.problems)
        paragraphs << prose(problem);
    return paragraphs.join("\n\n") + '\n';
}

} // namespace lockscope::inspect
