#include "lockscope/inspect/text/Export.h"

#include "lockscope/base/text/Csv.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/text/Json.h"

#include <QJsonDocument>

namespace lockscope::inspect {

namespace {

/// A list becomes one cell, with a line for each entry. A holder is its owner, and its nickname if it has one.
QVariant cellOf(const QJsonValue& value)
{
    if (!value.isArray())
        return value.isNull() ? QVariant() : value.toVariant();
    QStringList lines;
    for (const auto& entry : value.toArray()) {
        const auto holder = entry.toObject();
        const auto owner = entry.toString(holder["display_owner"].toString(holder["owner"].toString()));
        lines << withNickname(owner, holder["nickname"].toString());
    }
    return lines.join('\n');
}

/// A row at a time, since a document of 100,000 locks takes many times the memory of its text.
template <typename Rows, typename Describe>
QByteArray jsonOfRows(const Rows& rows, const QByteArray& title, Describe describe, const QJsonObject& more = {})
{
    QByteArray text = "{\"" + title + "\": [";
    for (const char* separator = "\n"; const auto& row : rows)
        text += std::exchange(separator, ",\n") + QJsonDocument(describe(row)).toJson(QJsonDocument::Compact);
    text += more.isEmpty() ? "\n]}\n" : "\n]," + QJsonDocument(more).toJson().sliced(1);
    return text;
}

/// Both formats come from the JSON of each row, so they cannot disagree.
template <typename Rows, typename Describe>
QByteArray exportRows(const Rows& rows, ExportFormat format, const QByteArray& title, const QStringList& columns,
                      Describe describe)
{
    const InEnglish inEnglish;
    if (format == ExportFormat::Json)
        return jsonOfRows(rows, title, describe);
    return toCsv(1 + std::ssize(rows), [&](qsizetype line) {
        if (line == 0)
            return QVariantList(columns.begin(), columns.end());
        const QJsonObject object = describe(rows.begin()[line - 1]);
        QVariantList cells;
        for (const auto& column : columns)
            cells << cellOf(object[column]);
        return cells;
    });
}

template <typename Rows>
QByteArray exportRows(const Rows& rows, ExportFormat format, const QByteArray& title, const QStringList& columns)
{
    return exportRows(rows, format, title, columns, [](const auto& row) { return toJson(row); });
}

} // namespace

QByteArray exported(const std::vector<LockPointer>& locks, ExportFormat format, const Nicknames& nicknames)
{
    const QStringList columns{"name",           "kind",    "library",       "guess",           "verdict",
                              "evidence",       "holders", "queue",         "waiting_clients", "held_for_ms",
                              "blocked_for_ms", "ttl_ms",  "expires_at_ms", "fencing_token",   "display_name"};
    return exportRows(locks, format, "locks", columns,
                      [&](const LockPointer& lock) { return toJson(*lock, nicknames); });
}

QByteArray exportedJson(const std::vector<LockPointer>& locks, const Nicknames& nicknames, const QJsonObject& more)
{
    const InEnglish inEnglish;
    return jsonOfRows(locks, "locks", [&](const LockPointer& lock) { return toJson(*lock, nicknames); }, more);
}

QByteArray exported(const std::vector<LockGroup>& groups, ExportFormat format)
{
    return exportRows(groups, format, "groups",
                      {"label", "key", "count", "verdict", "summary", "waiting", "blocked_for_ms"});
}

QByteArray exported(const QList<ObservedEvent>& events, ExportFormat format)
{
    return exportRows(events, format, "events",
                      {"time", "server", "name", "event", "owner", "count", "held_for_ms", "verdict", "detail"});
}

QByteArray exported(const QList<HotLock>& locks, ExportFormat format)
{
    return exportRows(locks, format, "hottest", {"name", "releases_per_s", "releases", "basis"});
}

QByteArray exported(const QList<AuditEntry>& entries, ExportFormat format)
{
    return exportRows(entries, format, "entries",
                      {"id", "time", "actor", "server", "name", "owner", "reason", "outcome", "message", "ttl_ms"});
}

} // namespace lockscope::inspect
