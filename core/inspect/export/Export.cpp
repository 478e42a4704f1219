#include "lockscope/inspect/export/Export.h"

#include "lockscope/base/text/Csv.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/reading/NodeHealth.h"
#include "lockscope/inspect/text/Text.h"

#include <QJsonDocument>

namespace lockscope::inspect {

namespace {

/// A list becomes one cell, with a line for each entry. A holder is its owner, and its nickname or its host if it has
/// one.
QVariant cellOf(const QJsonValue& value)
{
    if (!value.isArray())
        return value.isNull() ? QVariant() : value.toVariant();
    QStringList lines;
    for (const auto& entry : value.toArray()) {
        const auto holder = entry.toObject();
        const auto owner = entry.toString(holder["display_owner"].toString(holder["owner"].toString()));
        lines << withNickname(owner, holder["nickname"].toString(holder["host"].toString()));
    }
    return lines.join('\n');
}

/// A row at a time, since a document of 100,000 locks takes many times the memory of its text.
template <typename Rows, typename Describe>
QByteArray jsonOfRows(const Rows& rows, const QByteArray& title, Describe describeRow, const QJsonObject& more = {})
{
    QByteArray text = "{\"" + title + "\": [";
    for (const char* separator = "\n"; const auto& row : rows)
        text += std::exchange(separator, ",\n") + QJsonDocument(describeRow(row)).toJson(QJsonDocument::Compact);
    text += more.isEmpty() ? "\n]}\n" : "\n]," + QJsonDocument(more).toJson().sliced(1);
    return text;
}

/// What was pasted may hold a terminal's escapes. Unlike a name, it keeps its lines and its backslashes.
QString withControlsSpelled(const QString& text)
{
    auto lines = text.split(u'\n');
    for (auto& line : lines)
        line = escaped(line.toUtf8()).replace(R"(\\)", R"(\)");
    return lines.join(u'\n');
}

QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

/// One row of an export. The columns of locks are in LockColumns.cpp.
struct ExportRow {
    /// For JSON and CSV, in the order of the CSV.
    QList<std::pair<QString, QJsonValue>> columns;
    QJsonObject jsonOnly;
};

ExportRow rowOf(const AuditEntry& entry)
{
    return {{{"id", entry.id},
             {"time", entry.time.toUTC().toString(Qt::ISODateWithMs)},
             {"actor", entry.actor},
             {"server", entry.server},
             {"name", escaped(entry.name)},
             {"owner", escaped(entry.owner)},
             {"reason", withControlsSpelled(entry.reason)},
             {"outcome", nameOf(entry.outcome, releaseOutcomeNames)},
             {"message", messageOf(entry)},
             {"ttl_ms", millisecondsOrNull(entry.ttl)}},
            {{"held", toJson(entry.held)}}};
}

ExportRow rowOf(const ObservedEvent& event)
{
    return {{{"time", isoTime(event.timeMs)},
             {"server", event.server},
             {"name", escaped(event.name)},
             {"event", nameOf(event.kind, eventKindNames)},
             {"owner", textOrNull(escaped(event.owner))},
             {"count", event.count},
             {"held_for_ms", millisecondsOrNull(event.heldFor)},
             {"verdict", event.verdict ? nameOf(*event.verdict, verdictNames) : QJsonValue()},
             {"detail", textOrNull(detailOf(event))}},
            {{"time_ms", event.timeMs}}};
}

ExportRow rowOf(const HotLock& lock)
{
    QJsonArray timeline;
    for (const auto& span : lock.timeline) {
        timeline << QJsonObject{{"owner", escaped(span.owner)},
                                {"from", isoTime(span.fromMs)},
                                {"to", span.toMs ? isoTime(*span.toMs) : QJsonValue()}};
    }
    return {{{"name", escaped(lock.name)},
             {"releases_per_s", lock.basis == HotLock::Basis::Polled ? QJsonValue() : lock.releasesPerSecond},
             {"releases", lock.releases},
             {"basis", nameOf(lock.basis, HotLock::basisNames)}},
            {{"timeline", timeline}}};
}

ExportRow rowOf(const PatternFigures& figures)
{
    QJsonArray trend;
    for (const auto rate : figures.trend)
        trend << (std::isnan(rate) ? QJsonValue() : rate);
    return {{{"pattern", textOrNull(escaped(figures.pattern))},
             {"locks", figures.held},
             {"stuck", figures.stuck},
             {"waiting", orNull(figures.waiting)},
             {"releases_per_s", figures.releasesPerSecond},
             {"releases_counted", figures.isCounted},
             {"contention", figures.contention ? *figures.contention : QJsonValue()}},
            {{"trend", trend}}};
}

ExportRow rowOf(const LockGroup& group)
{
    QJsonArray names;
    for (const auto& lock : group.locks)
        names << escaped(lock->state().name);
    return {{{"label", labelOf(group)},
             {"key", textOrNull(escaped(group.key))},
             {"count", group.counts.all},
             {"verdict", nameOf(group.verdict, verdictNames)},
             {"summary", summaryOf(group.counts)},
             {"waiting", group.waiting},
             {"blocked_for_ms", millisecondsOrNull(group.blockedFor)}},
            {{"locks", names}}};
}

template <typename Row>
QJsonObject rowJson(const Row& row)
{
    const InEnglish inEnglish;
    auto [columns, object] = rowOf(row);
    for (const auto& [key, value] : std::as_const(columns))
        object.insert(key, value);
    return object;
}

/// The CSV comes from the JSON of each row, so the two cannot disagree.
template <typename Rows, typename Describe>
QByteArray csvOfRows(const Rows& rows, const QStringList& keys, Describe describeRow)
{
    const InEnglish inEnglish;
    return toCsv(1 + std::ssize(rows), [&](qsizetype line) {
        if (line == 0)
            return QVariantList(keys.begin(), keys.end());
        const QJsonObject object = describeRow(rows.begin()[line - 1]);
        QVariantList cells;
        for (const auto& key : keys)
            cells << cellOf(object[key]);
        return cells;
    });
}

template <typename Rows, typename Row = Rows::value_type>
QByteArray exportRows(const Rows& rows, ExportFormat format, const QByteArray& title)
{
    QStringList keys;
    for (const auto& column : rowOf(Row()).columns)
        keys << column.first;
    return format == ExportFormat::Json ? jsonOfRows(rows, title, rowJson<Row>) : csvOfRows(rows, keys, rowJson<Row>);
}

} // namespace

QString isoTime(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs, Qt::UTC).toString(Qt::ISODateWithMs);
}

QByteArray exported(const std::vector<LockPointer>& locks, ExportFormat format, const ClientNames& clientNames)
{
    if (format == ExportFormat::Json)
        return exportedJson(locks, clientNames, {});
    QStringList keys;
    for (const auto& column : outputColumns()) {
        if (column.exportedIn == OutputColumn::ExportedIn::JsonAndCsv)
            keys << column.key;
    }
    return csvOfRows(locks, keys, [&](const LockPointer& lock) { return toJson(*lock, clientNames); });
}

QByteArray exported(const std::vector<LockGroup>& groups, ExportFormat format)
{
    return exportRows(groups, format, "groups");
}

QByteArray exported(const QList<ObservedEvent>& events, ExportFormat format)
{
    return exportRows(events, format, "events");
}

QByteArray exported(const QList<HotLock>& locks, ExportFormat format)
{
    return exportRows(locks, format, "hottest");
}

QByteArray exported(const QList<PatternFigures>& patterns, ExportFormat format)
{
    return exportRows(patterns, format, "patterns");
}

QByteArray exported(const QList<AuditEntry>& entries, ExportFormat format)
{
    return exportRows(entries, format, "entries");
}

QJsonObject toJson(const AuditEntry& entry)
{
    return rowJson(entry);
}

QJsonObject toJson(const ObservedEvent& event)
{
    return rowJson(event);
}

QJsonObject toJson(const LockGroup& group)
{
    return rowJson(group);
}

QByteArray exportedJson(const std::vector<LockPointer>& locks, const ClientNames& clientNames, const QJsonObject& more)
{
    const InEnglish inEnglish;
    return jsonOfRows(locks, "locks", [&](const LockPointer& lock) { return toJson(*lock, clientNames); }, more);
}

QJsonObject toJson(const Counts& counts)
{
    QJsonObject object;
    for (const auto& [verdict, name] : verdictNames) {
        if (verdict != Verdict::Free && verdict != Verdict::Deadlocked)
            object.insert(QLatin1StringView(name), counts.of(verdict));
    }
    return object;
}

QJsonArray toJson(const NodeReport& nodes)
{
    QJsonArray list;
    for (const auto& node : allNodes(nodes.topology)) {
        const bool isReplica = nodes.isReplica || std::ranges::count(nodes.topology.replicas, node) > 0;
        const QJsonValue role = isReplica ? "replica" : "primary";
        const auto* outage = nodes.outageOf(node);
        list << QJsonObject{{"address", node.label()},
                            {"role", nodes.withholdsInfo && !nodes.isCluster() ? QJsonValue() : role},
                            {"lock_channels", nodes.lockChannels.contains(node.label())
                                                  ? nodes.lockChannels.value(node.label())
                                                  : QJsonValue()},
                            {"error", outage ? outage->message : QJsonValue()}};
    }
    return list;
}

} // namespace lockscope::inspect
