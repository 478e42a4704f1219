#include "lockscope/inspect/AuditLog.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Json.h"

#include <QDir>
#include <QJsonDocument>
#include <QScopeGuard>
#include <QSqlError>
#include <QSqlQuery>
#include <QStandardPaths>
#include <QUuid>

namespace lockscope::inspect {

namespace {

constexpr int auditVersion = 1;

/// Names and owners are stored as they are shown, so that the file reads well in any SQLite tool.
constexpr auto auditSchema = R"(CREATE TABLE IF NOT EXISTS releases (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, actor TEXT, server TEXT, name TEXT, owner TEXT, reason TEXT,
    outcome TEXT NOT NULL, message TEXT, held TEXT, ttl_ms INTEGER))";

tl::unexpected<Error> storageError(const QString& cause)
{
    return fail(ErrorCode::Storage, cause);
}

Result<> execute(QSqlQuery& query, const QString& statement, const QVariantList& values = {})
{
    if (!query.prepare(statement))
        return storageError(query.lastError().databaseText());
    for (const auto& value : values)
        query.addBindValue(value);
    if (!query.exec())
        return storageError(query.lastError().databaseText());
    return {};
}

/// Whether the file has the table already. It fails for a file that is neither ours nor empty.
Result<bool> isSetUp(QSqlQuery& query)
{
    const auto asked = execute(query, "SELECT user_version, (SELECT count(*) FROM sqlite_master) "
                                      "FROM pragma_user_version");
    if (!asked || !query.next())
        return storageError(query.lastError().databaseText());
    const int version = query.value(0).toInt();
    if (version > auditVersion)
        return storageError(Tr::tr("it is of version %1, from a newer lockscope").arg(version));
    if (version < auditVersion && query.value(1).toInt() > 0)
        return storageError(Tr::tr("it is some other database"));
    return version == auditVersion;
}

Result<> setUp(QSqlQuery& query)
{
    return isSetUp(query).and_then([&](bool hasTable) -> Result<> {
        if (hasTable)
            return {};
        const QStringList steps{"BEGIN IMMEDIATE", auditSchema, QString("PRAGMA user_version = %1").arg(auditVersion),
                                "COMMIT"};
        for (const auto& step : steps) {
            if (auto done = execute(query, step); !done)
                return done;
        }
        return {};
    });
}

/// A connection belongs to one thread, so each use has its own.
template <typename T, typename Work>
Result<T> withDatabase(const QString& path, Work work)
{
    const auto connection = QUuid::createUuid().toString();
    const auto removal = qScopeGuard([&] { QSqlDatabase::removeDatabase(connection); });
    auto database = QSqlDatabase::addDatabase("QSQLITE", connection);
    database.setDatabaseName(path);
    const auto open = [&]() -> Result<T> {
        if (!database.open())
            return storageError(database.lastError().databaseText());
        QSqlQuery query(database);
        return work(query);
    };
    return open().map_error([&](const Error& error) {
        return Error{error.code, Tr::tr("The audit log %1 cannot be used: %2.").arg(path, error.message)};
    });
}

QVariantList outcomeColumns(const AuditEntry& entry)
{
    return {nameOf(entry.outcome, releaseOutcomeNames), entry.message,
            QString::fromUtf8(QJsonDocument(toJson(entry.held)).toJson(QJsonDocument::Compact)),
            entry.ttl ? QVariant(qint64{entry.ttl->count()}) : QVariant()};
}

QByteArray bytesOf(const QString& shown)
{
    return unescaped(shown.toUtf8()).value_or(shown.toUtf8());
}

AuditEntry entryAt(const QSqlQuery& row)
{
    const auto text = [&](const char* column) { return row.value(column).toString(); };
    AuditEntry entry{
        .id = row.value("id").toLongLong(),
        .time = QDateTime::fromString(text("time"), Qt::ISODateWithMs),
        .actor = text("actor"),
        .server = text("server"),
        .name = bytesOf(text("name")),
        .owner = bytesOf(text("owner")),
        .reason = text("reason"),
        .outcome = valueNamed(text("outcome"), releaseOutcomeNames).value_or(ReleaseOutcome::Unknown),
        .message = text("message"),
    };
    const auto held = QJsonDocument::fromJson(text("held").toUtf8()).object();
    for (auto field = held.begin(); field != held.end(); ++field)
        entry.held.emplaceBack(bytesOf(field.key()), bytesOf(field.value().toString()));
    if (!row.isNull("ttl_ms"))
        entry.ttl = Milliseconds(row.value("ttl_ms").toLongLong());
    return entry;
}

} // namespace

QString AuditLog::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockscope/audit.sqlite";
}

AuditLog::AuditLog(QString path)
    : m_path(std::move(path))
{
}

Result<qint64> AuditLog::append(const AuditEntry& entry) const
{
    QDir().mkpath(QFileInfo(m_path).path());
    const QVariantList attempt{entry.time.toUTC().toString(Qt::ISODateWithMs),
                               entry.actor,
                               entry.server,
                               escaped(entry.name),
                               escaped(entry.owner),
                               entry.reason};
    return withDatabase<qint64>(m_path, [&](QSqlQuery& query) {
        const auto insert = [&] {
            return execute(query,
                           "INSERT INTO releases (time, actor, server, name, owner, reason, outcome, message, held, "
                           "ttl_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           attempt + outcomeColumns(entry));
        };
        return setUp(query).and_then(insert).map([&] { return query.lastInsertId().toLongLong(); });
    });
}

Result<> AuditLog::complete(const AuditEntry& entry) const
{
    return withDatabase<void>(m_path, [&](QSqlQuery& query) {
        return isSetUp(query).and_then([&](bool) {
            return execute(query, "UPDATE releases SET outcome = ?, message = ?, held = ?, ttl_ms = ? WHERE id = ?",
                           outcomeColumns(entry) << entry.id);
        });
    });
}

Result<QList<AuditEntry>> AuditLog::latest(int limit) const
{
    using Entries = QList<AuditEntry>;
    if (!QFileInfo::exists(m_path))
        return Entries();
    return withDatabase<Entries>(m_path, [&](QSqlQuery& query) {
        return isSetUp(query).and_then([&](bool hasTable) -> Result<Entries> {
            if (!hasTable)
                return Entries();
            return execute(query, "SELECT * FROM releases ORDER BY id DESC LIMIT ?", {limit}).map([&] {
                Entries entries;
                while (query.next())
                    entries << entryAt(query);
                return entries;
            });
        });
    });
}

} // namespace lockscope::inspect
