#include "cli/Job.h"
#include "cli/ServerChoice.h"
#include "cli/Subcommands.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::cli {

namespace {

/// The lock is already gone by then, so a command gets little time to tidy up.
constexpr auto graceAfterLoss = 2s;

std::optional<Milliseconds> inMilliseconds(std::optional<Duration> duration)
{
    return duration ? std::optional(std::chrono::ceil<Milliseconds>(*duration)) : std::nullopt;
}

class ExecCommand final : public Subcommand {
public:
    explicit ExecCommand(CLI::App& program)
        : Subcommand(program, "exec", Tr::tr("Run a command under a lock: exec NAME… -- COMMAND…"))
        , m_serverOptions(parser())
    {
        parser()
            .add_option("NAME", m_names, Tr::tr("The lock, or the members of a MultiLock").toStdString())
            ->required();
        app::addChoice(parser(), "--kind", m_kind, lockKindNames, Tr::tr("The kind of lock; reentrant by default"));
        app::addDuration(parser(), "--wait", m_wait,
                         Tr::tr("Give up after this long; 0s skips the job if it is taken"));
        auto* lease = app::addDuration(parser(), "--lease", m_lease,
                                       Tr::tr("A fixed lease, at whose end the command is stopped"));
        app::addDuration(parser(), "--watchdog", m_watchdog,
                         Tr::tr("The lease that is kept up while the command runs; 30s by default"))
            ->excludes(lease);
    }

    size_t claimTail(std::span<char* const> arguments) override
    {
        const auto dashes = std::ranges::find(arguments, std::string_view("--"));
        if (dashes != arguments.end())
            m_command = QByteArrayList(dashes + 1, arguments.end());
        return static_cast<size_t>(dashes - arguments.begin());
    }

    Task<Ending> run(Context context) override
    {
        const auto command = checkedCommand();
        if (!command)
            co_return fail(command.error());
        const auto server = co_await m_serverOptions.open(context, redis::Access::ReadWrite);
        if (!server)
            co_return fail(server.error());

        LockOptions options{.server = *server};
        options.watchdog = inMilliseconds(m_watchdog).value_or(options.watchdog);
        LockClient client(context.clock, options);
        auto ending = co_await lockAndRun(context, &client, *command);
        co_await client.close();
        co_return ending;
    }

private:
    [[nodiscard]] Result<QStringList> checkedCommand() const
    {
        if (m_command.isEmpty())
            return fail(ErrorCode::InvalidInput, Tr::tr("There is no command. Write it after --."));
        QStringList command;
        for (const auto& word : m_command) {
            command << QString::fromUtf8(word);
            if (command.back().toUtf8() != word)
                return fail(ErrorCode::InvalidInput, Tr::tr("The command has a word that is not plain UTF-8."));
        }
        return command;
    }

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

    Task<Ending> lockAndRun(Context context, const LockClient* client, QStringList command)
    {
        const auto lock = chosenLock(*client);
        if (!lock)
            co_return fail(lock.error());
        const Owner owner;
        const Terms terms{.wait = inMilliseconds(m_wait), .lease = inMilliseconds(m_lease), .stop = context.stop};
        const auto attempt = co_await lock->acquire(owner, terms);
        if (!attempt)
            co_return fail(attempt.error());
        if (!*attempt) {
            context.console.say(Tr::tr("lockscope-cli: The lock is taken, so the command was not run."));
            co_return ExitStatus::No;
        }

        auto ending = co_await supervise(context, command, **attempt);
        const auto released = co_await lock->unlock(owner);
        if (released || !ending)
            co_return ending;
        if (released.error().code == ErrorCode::NotOwner)
            co_return fail(ErrorCode::LeaseLost, Tr::tr("The lock was lost while the command ran."));
        context.console.say(
            Tr::tr("lockscope-cli: The lock may stay until it expires. %1").arg(released.error().message));
        co_return ending;
    }

    static Task<Ending> supervise(Context context, QStringList command, Lease lease)
    {
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.remove("QT_NO_GLIB");
        if (const auto token = lease.token())
            environment.insert("LOCKSCOPE_FENCING_TOKEN", QString::number(*token));

        // Ctrl-Z would stop the watchdog and not the command, so it too is passed on instead of obeyed.
        context.signalWatcher.watchJobSignals();

        Job job(context.clock);
        if (const auto started = job.start(command, environment); !started)
            co_return fail(started.error());

        const QObject whileItRuns;
        QObject::connect(&context.signalWatcher, &platform::SignalWatcher::received, &whileItRuns,
                         [&job](int number) { job.group().signal(number); });

        if (const auto status = co_await job.finish(lease.lostToken()))
            co_return *status;

        job.group().terminate();
        for (const auto end = now() + graceAfterLoss; now() < end && job.group().hasMembers();)
            co_await sleepFor(context.clock, 20ms);
        job.group().kill();
        co_await job.finish();
        co_return fail(ErrorCode::LeaseLost, Tr::tr("The lock was lost, so the command was stopped."));
    }

    ServerChoice m_serverOptions;
    std::vector<std::string> m_names;
    LockKind m_kind = LockKind::Reentrant;
    std::optional<Duration> m_wait;
    std::optional<Duration> m_lease;
    std::optional<Duration> m_watchdog;
    QByteArrayList m_command;
};

} // namespace

std::unique_ptr<Subcommand> makeExec(CLI::App& program)
{
    return std::make_unique<ExecCommand>(program);
}

} // namespace lockscope::cli
