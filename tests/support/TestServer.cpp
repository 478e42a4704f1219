#include "support/TestServer.h"

namespace lockscope::testing {

TestServer::TestServer()
{
    restart();
}

void TestServer::restart()
{
    m_client.reset();
    if (const auto started = await(m_sandbox.start()); !started)
        qFatal("%s", qPrintable(started.error().message));
    m_client = redis::Client::create(
        m_scheduler,
        {.server = server(), .access = redis::Access::ReadWrite, .timeouts = {.connect = 30s, .reply = 30s}});
}

Task<redis::Reply> TestServer::send(redis::Command command)
{
    auto reply = co_await m_client->send(command);
    if (!reply)
        qFatal("%s: %s", command.name().constData(), qPrintable(reply.error().message));
    co_return *reply;
}

} // namespace lockscope::testing
