#include "lockscope/inspect/AuditLog.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Language.h"
#include "lockscope/inspect/Json.h"
#include "lockscope/inspect/store/Database.h"

#include <QJsonDocument>

namespace lockscope::inspect {

namespace {

/// Names and owners are stored as they are shown, so that the file reads well in any SQLite tool.
Schema auditSchema()
{
    return {.refusal = Tr::tr("The audit log %1 cannot be used: %2."),
            .version = 1,
            .table = "releases",
            .statements = {R"(CREATE TABLE releases (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, actor TEXT, server TEXT, name TEXT, owner TEXT, reason TEXT,
    outcome TEXT NOT NULL, message TEXT, held TEXT, ttl_ms INTEGER))"}};
}

QVariantList attemptColumns(const AuditEntry& entry)
{
    const auto time = entry.time.toUTC().toString(Qt::ISODateWithMs);
    return {time, entry.actor, entry.server, escaped(entry.name), escaped(entry.owner), entry.reason};
}

QVariantList outcomeColumns(const AuditEntry& entry)
{
    return {nameOf(entry.outcome, releaseOutcomeNames), entry.message,
            QString::fromUtf8(QJsonDocument(toJson(entry.held)).toJson(QJsonDocument::Compact)),
            entry.ttl ? QVariant(qint64{entry.ttl->count()}) : QVariant()};
}

AuditEntry entryAt(const QSqlQuery& row)
{
    const auto text = [&](const char* column) { return row.value(column).toString(); };
    AuditEntry entry{
        .id = row.value("id").toLongLong(),
        .time = QDateTime::fromString(text("time"), Qt::ISODateWithMs),
        .actor = text("actor"),
        .server = text("server"),
        .name = storedBytes(text("name")),
        .owner = storedBytes(text("owner")),
        .reason = text("reason"),
        .outcome = valueNamed(text("outcome"), releaseOutcomeNames).value_or(ReleaseOutcome::Unknown),
        .message = text("message"),
    };
    const auto held = QJsonDocument::fromJson(text("held").toUtf8()).object();
    for (auto field = held.begin(); field != held.end(); ++field)
        entry.held.emplaceBack(storedBytes(field.key()), storedBytes(field.value().toString()));
    if (!row.isNull("ttl_ms"))
        entry.ttl = Milliseconds(row.value("ttl_ms").toLongLong());
    return entry;
}

} // namespace

void AuditEntry::setMessage(const std::function<QString()>& compose)
{
    std::tie(message, translatedMessage) = inBothLanguages(compose);
}

QString AuditEntry::shownMessage() const
{
    return inCurrentLanguage(message, translatedMessage);
}

QString AuditLog::defaultPath()
{
    return dataPath("audit.sqlite");
}

AuditLog::AuditLog(QString path, qint64 mostBytes)
    : m_path(std::move(path))
    , m_mostBytes(mostBytes)
{
}

Result<qint64> AuditLog::append(const QList<AuditEntry>& entries) const
{
    qint64 lastId = 0;
    const auto insert = [&](Database& database) {
        const auto inserted = database.executeForEach(
            "INSERT INTO releases (time, actor, server, name, owner, reason, outcome, message, held, ttl_ms) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            entries, [](const AuditEntry& entry) { return attemptColumns(entry) + outcomeColumns(entry); });
        lastId = database.query().lastInsertId().toLongLong();
        return inserted.and_then([&] { return database.trim(m_mostBytes); });
    };
    return Database::write(m_path, auditSchema(), insert).map([&] { return lastId - entries.size() + 1; });
}

Result<> AuditLog::complete(const QList<AuditEntry>& entries) const
{
    return Database::write(m_path, auditSchema(), [&](Database& database) {
        return database.executeForEach(
            "UPDATE releases SET outcome = ?, message = ?, held = ?, ttl_ms = ? WHERE id = ?", entries,
            [](const AuditEntry& entry) { return outcomeColumns(entry) + QVariantList{entry.id}; });
    });
}

Result<QList<AuditEntry>> AuditLog::latest(int limit) const
{
    return find({.limit = limit});
}

Result<QList<AuditEntry>> AuditLog::find(const StoreQuery& query) const
{
    Conditions conditions;
    if (query.name)
        conditions.add("name = ?", escaped(*query.name));
    if (query.sinceMs)
        conditions.add("time >= ?", QDateTime::fromMSecsSinceEpoch(*query.sinceMs).toUTC().toString(Qt::ISODateWithMs));

    QList<AuditEntry> entries;
    const auto select = [&](Database& database) {
        return database.select(query, conditions, [&](const QSqlQuery& row) { entries << entryAt(row); });
    };
    return Database::read(m_path, auditSchema(), select).map([&] { return entries; });
}

} // namespace lockscope::inspect
