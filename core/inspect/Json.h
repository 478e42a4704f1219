#pragma once

#include "lockscope/inspect/AuditLog.h"
#include "lockscope/inspect/Status.h"
#include "lockscope/inspect/Verdict.h"

#include <QJsonArray>
#include <QJsonObject>

/// The forms that scripts rely on. docs/cli.md describes them.
namespace lockscope::inspect {

[[nodiscard]] QJsonObject toJson(const TrackedLock& lock);
[[nodiscard]] QJsonObject toJson(const AuditEntry& entry);
[[nodiscard]] QJsonObject toJson(const HashFields& fields);
[[nodiscard]] QJsonArray toJson(const NodeReport& nodes);

} // namespace lockscope::inspect
