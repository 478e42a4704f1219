#include "cli/Subcommands.h"
#include "lockscope/load/Samples.h"
#include "lockscope/sandbox/Sandbox.h"

namespace lockscope::cli {

namespace {

class SandboxCommand : public Subcommand {
public:
    explicit SandboxCommand(CLI::App& program)
        : Subcommand(program, "sandbox", Tr::tr("Run a private server with live sample locks, and print its URL"))
    {
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        Sandbox sandbox;
        if (const auto started = co_await sandbox.start(); !started)
            co_return fail(started.error());

        Ending ending = ExitStatus::Done;
        Bell over;
        const load::Samples samples(sandbox.server());
        QObject::connect(&samples, &load::Samples::populated, &samples, [&] { announce(sandbox, context.console); });
        QObject::connect(&samples, &load::Samples::failed, &samples, [&](const Error& error) {
            ending = fail(error);
            over.ring();
        });
        co_await over.wait(context.clock, never, context.stop);
        co_return ending;
    }

private:
    void announce(const Sandbox& sandbox, Console& console) const
    {
        const auto url = sandbox.server().urlWithPassword();
        if (wantsJson())
            console.printJson({{"url", url}, {"process_id", sandbox.processId()}});
        else
            console.print(url);
        console.say(Tr::tr("The sandbox runs on %1 with sample locks, until Ctrl-C.").arg(sandbox.server().label()));
    }
};

} // namespace

std::unique_ptr<Subcommand> addSandbox(CLI::App& program)
{
    return std::make_unique<SandboxCommand>(program);
}

} // namespace lockscope::cli
