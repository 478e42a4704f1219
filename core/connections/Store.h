#pragma once

#include "lockscope/connections/Connection.h"

#include <QJsonObject>

/// The file of saved connections. It never holds a password. One that is damaged, or from a newer version, makes each
/// of these fail, and is left as it is.
namespace lockscope::connections::store {

[[nodiscard]] QString path();

/// In the order in which they were first saved.
[[nodiscard]] Result<QList<Connection>> all();
/// Labels ignore letter case.
[[nodiscard]] Result<Connection> find(const QString& label);

/// Refuses a label that is taken, unless by the connection labelled `replaced`.
[[nodiscard]] Result<> put(const Connection& connection, const QString& replaced = {});
/// Whether put() can be expected to work.
[[nodiscard]] Result<> checkPut(const Connection& connection, const QString& replaced);
[[nodiscard]] Result<> erase(const QString& label);

/// As in the file.
[[nodiscard]] QJsonObject toJson(const Connection& connection);

} // namespace lockscope::connections::store
