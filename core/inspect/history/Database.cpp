#include "lockscope/inspect/history/Database.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSqlError>
#include <QSqlRecord>
#include <QStandardPaths>

namespace lockscope::inspect {

namespace {

tl::unexpected<Error> storageError(const QString& cause)
{
    return fail(ErrorCode::Storage, cause);
}

} // namespace

Database::Database(const QSqlDatabase& connection, Schema schema)
    : m_query(connection)
    , m_schema(std::move(schema))
{
    m_query.setForwardOnly(true);
}

Result<> Database::open(const QString& path, const Schema& schema, const DatabaseWork& work)
{
    const auto name = QUuid::createUuid().toString();
    const auto removal = qScopeGuard([&] { QSqlDatabase::removeDatabase(name); });
    auto connection = QSqlDatabase::addDatabase("QSQLITE", name);
    connection.setDatabaseName(QFileInfo(path).absoluteFilePath());
    const auto use = [&]() -> Result<> {
        if (!connection.open())
            return storageError(connection.lastError().databaseText());
        // SQLite has only just created it, if at all, and gives its journal the same permissions.
        if (!schema.isPortable)
            keepPrivate(path);
        Database database(connection, schema);
        return work(database);
    };
    return use().map_error(
        [&](const Error& error) { return Error{error.code, schema.refusal.arg(path, error.message)}; });
}

Result<> Database::write(const QString& path, const Schema& schema, const DatabaseWork& work)
{
    QDir().mkpath(QFileInfo(path).path());
    // Closing the connection rolls back what was not committed.
    return open(path, schema, [&](Database& database) {
        if (schema.isPortable && database.isSetUp().has_value())
            keepPrivate(path);
        return database.execute("BEGIN IMMEDIATE")
            .and_then([&] { return database.setUp(); })
            .and_then([&] { return work(database); })
            .and_then([&] { return database.execute("COMMIT"); })
            // With a write-ahead log no reader holds up a writer. It is set last, once the file is known to be ours.
            .map([&] {
                if (!schema.isPortable)
                    database.query().exec("PRAGMA journal_mode = WAL");
            });
    });
}

Result<> Database::read(const QString& path, const Schema& schema, const DatabaseWork& work)
{
    if (!QFileInfo::exists(path))
        return {};
    bool hasBegun = false;
    const auto readWith = [&](const QString& lockingMode) {
        return open(path, schema, [&](Database& database) {
            return database.execute("PRAGMA locking_mode = " + lockingMode)
                .and_then([&] { return database.isSetUp(); })
                .and_then([&](bool hasTable) {
                    hasBegun = true;
                    return hasTable ? work(database) : Result<>();
                });
        });
    };
    // Readers share an index of the write-ahead log in a file, for which a full disk has no room. One alone needs none.
    const auto shared = readWith("NORMAL");
    return !shared && !hasBegun && shared.error().message.contains("disk I/O error") ? readWith("EXCLUSIVE") : shared;
}

Result<> Database::execute(const QString& statement, const QVariantList& values)
{
    if (std::exchange(m_prepared, statement) != statement && !m_query.prepare(statement))
        return storageError(m_query.lastError().databaseText());
    for (int place = 0; const auto& value : values)
        m_query.bindValue(place++, value);
    if (!m_query.exec())
        return storageError(m_query.lastError().databaseText());
    return {};
}

Result<qint64> Database::number(const QString& statement, const QVariantList& values)
{
    return execute(statement, values).map([this] { return m_query.next() ? m_query.value(0).toLongLong() : 0; });
}

Result<> Database::forEachRow(const QString& statement, const QVariantList& values,
                              const std::function<bool(const QSqlQuery&)>& take)
{
    if (auto asked = execute(statement, values); !asked)
        return asked;
    bool wantsMore = true;
    while (wantsMore && m_query.next())
        wantsMore = take(m_query);
    if (m_query.lastError().isValid())
        return storageError(m_query.lastError().databaseText());
    return {};
}

Result<bool> Database::isSetUp()
{
    const auto asked = execute("SELECT user_version, (SELECT count(*) FROM sqlite_master), "
                               "(SELECT count(*) FROM sqlite_master WHERE name = ?) FROM pragma_user_version",
                               {m_schema.table});
    if (!asked || !m_query.next())
        return storageError(m_query.lastError().databaseText());
    const int version = m_query.value(0).toInt();
    if (version > m_schema.version)
        return storageError(Tr::tr("it is of version %1, from a newer lockscope").arg(version));
    const bool isOurs = version == m_schema.version && m_query.value(2).toBool();
    if (!isOurs && m_query.value(1).toBool())
        return storageError(Tr::tr("it is some other database"));
    return isOurs;
}

Result<> Database::setUp()
{
    return isSetUp().and_then([this](bool hasTable) -> Result<> {
        if (hasTable)
            return {};
        const auto steps = m_schema.statements + QStringList{QString("PRAGMA user_version = %1").arg(m_schema.version)};
        for (const auto& step : steps) {
            if (auto done = execute(step); !done)
                return done;
        }
        return {};
    });
}

Result<> Database::select(const StoreQuery& wanted, Conditions conditions,
                          const std::function<void(const QSqlQuery&)>& take)
{
    if (!wanted.server.isEmpty())
        conditions.add("server = ?", wanted.server);
    if (wanted.beforeId)
        conditions.add("id < ?", *wanted.beforeId);
    const auto statement =
        QString("SELECT * FROM %1 WHERE %2 ORDER BY id DESC").arg(m_schema.table, conditions.clauses.join(" AND "));
    if (auto asked = execute(statement, conditions.values); !asked)
        return asked;

    // The search is applied here and not in SQL, so that it is the one that live locks get.
    const int name = m_query.record().indexOf("name");
    const int owner = m_query.record().indexOf("owner");
    for (int taken = 0; taken < wanted.limit && m_query.next();) {
        if (wanted.search.matchesName(storedBytes(m_query.value(name).toString()))
            || wanted.search.matchesOwner(storedBytes(m_query.value(owner).toString()))) {
            take(m_query);
            ++taken;
        }
    }
    if (m_query.lastError().isValid())
        return storageError(m_query.lastError().databaseText());
    return {};
}

Result<qint64> Database::usedBytes()
{
    return number("SELECT (page_count - freelist_count) * page_size "
                  "FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
}

Result<> Database::trim(qint64 mostBytes, const QString& expendable)
{
    const auto& table = m_schema.table;
    while (true) {
        const auto used = usedBytes();
        if (!used || *used <= mostBytes)
            return used.map([](qint64) {});
        const auto share = number(QString("SELECT 100 * avg(%1) FROM %2").arg(expendable, table));
        if (!share)
            return fail(share.error());
        // A tenth at a time, so that this is rare and the newest row stays.
        const auto statement = QString("DELETE FROM %1 WHERE id IN (SELECT id FROM %1 WHERE %2 ORDER BY id "
                                       "LIMIT (SELECT count(*) / 10 FROM %1))")
                                   .arg(table, *share > 50 ? expendable : "1");
        if (auto deleted = execute(statement); !deleted || m_query.numRowsAffected() == 0)
            return deleted;
    }
}

QString dataPath(const QString& fileName)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockscope/" + fileName;
}

QString printable(QString text)
{
    static const QRegularExpression control(R"([\p{Cc}\p{Cf}])");
    return text.replace(control, QString(QChar::ReplacementCharacter));
}

QByteArray storedBytes(const QString& shown)
{
    const auto text = shown.toUtf8();
    return text.contains('\\') ? unescaped(text).value_or(text) : text;
}

} // namespace lockscope::inspect
