// A plain main: it makes no application object and runs no event loop.

#include "library/PlainProgram.h"
#include "library/SignalChecks.h"
#include "lockscope/sandbox/Sandbox.h"
#include "support/Testing.h"

namespace lockscope::testing::program {

namespace {

Runtime* theRuntime = nullptr;
std::unique_ptr<Sandbox> theSandbox;

Task<Result<>> startServer()
{
    theSandbox = std::make_unique<Sandbox>();
    return theSandbox->start();
}

Task<Result<>> stopServer()
{
    theSandbox.reset();
    co_return Result<>();
}

} // namespace

Runtime& runtime()
{
    return *theRuntime;
}

const redis::Server& server()
{
    return theSandbox->server();
}

} // namespace lockscope::testing::program

int main(int argc, char** argv)
{
    using namespace lockscope::testing;
    qputenv("LC_ALL", "C.UTF-8");
    if (qEnvironmentVariableIsSet(program::signalCheckVariable))
        return program::runSignalCheck();

    lockscope::Runtime runtime;
    program::theRuntime = &runtime;
    if (const auto started = runtime.wait(program::startServer); !started)
        qFatal("%s", qPrintable(started.error().message));

    const int status = runTests(QStringList(argv, argv + argc));
    std::ignore = runtime.wait(program::stopServer);
    return status;
}
