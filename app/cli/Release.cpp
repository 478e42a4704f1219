#include "cli/LockText.h"
#include "cli/Observation.h"
#include "cli/Releasing.h"
#include "cli/Subcommands.h"
#include "cli/Typing.h"
#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Json.h"
#include "lockscope/inspect/ReleaseWarnings.h"
#include "lockscope/inspect/ReleaseWatch.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::cli {

namespace {

using Attempt = Result<inspect::AuditEntry>;

Result<qint64> readEpochMs(const QByteArray& text)
{
    if (const auto number = text.toLongLong(); number > 0)
        return number;
    return fail(ErrorCode::InvalidInput, Tr::tr("Give the lock's expires_at_ms, as show prints it."));
}

class Release : public Subcommand {
public:
    explicit Release(CLI::App& program)
        : Subcommand(program, "release", Tr::tr("Take a lock from its holder, and wake its waiters"))
        , m_observation(parser())
    {
        m_name = app::addBytes(parser(), "NAME", m_request.name, Tr::tr("Its exact name, as list prints it"));
        m_owner = app::addBytes(parser(), "--owner", m_request.owner,
                                Tr::tr("The holder: UUID:THREAD, or a string lock's value"));
        m_waiter = app::addBytes(parser(), "--waiter", m_request.owner,
                                 Tr::tr("Instead, remove this waiter from a fair lock's queue"));
        m_wake =
            app::addFlag(parser(), "--wake", m_onlyWakes, Tr::tr("Instead, wake those who wait although it is free"));
        m_client = app::addBytes(parser(), "--client", m_request.owner,
                                 Tr::tr("Instead, release every lock of the client with this id"));
        app::addText(parser(), "--reason", m_reason, Tr::tr("Why, for the audit log"))->required();
        app::addChoice(parser(), "--mode", m_request.mode, inspect::modeNames,
                       Tr::tr("End only the owner's read or write hold of a read/write lock"))
            ->type_name("read|write")
            ->needs(m_owner);
        app::addValue(parser(), "--if-expires-at", m_request.ifExpiresAtMs, readEpochMs,
                      Tr::tr("Refuse if it has been renewed or taken again since it had this expires_at_ms"))
            ->type_name("MS")
            ->needs(m_owner);
        addMatch(parser(), m_match)
            ->description(Tr::tr("Only those of the client's locks whose names match").toStdString())
            ->needs(m_client);
        app::addFlag(parser(), "--unpaced", m_unpaced, Tr::tr("Scan for the client's locks as fast as the server can"))
            ->needs(m_client);
        app::addFlag(parser(), "--yes", m_isConfirmed, Tr::tr("Do not ask, not even about a guess"));
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        if (const auto complete = completeRequest(); !complete)
            co_return fail(complete.error());
        auto look = co_await m_observation.request(context, redis::Access::ReadWrite);
        if (!look)
            co_return fail(look.error());
        if (*m_client) {
            look->options.match = m_match;
            look->options.paced = !m_unpaced;
            const ClientOrder order{.client = m_request.owner.trimmed(),
                                    .reason = m_request.reason,
                                    .isConfirmed = m_isConfirmed,
                                    .wantsJson = wantsJson()};
            co_return co_await releaseAllOfClient(context, *look, order);
        }

        m_request.formats = look->options.formats;
        m_request.stop = context.stop;
        auto pending = m_isConfirmed && look->observe == 0s ? releaseNow(context, look->options.server)
                                                            : lookFirst(context, *look);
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
        m_request.reason = m_reason.value_or("");
        const auto modes = std::to_array({m_owner, m_waiter, m_wake, m_client});
        const auto isGiven = [](const CLI::Option* option) { return option->count() > 0; };
        if (std::ranges::count_if(modes, isGiven) != 1)
            return fail(ErrorCode::InvalidInput, Tr::tr("Give one of --owner, --waiter, --wake and --client."));
        if (isGiven(m_name) == isGiven(m_client)) {
            return fail(ErrorCode::InvalidInput, isGiven(m_name)
                                                     ? Tr::tr("--client takes no NAME. To narrow it down, add --match.")
                                                     : Tr::tr("NAME is required."));
        }
        if (!m_onlyWakes && m_request.owner.trimmed().isEmpty()) {
            const auto option = QString::fromStdString((*std::ranges::find_if(modes, isGiven))->get_name());
            return fail(ErrorCode::InvalidInput, Tr::tr("%1 is empty. Give it as show prints it.").arg(option));
        }
        if (*m_waiter || m_onlyWakes) {
            m_request.target = m_onlyWakes ? inspect::ReleaseTarget::Sleepers : inspect::ReleaseTarget::Waiter;
            m_request.owner = m_request.owner.trimmed();
        }
        // A client's locks are still worth the preview.
        if (!m_isConfirmed && !*m_client && !hasTerminalToAskOn())
            return noTerminalToAskOn();
        return inspect::checkReason(m_request.reason);
    }

    [[nodiscard]] Task<Attempt> releaseNow(Context context, const redis::Server& server) const
    {
        auto request = m_request;
        request.confirmsGuess = true;
        if (request.target == inspect::ReleaseTarget::Holder) {
            request.beforeSending = [&console = context.console](const inspect::LockState& state) {
                console.say(releaseWarnings(inspect::TrackedLock{.history = inspect::LockHistory(state)}).join('\n'));
            };
        }
        return inspect::forceRelease(context.clock, {.server = server}, request);
    }

    [[nodiscard]] Task<Attempt> lookFirst(Context context, inspect::SurveyRequest look) const
    {
        const auto found = co_await surveyLock(context, look, m_request.name);
        if (!found)
            co_return fail(found.error());
        const auto& lock = **found;
        const redis::ClientOptions connection{.server = look.options.server};
        context.console.say(lockDetails(lock, connection.server) + '\n');
        if (m_request.target == inspect::ReleaseTarget::Holder)
            co_return co_await releaseHold(context, connection, lock);

        auto question = Tr::tr("Wake its waiters?");
        if (m_request.target == inspect::ReleaseTarget::Waiter) {
            context.console.say(waiterWarning(lock.state(), m_request.owner));
            question = Tr::tr("Remove %1 from the queue?").arg(escaped(m_request.owner));
        }
        bool isAgreed = m_isConfirmed;
        if (!isAgreed)
            isAgreed = co_await typedYes(context, question);
        if (!isAgreed)
            co_return calledOff();
        co_return co_await inspect::forceRelease(context.clock, connection, m_request);
    }

    [[nodiscard]] Task<Attempt> releaseHold(Context context, redis::ClientOptions connection,
                                            inspect::TrackedLock lock) const
    {
        const auto& state = lock.state();
        const auto holds = state.holdsNamed(m_request.owner, m_request.mode);
        if (holds.isEmpty() || !state.offersRelease()) {
            // It is refused and logged like any other attempt: no hold can meet an empty guard.
            auto refused = m_request;
            refused.name = state.name;
            refused.ifHolds = holds;
            co_return co_await inspect::forceRelease(context.clock, connection, refused);
        }

        const auto owner = holds.front().owner;
        const auto mode = holds.size() == 1 ? std::optional(holds.front().mode) : m_request.mode;
        inspect::ReleaseWatch watch(connection.server, lock);
        context.console.say(releaseWarnings(lock).join('\n'));
        bool isAgreed = m_isConfirmed;
        if (!isAgreed)
            isAgreed = co_await confirm(context, watch, owner);
        if (!isAgreed)
            co_return calledOff();

        const Promise<Attempt> attempt(context.clock);
        QObject::connect(&watch, &inspect::ReleaseWatch::finished, &watch,
                         [&](const Attempt& made) { attempt.fulfil(made); });
        watch.confirmGuess();
        watch.release(owner, mode, m_request.reason, m_request.ifExpiresAtMs);
        co_return co_await attempt.future();
    }

    /// A guess takes its name for an answer, so that habit cannot confirm it.
    static Task<bool> confirm(Context context, const inspect::ReleaseWatch& watch, QByteArray owner)
    {
        const auto name = inspect::readable(watch.lock().state().name);
        const bool isGuess = watch.lock().state().isGuess;
        const auto question = isGuess ? Tr::tr("To release it, type its name:")
                                      : Tr::tr("Release the hold of %1?").arg(inspect::readable(owner));
        QString lastRemark;
        const QObject asking;
        QObject::connect(&watch, &inspect::ReleaseWatch::changed, &asking, [&] {
            if (const auto remark = watch.remark(owner);
                std::exchange(lastRemark, remark) != remark && !remark.isEmpty())
                context.console.ask('\n' + remark + '\n' + (isGuess ? question + ' ' : yesOrNo(question)));
        });
        if (!isGuess)
            co_return co_await typedYes(context, question);
        context.console.ask(question + ' ');
        const auto answer = co_await typedLine(context);
        co_return !answer.isEmpty() && QString::fromUtf8(answer).trimmed() == name.trimmed();
    }

    Observation m_observation;
    CLI::Option* m_name = nullptr;
    CLI::Option* m_owner = nullptr;
    CLI::Option* m_waiter = nullptr;
    CLI::Option* m_wake = nullptr;
    CLI::Option* m_client = nullptr;
    inspect::ReleaseRequest m_request;
    std::optional<QString> m_reason;
    QByteArray m_match = "*";
    bool m_onlyWakes = false;
    bool m_unpaced = false;
    bool m_isConfirmed = false;
};

} // namespace

std::unique_ptr<Subcommand> makeRelease(CLI::App& program)
{
    return std::make_unique<Release>(program);
}

} // namespace lockscope::cli
