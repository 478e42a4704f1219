#include "cli/commands/Subcommands.h"
#include "common/ProcessList.h"
#include "lockscope/base/Application.h"

namespace lockscope::cli {

namespace {

/// QCoro would keep the exception to itself, and wait for ever.
Task<Ending> outcomeOf(Subcommand* subcommand, Context context)
{
    try {
        co_return co_await subcommand->run(context);
    } catch (const std::bad_alloc&) {
        co_return fail(ErrorCode::Storage, Tr::tr("There is not enough memory for this."));
    }
}

ExitStatus runToItsEnd(Subcommand& subcommand)
{
    Scheduler scheduler;
    Console console;
    std::stop_source stop;
    int lastSignal = 0;
    platform::SignalWatcher watcher;
    QObject::connect(&watcher, &platform::SignalWatcher::received, &watcher, [&](int number) {
        lastSignal = number;
        stop.request_stop();
    });

    auto ending = QCoro::waitFor(outcomeOf(
        &subcommand, {.scheduler = scheduler, .console = console, .stop = stop.get_token(), .signalWatcher = watcher}));
    if (ending && console.hasFailed())
        ending = fail(ErrorCode::Storage, Tr::tr("The result could not be written to standard output."));
    if (ending)
        return *ending;

    console.say(QStringLiteral("lockscope-cli: ") + ending.error().message);
    if (ending.error().code == ErrorCode::Cancelled && lastSignal != 0)
        return statusAfterSignal(lastSignal);
    return statusFor(ending.error().code);
}

} // namespace

} // namespace lockscope::cli

int main(int argc, char** argv)
{
    using namespace lockscope;

    platform::startProgram({argv, static_cast<size_t>(argc)});
    int argumentsForQt = 1;
    const auto application = makeQuietApplication(argumentsForQt, argv);
    // Qt's own event loop takes less time per pass, so the workers get it. The keychain needs GLib's on this thread.
    qputenv("QT_NO_GLIB", "1");
    QCoreApplication::setApplicationName("lockscope");
    QCoreApplication::setApplicationVersion(LOCKSCOPE_VERSION);

    CLI::App program(Tr::tr("Inspects, releases and load-tests Redis distributed locks.").toStdString(),
                     "lockscope-cli");
    program.require_subcommand(0, 1);
    program.footer(Tr::tr("Exit status: 0 done, 1 the answer is no, 2 wrong usage or a bad file, "
                          "3 the server could not be reached or refused.")
                       .toStdString());
    const auto subcommands = cli::addSubcommands(program);
    std::span<char* const> arguments(argv, static_cast<size_t>(argc));
    for (const auto& subcommand : subcommands) {
        if (arguments.size() > 1 && subcommand->parser().check_name(arguments[1]))
            arguments = arguments.first(subcommand->claimTail(arguments));
    }
    if (const auto status = app::parseArguments(program, static_cast<int>(arguments.size()), argv))
        return *status;
    app::hidePasswordsFromProcessList(argc, argv);

    for (const auto& subcommand : subcommands) {
        if (subcommand->parser().parsed())
            return static_cast<int>(cli::runToItsEnd(*subcommand));
    }
    cli::Console().ask(QString::fromStdString(program.help()));
    return app::wrongUsageStatus;
}
