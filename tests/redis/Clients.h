#pragma once

#include "support/TestServer.h"

namespace lockscope::testing {

/// A client that may write, and is patient enough for a loaded machine.
inline std::unique_ptr<redis::Client> writer(Clock& clock, const redis::Server& server,
                                             redis::Timeouts timeouts = {.connect = 30s, .reply = 30s})
{
    return redis::Client::create(clock, {.server = server, .access = redis::Access::ReadWrite, .timeouts = timeouts});
}

inline Result<redis::Reply> ping(redis::Client& client)
{
    return await(client.send(redis::Command("PING")));
}

} // namespace lockscope::testing
