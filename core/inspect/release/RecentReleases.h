#pragma once

#include "lockscope/inspect/release/AuditLog.h"

namespace lockscope::inspect {

/// The holds that were force-released within the last minute. A lock that is stuck again so soon has
/// gone to the next in line, who is easily taken for the same culprit.
class RecentReleases {
public:
    RecentReleases() = default;
    /// It waits for the disk. A log that cannot be read has none, and will refuse the release.
    RecentReleases(const AuditLog& log, QString server);

    /// A sentence if the owner's hold began after the lock's last forced release, or else nothing.
    [[nodiscard]] QString newHolderNote(const LockState& lock, const QByteArray& owner) const;
    /// Whether the lock's last forced release went to the server by the same address.
    [[nodiscard]] bool wasHere(const QByteArray& name) const { return m_latestByName.value(name).server == m_server; }

private:
    QString m_server;
    QHash<QByteArray, AuditEntry> m_latestByName;
};

} // namespace lockscope::inspect
