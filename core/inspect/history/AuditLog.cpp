#include "lockscope/inspect/history/AuditLog.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/text/Text.h"

#include <QDir>
#include <QJsonDocument>
#include <QSysInfo>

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
    return {time,
            entry.actor,
            entry.server,
            escaped(entry.name),
            escaped(entry.isOfGuess ? secretTag(entry.owner) : entry.owner),
            entry.reason};
}

QVariantList outcomeColumns(const AuditEntry& entry)
{
    const InEnglish inEnglish;
    const auto outcome = nameOf(entry.outcome, releaseOutcomeNames);
    auto held = entry.held;
    for (auto& field : held)
        field.first = entry.isOfGuess ? secretTag(field.first) : field.first;
    return {outcome, entry.isOfGuess ? outcome + ": a guess, whose value is not logged." : messageOf(entry),
            QString::fromUtf8(QJsonDocument(toJson(held)).toJson(QJsonDocument::Compact)),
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

QString archivePath(const QString& path, qint64 number)
{
    const QFileInfo file(path);
    return file.dir().filePath(QString("%1-%2.%3").arg(file.completeBaseName()).arg(number).arg(file.suffix()));
}

/// Oldest first.
QStringList archivesOf(const QString& path)
{
    QStringList paths;
    while (QFileInfo::exists(archivePath(path, paths.size() + 1)))
        paths << archivePath(path, paths.size() + 1);
    return paths;
}

/// Rows are copied before they are deleted, and copying them again after a crash does no harm.
Result<> moveOldest(Database& log, const QString& path, qint64 mostBytes)
{
    if (auto asked = log.execute("SELECT * FROM releases ORDER BY id LIMIT (SELECT count(*) / 10 FROM releases)");
        !asked)
        return asked;
    constexpr int columnCount = 11;
    QList<QVariantList> rows;
    while (log.query().next()) {
        auto& row = rows.emplaceBack();
        for (int column = 0; column < columnCount; ++column)
            row << log.query().value(column);
    }
    if (rows.isEmpty())
        return {};
    const auto archives = archivesOf(path);
    const bool hasRoom = !archives.isEmpty() && QFileInfo(archives.last()).size() < mostBytes;
    const auto copy = [&](Database& archive) {
        return archive.executeForEach("INSERT OR REPLACE INTO releases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows,
                                      std::identity());
    };
    return Database::write(hasRoom ? archives.last() : archivePath(path, archives.size() + 1), auditSchema(), copy)
        .and_then([&] { return log.execute("DELETE FROM releases WHERE id <= ?", {rows.last().first()}); });
}

Milliseconds ageOf(const AuditEntry& entry)
{
    return Milliseconds(entry.time.msecsTo(QDateTime::currentDateTimeUtc()));
}

bool mayPredate(const Holder& hold, const LockState& lock, const AuditEntry& release)
{
    const auto& held = release.held;
    const auto isReleasedOwners = [&](const auto& field) { return field.first.startsWith(release.owner); };
    // If its owner held nothing, it was a waiter that was removed.
    if (!isShared(lock.kind))
        return std::ranges::none_of(held, isReleasedOwners);
    // A writer that also reads may have lost only one side.
    if (hold.owner == release.owner && std::ranges::count_if(held, isReleasedOwners) == 1)
        return false;
    return lock.holders.size() >= AuditEntry::mostHolders
        || std::ranges::find(held, hold.field, &HashFields::value_type::first) != held.end();
}

} // namespace

AuditEntry newAuditEntry(const QString& server, const QByteArray& name, const QString& reason)
{
    return {.time = QDateTime::currentDateTimeUtc(),
            .actor = platform::userName() + '@' + QSysInfo::machineHostName(),
            .server = server,
            .name = name,
            .reason = reason};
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
        return inserted.and_then([&] { return database.usedBytes(); }).and_then([&](qint64 used) {
            return used > m_mostBytes ? moveOldest(database, m_path, m_mostBytes) : Result<>();
        });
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
    if (query.untilMs)
        conditions.add("time <= ?", QDateTime::fromMSecsSinceEpoch(*query.untilMs).toUTC().toString(Qt::ISODateWithMs));

    QList<AuditEntry> entries;
    const auto select = [&](Database& database) {
        auto rest = query;
        rest.limit -= static_cast<int>(entries.size());
        rest.beforeId = entries.isEmpty() ? query.beforeId : entries.last().id;
        return database.select(rest, conditions, [&](const QSqlQuery& row) { entries << entryAt(row); });
    };
    for (auto paths = archivesOf(m_path) << m_path; !paths.isEmpty() && entries.size() < query.limit;) {
        if (const auto read = Database::read(paths.takeLast(), auditSchema(), select); !read)
            return fail(read.error());
    }
    return entries;
}

RecentReleases::RecentReleases(const AuditLog& log, QString server)
    : m_server(std::move(server))
{
    for (const auto& entry : log.latest(1000).value_or(QList<AuditEntry>())) {
        if (entry.outcome == ReleaseOutcome::Released && !entry.held.isEmpty() && ageOf(entry) <= 1min
            && !m_latestByName.contains(entry.name))
            m_latestByName.insert(entry.name, entry);
    }
}

QJsonObject toJson(const HashFields& fields)
{
    QJsonObject object;
    for (const auto& [field, value] : fields)
        object.insert(escaped(field), escaped(value));
    return object;
}

std::optional<EarlierRelease> RecentReleases::before(const LockState& lock, const QByteArray& owner) const
{
    const auto release = m_latestByName.constFind(lock.name);
    if (release == m_latestByName.cend())
        return std::nullopt;
    const auto holds = lock.holdsNamed(owner);
    if (holds.isEmpty() || mayPredate(holds.first(), lock, *release))
        return std::nullopt;
    return EarlierRelease{.age = std::chrono::ceil<std::chrono::seconds>(ageOf(*release)),
                          .otherServer = release->server == m_server ? std::nullopt : std::optional(release->server)};
}

bool RecentReleases::isNewHolder(const LockState& lock, const QByteArray& owner) const
{
    const auto release = before(lock, owner);
    return release && !release->otherServer;
}

} // namespace lockscope::inspect
