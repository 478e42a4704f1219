#pragma once

#include "lockscope/redis/Client.h"
#include "lockscope/sandbox/Sandbox.h"
#include "support/Testing.h"

namespace lockscope::testing {

/// A running sandbox, and a connection of the test's own to arrange and check what is in it.
class TestServer {
public:
    TestServer();

    [[nodiscard]] const redis::Server& server() const { return m_sandbox.server(); }
    [[nodiscard]] Sandbox& sandbox() { return m_sandbox; }

    /// Sends a command and waits for its reply. An error ends the test program.
    template <typename... Values>
    redis::Reply call(const char* name, Values&&... values)
    {
        return await(send(redis::Command(name, std::forward<Values>(values)...)));
    }

    /// Kills the server, and brings it back empty at the same address.
    void restart();

private:
    Task<redis::Reply> send(redis::Command command);

    Sandbox m_sandbox;
    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
};

} // namespace lockscope::testing
