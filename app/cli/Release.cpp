#include "cli/LockText.h"
#include "cli/Observation.h"
#include "cli/Subcommands.h"
#include "cli/Typing.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Json.h"
#include "lockscope/inspect/ReleaseWatch.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::cli {

namespace {

using Attempt = Result<inspect::AuditEntry>;

Result<qint64> readEpochMs(const QByteArray& text)
{
    if (const auto number = text.toLongLong(); number > 0)
        return number;
    return fail(ErrorCode::InvalidInput, Tr::tr("Give the lock's expires_at_ms, as show prints it."));
}

ExitStatus statusAfter(inspect::ReleaseOutcome outcome)
{
    using enum inspect::ReleaseOutcome;
    if (outcome == Released)
        return ExitStatus::Done;
    return outcome == Failed || outcome == Unknown ? ExitStatus::ServerTrouble : ExitStatus::No;
}

class Release : public Subcommand {
public:
    explicit Release(CLI::App& program)
        : Subcommand(program, "release", Tr::tr("Take a lock from its holder, and wake its waiters"))
        , m_server(parser())
    {
        app::addBytes(parser(), "NAME", m_request.name, Tr::tr("Its exact name, as list prints it"))->required();
        app::addBytes(parser(), "--owner", m_request.owner, Tr::tr("The holder, as UUID:THREAD"))->required();
        app::addText(parser(), "--reason", m_reason, Tr::tr("Why, for the audit log"))->required();
        app::addChoice(parser(), "--mode", m_request.mode, inspect::modeNames,
                       Tr::tr("End only the owner's read or write hold of a read/write lock"))
            ->type_name("read|write");
        app::addValue(parser(), "--if-expires-at", m_request.ifExpiresAtMs, readEpochMs,
                      Tr::tr("Refuse if it has been renewed or taken again since it had this expires_at_ms"))
            ->type_name("MS");
        app::addFlag(parser(), "--yes", m_isConfirmed, Tr::tr("Do not ask"));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        if (const auto complete = completeRequest(); !complete)
            co_return fail(complete.error());
        const auto server = co_await m_server.open(context, redis::Access::ReadWrite);
        if (!server)
            co_return fail(server.error());
        m_request.stop = context.stop;
        auto pending = m_isConfirmed ? releaseNow(context, *server) : askFirst(context, *server);
        const auto attempt = co_await pending;
        if (!attempt)
            co_return fail(attempt.error());

        const auto status = statusAfter(attempt->outcome);
        const auto line = Tr::tr("%1: %2").arg(attempt->server, attempt->message);
        if (wantsJson())
            context.console.printJson(toJson(*attempt));
        if (attempt->outcome == inspect::ReleaseOutcome::Failed && context.stop.stop_requested())
            co_return fail(ErrorCode::Cancelled, line);
        if (status != ExitStatus::Done)
            context.console.say(line);
        else if (!wantsJson())
            context.console.print(line);
        co_return status;
    }

private:
    Result<> completeRequest()
    {
        m_request.reason = QString::fromStdString(m_reason.value_or(""));
        m_request.owner = m_request.owner.trimmed();
        // A writer's field, copied from redis-cli.
        if (m_request.owner.endsWith(keys::writerSuffix)
            && m_request.mode.value_or(inspect::Mode::Write) == inspect::Mode::Write) {
            m_request.owner.chop(keys::writerSuffix.size());
            m_request.mode = inspect::Mode::Write;
        }
        if (m_request.owner.isEmpty())
            return fail(ErrorCode::InvalidInput, Tr::tr("--owner is empty. Give the holder, as show prints it."));
        if (!m_isConfirmed && !platform::isTerminal(fileno(stdin)))
            return fail(ErrorCode::InvalidInput, Tr::tr("There is no terminal to ask on. Add --yes to release."));
        return inspect::checkReason(m_request.reason);
    }

    [[nodiscard]] Task<Attempt> releaseNow(Context context, const redis::Server& server) const
    {
        return inspect::forceRelease(context.clock, {.server = server}, m_request);
    }

    [[nodiscard]] Task<Attempt> askFirst(Context context, redis::Server server) const
    {
        const inspect::SurveyRequest look{.options = {.server = server}};
        const auto found = co_await surveyLock(context, look, m_request.name);
        if (!found)
            co_return fail(found.error());
        const auto& lock = **found;
        context.console.say(lockDetails(lock, server) + '\n');
        const auto owner = escaped(m_request.owner);
        if (lock.state().holdsOf(m_request.owner, m_request.mode).isEmpty()) {
            // No hold can meet this guard, so it is refused and logged like any other attempt.
            auto refused = m_request;
            refused.ifHolds.emplace();
            const redis::ClientOptions connection{.server = server};
            co_return co_await inspect::forceRelease(context.clock, connection, refused);
        }

        inspect::ReleaseWatch watch(server, lock);
        context.console.ask(
            Tr::tr("If %1 is alive, it will go on working without the lock. Release? [y/N] ").arg(owner));
        const auto answer = (co_await typedLine(context)).trimmed().toLower();
        if (answer != "y" && answer != "yes")
            co_return fail(ErrorCode::Cancelled, Tr::tr("Nothing was released."));

        const Promise<Attempt> attempt(context.clock);
        QObject::connect(&watch, &inspect::ReleaseWatch::finished, &watch,
                         [&](const Attempt& made) { attempt.fulfil(made); });
        watch.release(m_request.owner, m_request.mode, m_request.reason, m_request.ifExpiresAtMs);
        co_return co_await attempt.future();
    }

    ServerChoice m_server;
    inspect::ReleaseRequest m_request;
    std::optional<std::string> m_reason;
    bool m_isConfirmed = false;
};

} // namespace

std::unique_ptr<Subcommand> makeRelease(CLI::App& program)
{
    return std::make_unique<Release>(program);
}

} // namespace lockscope::cli
