#pragma once

#include "lockscope/inspect/release/AuditLog.h"
#include "lockscope/inspect/text/Grouping.h"

#include <QJsonObject>

/// Any view as the contents of a file, in the order given. Write it with replaceFile().
/// The JSON is that of the command line, and the CSV is safe to open in a spreadsheet.
namespace lockscope::inspect {

enum class ExportFormat { Csv, Json };

[[nodiscard]] QByteArray exported(const std::vector<LockPointer>& locks, ExportFormat format,
                                  const Nicknames& nicknames = {});
/// With more members after `locks`.
[[nodiscard]] QByteArray exportedJson(const std::vector<LockPointer>& locks, const Nicknames& nicknames,
                                      const QJsonObject& more);
[[nodiscard]] QByteArray exported(const std::vector<LockGroup>& groups, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<ObservedEvent>& events, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<HotLock>& locks, ExportFormat format);
[[nodiscard]] QByteArray exported(const QList<AuditEntry>& entries, ExportFormat format);

} // namespace lockscope::inspect
