#pragma once

#include "lockscope/inspect/AuditLog.h"

namespace lockscope::inspect {

/// The holds that were force-released on one server within the last minute. A lock that is stuck again so soon has
/// gone to the next in line, who is easily taken for the same culprit.
class RecentReleases {
public:
    RecentReleases() = default;
    /// It waits for the disk. A log that cannot be read has none, and will refuse the release.
    RecentReleases(const AuditLog& log, const QString& server);

    /// A sentence if the owner's hold began after the lock's last forced release, or else nothing.
    [[nodiscard]] QString newHolderNote(const LockState& lock, const QByteArray& owner) const;

private:
    QHash<QByteArray, AuditEntry> m_latestByName;
};

} // namespace lockscope::inspect
