#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/history/StoreQuery.h"
#include "lockscope/inspect/model/LockState.h"
#include "lockscope/inspect/release/ReleaseOutcome.h"

#include <QDateTime>

namespace lockscope::inspect {

/// One attempt to force-release a lock.
struct AuditEntry {
    static constexpr qsizetype mostHolders = 500;

    qint64 id = 0;
    QDateTime time;
    /// `user@machine` of whoever ran the program.
    QString actor;
    /// Server::label(), so without credentials.
    QString server;
    QByteArray name;
    QByteArray owner;
    /// As typed: show it as plain text.
    QString reason;
    /// Stays unknown if the program ended before the answer.
    ReleaseOutcome outcome = ReleaseOutcome::Unknown;
    /// In English, as it is logged.
    QString message;
    /// What the lock held just before: past `mostHolders`, only what the owner did. Empty for a key that is not a lock.
    HashFields held;
    std::optional<Milliseconds> ttl;
    /// Then its value is not logged, only a tag for it, and the message is only the outcome.
    bool isOfGuess = false;
    /// Not logged, so only an attempt that was just made has one.
    QString translatedMessage;

    /// Made now, by this account.
    [[nodiscard]] static AuditEntry begin(const QString& server, const QByteArray& name, const QString& reason);
    void setMessage(const std::function<QString()>& compose);
    [[nodiscard]] QString shownMessage() const;

    bool operator==(const AuditEntry&) const = default;
};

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

} // namespace lockscope::inspect
