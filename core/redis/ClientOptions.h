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
    /// While replies come within about 150 µs, the thread polls for them instead of sleeping.
    bool pollsNearServer = false;
};

} // namespace lockscope::redis
