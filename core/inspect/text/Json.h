#pragma once

#include "lockscope/inspect/release/AuditLog.h"
#include "lockscope/inspect/text/Grouping.h"

#include <QJsonArray>
#include <QJsonObject>

/// The forms that scripts rely on. docs/cli.md describes them.
namespace lockscope::inspect {

[[nodiscard]] QJsonObject toJson(const TrackedLock& lock, const Nicknames& nicknames = {});
[[nodiscard]] QJsonObject toJson(const ObservedEvent& event);
[[nodiscard]] QJsonObject toJson(const HotLock& lock);
[[nodiscard]] QJsonObject toJson(const LockGroup& group);
[[nodiscard]] QJsonObject toJson(const Counts& counts);
[[nodiscard]] QJsonObject toJson(const AuditEntry& entry);
[[nodiscard]] QJsonObject toJson(const HashFields& fields);
[[nodiscard]] QJsonArray toJson(const NodeReport& nodes);

/// Of anything above, or of pointers to locks.
template <typename Rows>
[[nodiscard]] QJsonArray toJsonArray(const Rows& rows)
{
    QJsonArray list;
    for (const auto& row : rows) {
        if constexpr (std::is_same_v<decltype(row), const LockPointer&>)
            list << toJson(*row);
        else
            list << toJson(row);
    }
    return list;
}

} // namespace lockscope::inspect
