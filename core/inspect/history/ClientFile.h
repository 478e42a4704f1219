#pragma once

#include "lockscope/base/Result.h"

#include <QJsonObject>

// A JSON file with a version, and an entry for each client under “clients”.
namespace lockscope::inspect {

/// The entries. A file that does not exist has none. An error is a sentence about “it”.
[[nodiscard]] Result<QJsonObject> readClientFile(const QString& path, int knownVersion);
[[nodiscard]] Result<> writeClientFile(const QString& path, int version, const QJsonObject& clients);

} // namespace lockscope::inspect
