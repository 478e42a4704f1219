#include "library/SignalChecks.h"

#include "lockscope/locks/Blocking.h"
#include "support/Testing.h"

#include <csignal>
#include <iostream>
#include <unistd.h>

namespace lockscope::testing::program {

namespace {

/// The handler of each standard signal, and whether this thread blocks it.
auto signalSettings()
{
    sigset_t blocked;
    ::pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    std::map<int, std::pair<void (*)(int), bool>> settings;
    for (int number = 1; number <= SIGSYS; ++number) {
        struct sigaction action{};
        ::sigaction(number, nullptr, &action);
        settings[number] = {action.sa_handler, ::sigismember(&blocked, number) == 1};
    }
    return settings;
}

/// Both APIs, with a subscription and a reconnection.
bool useLocks(const BlockingClient& blocking, const LockOptions& options)
{
    auto held = blocking.lock("signals");
    const std::scoped_lock guard(held);
    const LockClient client(options);
    const auto isBusy = [&] {
        const auto attempt = await(client.lock("signals").tryLock(Owner(), 30ms));
        return attempt && !*attempt;
    };
    if (!isBusy())
        return false;
    // The server closes the connection, so the next try may write to a broken socket, and fail.
    std::ignore = await(client.redis().send(redis::Command("QUIT")));
    std::ignore = isBusy();
    return isBusy();
}

int checkSettings(const LockOptions& options, void (*onBrokenPipe)(int))
{
    std::signal(SIGPIPE, onBrokenPipe);
    const auto before = signalSettings();
    Runtime runtime;
    if (!useLocks(BlockingClient(runtime, options), options))
        return 2;
    for (const auto& [number, setting] : signalSettings()) {
        if (setting != before.at(number))
            std::cout << "Changed: " << ::strsignal(number) << '\n';
    }
    return 0;
}

// As a program does that takes its signals with sigwait() or signalfd(). One that reaches the I/O thread kills it.
int checkDelivery(const LockOptions& options)
{
    Runtime runtime;
    const BlockingClient client(runtime, options);
    auto lock = client.lock("signals");
    const std::scoped_lock guard(lock);
    for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGALRM}) {
        sigset_t one;
        ::sigemptyset(&one);
        ::sigaddset(&one, number);
        ::pthread_sigmask(SIG_BLOCK, &one, nullptr);
        ::kill(::getpid(), number);
        const timespec limit{.tv_sec = 15};
        if (!lock.isHeld() || ::sigtimedwait(&one, nullptr, &limit) != number)
            std::cout << "Not delivered: " << ::strsignal(number) << '\n';
    }
    return 0;
}

} // namespace

int runSignalCheck()
{
    const LockOptions options{.server = redis::Server::fromUrl(qEnvironmentVariable(signalCheckUrlVariable)).value(),
                              .timeouts = {15s, 15s}};
    const auto check = qgetenv(signalCheckVariable);
    if (check == "delivery")
        return checkDelivery(options);
    return checkSettings(options, check == "handler" ? +[](int) {} : SIG_DFL);
}

} // namespace lockscope::testing::program
