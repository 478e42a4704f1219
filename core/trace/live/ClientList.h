#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"

#include <QHash>

namespace lockscope::trace {

/// The name of each connection, by its address as MONITOR spells it. One that has none has an empty name.
using ClientList = QHash<QByteArray, QByteArray>;

/// Of all primaries. It fails if any of them does, since a connection that is not listed may then still exist.
[[nodiscard]] Task<Result<ClientList>> listClients(redis::Client* client);

} // namespace lockscope::trace
