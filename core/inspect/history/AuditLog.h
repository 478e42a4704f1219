#pragma once

#include "lockscope/inspect/model/AuditEntry.h"
#include "lockscope/inspect/model/Search.h"

#include <QJsonObject>

namespace lockscope::inspect {

/// An attempt that this account makes now.
[[nodiscard]] AuditEntry newAuditEntry(const QString& server, const QByteArray& name, const QString& reason);
/// AuditEntry::held as it is stored and exported.
[[nodiscard]] QJsonObject toJson(const HashFields& fields);

/// The SQLite file of release attempts. Each call opens it, and waits for the disk: keep them off the GUI thread.
/// A file of a newer version, or of another program, is refused and left as it is.
class AuditLog {
public:
    /// `lockscope/audit.sqlite` in the user's data folder.
    [[nodiscard]] static QString defaultPath();

    /// Past its size, which holds some 150,000 attempts, the oldest move to files beside it, such as
    /// `audit-1.sqlite`, which are read with it.
    explicit AuditLog(QString path = defaultPath(), qint64 mostBytes = qint64{64} << 20);

    /// All or none, and on disk by then. Yields the id of the first, from which the others count up.
    [[nodiscard]] Result<qint64> append(const QList<AuditEntry>& entries) const;
    /// Stores the outcome, message, contents and TTL of the entries with those ids.
    [[nodiscard]] Result<> complete(const QList<AuditEntry>& entries) const;
    /// Newest first. A file that does not exist is an empty log, and is not created.
    [[nodiscard]] Result<QList<AuditEntry>> latest(int limit = 500) const;
    /// The same, for part of the log.
    [[nodiscard]] Result<QList<AuditEntry>> find(const StoreQuery& query) const;

private:
    QString m_path;
    qint64 m_mostBytes;
};

/// The holds that were force-released within the last minute. A lock that is stuck again so soon has
/// gone to the next in line, who is easily mistaken for the same holder.
class RecentReleases {
public:
    RecentReleases() = default;
    /// It waits for the disk. A log that cannot be read has none, and will refuse the release.
    RecentReleases(const AuditLog& log, QString server);

    /// The lock's last forced release, if the owner's hold began after it.
    [[nodiscard]] std::optional<EarlierRelease> before(const LockState& lock, const QByteArray& owner) const;
    /// Whether there is one, and it went to the same address.
    [[nodiscard]] bool isNewHolder(const LockState& lock, const QByteArray& owner) const;

private:
    QString m_server;
    QHash<QByteArray, AuditEntry> m_latestByName;
};

} // namespace lockscope::inspect
