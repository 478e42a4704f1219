#pragma once

#include "lockscope/redis/Server.h"

class QSslSocket;

namespace lockscope::redis {

/// Reads the files, and has the socket verify its peer. A file that cannot be used is ErrorCode::InvalidInput.
[[nodiscard]] Result<> setUpTls(QSslSocket& socket, const Tls& tls);

} // namespace lockscope::redis
