#include "cli/commands/Job.h"
#include "cli/commands/Subcommands.h"
#include "cli/options/ServerChoice.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::cli {

namespace {

std::optional<Milliseconds> inMilliseconds(std::optional<Duration> duration)
{
    return duration ? std::optional(std::chrono::ceil<Milliseconds>(*duration)) : std::nullopt;
}

Result<connections::Connection> withoutNameMapper(const connections::Connection& connection)
{
    if (!connection.hasNameMapper)
        return connection;
    return fail(ErrorCode::InvalidInput,
                Tr::tr("The Redisson configuration has a nameMapper, so Java stores a lock under another name and "
                       "would not be excluded. Give the server with --url, and the name as it is stored in Redis, "
                       "which “lockscope-cli list” shows while the lock is held."));
}

class ExecCommand final : public Subcommand {
public:
    explicit ExecCommand(CLI::App& program)
        : Subcommand(program, "exec", Tr::tr("Run a command under a lock: exec NAME… -- COMMAND…"))
        , m_server(parser())
    {
        app::addWords(parser(), "NAME", m_names, Tr::tr("The lock, or the members of a MultiLock"))->required();
        app::addChoice(parser(), "--kind", m_kind, lockKindNames, Tr::tr("The kind of lock; reentrant by default"));
        app::addDuration(parser(), "--wait", m_wait,
                         Tr::tr("Give up after this long; 0s skips the job if it is taken"));
        auto* lease = app::addDuration(parser(), "--lease", m_lease,
                                       Tr::tr("A fixed lease, by whose end the command is stopped"));
        app::addDuration(parser(), "--watchdog", m_watchdog,
                         Tr::tr("The lease that is kept up while the command runs; 30s by default"))
            ->excludes(lease);
        app::addFlag(parser(), "--allow-daemon", m_allowsDaemons,
                     Tr::tr("Unlock when the command ends, and leave what it started running"));
    }

    size_t claimTail(std::span<char* const> arguments) override
    {
        const auto dashes = std::ranges::find(arguments, std::string_view("--"));
        if (dashes != arguments.end())
            m_command.assign(dashes + 1, arguments.end());
        return static_cast<size_t>(dashes - arguments.begin());
    }

    Task<Ending> run(Context context) override
    {
        if (m_command.empty())
            co_return fail(ErrorCode::InvalidInput, Tr::tr("There is no command. Write it after --."));
        const auto chosen = m_server.connection(context.console).and_then(withoutNameMapper);
        const auto server = co_await m_server.open(context, redis::Access::ReadWrite, chosen);
        if (!server)
            co_return fail(server.error());

        LockOptions options{.server = *server};
        options.watchdog = inMilliseconds(m_watchdog).value_or(options.watchdog);
        LockClient client(context.scheduler, options);
        auto ending = co_await lockAndRun(context, &client, options.watchdog);
        co_await client.close();
        co_return ending;
    }

private:
    [[nodiscard]] Result<MultiLock> chosenLock(const LockClient& client) const
    {
        std::vector<Lock> members;
        for (const auto& spelling : m_names) {
            const auto name = unescaped(spelling);
            if (!name)
                return fail(name.error());
            if (name->isEmpty())
                return fail(ErrorCode::InvalidInput, Tr::tr("The name of a lock is empty."));
            members.push_back(client.lock(*name, m_kind));
        }
        return MultiLock::of(members);
    }

    Task<Ending> lockAndRun(Context context, const LockClient* client, Milliseconds watchdog)
    {
        const auto lock = chosenLock(*client);
        if (!lock)
            co_return fail(lock.error());
        // They end a wait in good order, as SIGTERM does, so that it leaves a fair lock's queue.
        context.signalWatcher.watchQuitAndUserSignals();
        const Owner owner;
        const Terms terms{.wait = inMilliseconds(m_wait), .lease = inMilliseconds(m_lease), .stop = context.stop};
        const auto attempt = co_await lock->acquire(owner, terms);
        if (!attempt)
            co_return fail(attempt.error());
        if (!*attempt) {
            context.console.say(Tr::tr("lockscope-cli: The lock is taken, so the command was not run."));
            co_return ExitStatus::No;
        }

        Job job(context, *client, **attempt,
                {.command = m_command,
                 .leaseLength = terms.lease.value_or(watchdog),
                 .isRenewed = !terms.lease,
                 .allowsDaemons = m_allowsDaemons});
        auto ending = co_await job.run();
        // If we were paused, the lock may have expired after the job ended, which does no harm.
        const bool hasExpiredSince = job.isPastDeadline();
        const auto released = co_await lock->unlock(owner);
        if (released || !ending || hasExpiredSince)
            co_return ending;
        if (const auto loss = (*attempt)->lossCause())
            co_return fail(ErrorCode::LeaseLost,
                           Tr::tr("The lock was lost while the command ran. %1").arg(loss->message));
        context.console.say(
            Tr::tr("lockscope-cli: The lock may stay until it expires. %1").arg(released.error().message));
        co_return ending;
    }

    ServerChoice m_server;
    std::vector<std::string> m_names;
    LockKind m_kind = LockKind::Reentrant;
    std::optional<Duration> m_wait;
    std::optional<Duration> m_lease;
    std::optional<Duration> m_watchdog;
    bool m_allowsDaemons = false;
    std::vector<std::string> m_command;
};

} // namespace

std::unique_ptr<Subcommand> makeExec(CLI::App& program)
{
    return std::make_unique<ExecCommand>(program);
}

} // namespace lockscope::cli
