#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/redis/Server.h"

namespace lockscope::redis {

enum class Access { ReadOnly, ReadWrite };

struct Timeouts {
    /// For reaching the server and logging in.
    Milliseconds connect = 3s;
    /// For the server to send anything while a reply is owed.
    Milliseconds reply = 3s;
};

struct ClientOptions {
    Server server;
    /// Fixed for the client's life.
    Access access = Access::ReadOnly;
    Timeouts timeouts;
};

} // namespace lockscope::redis
