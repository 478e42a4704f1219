#pragma once

#include "lockscope/inspect/snapshot/Ranking.h"

namespace lockscope::inspect {

enum class GroupBy { Pattern, Client };

inline constexpr Names<GroupBy, 2> groupByNames{{{GroupBy::Pattern, "pattern"}, {GroupBy::Client, "client"}}};

/// A name with each part that looks like an id replaced by a star: `order:*` for `order:42`. A name with no such part
/// loses its last part instead, if it has several.
[[nodiscard]] QByteArray patternOf(const QByteArray& name);

struct LockGroup {
    GroupBy by = GroupBy::Pattern;
    /// The pattern or the client's id. Empty for the locks that no known client holds.
    QByteArray key;
    /// The client's, if it has one.
    QString nickname;
    /// In the order that they were given in. A read lock is in the group of each of its readers' clients.
    std::vector<LockPointer> locks;
    Counts counts;
    /// The most urgent among its locks, and their worst health.
    Verdict verdict = Verdict::Free;
    LockHealth health = LockHealth::Healthy;
    /// Summed over its locks.
    qint64 waiting = 0;
    /// The longest.
    std::optional<Duration> blockedFor;
};

/// The groups are ranked as locks are, each by its first-ranking lock.
[[nodiscard]] std::vector<LockGroup> grouped(const std::vector<LockPointer>& locks, GroupBy by,
                                             const ClientNames& clientNames = {});

} // namespace lockscope::inspect
