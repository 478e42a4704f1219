#pragma once

#include "lockscope/inspect/export/LockColumns.h"
#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/inspect/snapshot/Grouping.h"

#include <QJsonArray>
#include <QJsonObject>

/// Any view as the contents of a file, in the order given. Write it with replaceFile().
/// The JSON is that of the command line, and the CSV is safe to open in a spreadsheet.
namespace lockscope::inspect {

enum class ExportFormat { Csv, Json };

[[nodiscard]] QByteArray exported(const std::vector<LockPointer>& locks, ExportFormat format,
                                  const ClientNames& clientNames = {});
/// With more members after `locks`.
[[nodiscard]] QByteArray exportedJson(const std::vector<LockPointer>& locks, const ClientNames& clientNames,
                                      const QJsonObject& more);
[[nodiscard]] QByteArray exported(const std::vector<LockGroup>& groups, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<ObservedEvent>& events, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<HotLock>& locks, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<PatternFigures>& patterns, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<AuditEntry>& entries, ExportFormat format);

/// The forms that scripts rely on. docs/cli.md describes them.
[[nodiscard]] QJsonObject toJson(const ObservedEvent& event);
[[nodiscard]] QJsonObject toJson(const LockGroup& group);
[[nodiscard]] QJsonObject toJson(const Counts& counts);
/// In UTC.
[[nodiscard]] QString isoTime(qint64 epochMs);

[[nodiscard]] QJsonObject toJson(const AuditEntry& entry);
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
