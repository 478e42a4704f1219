#include "cli/commands/Releasing.h"
#include "cli/commands/Subcommands.h"
#include "cli/options/ObservationOptions.h"
#include "cli/output/Prompts.h"

namespace lockscope::cli {

namespace {

Result<qint64> readEpochMs(const QByteArray& text)
{
    if (const auto number = text.toLongLong(); number > 0)
        return number;
    return fail(ErrorCode::InvalidInput, Tr::tr("Give the lock's expires_at_ms, as show prints it."));
}

class ReleaseCommand : public Subcommand {
public:
    explicit ReleaseCommand(CLI::App& program)
        : Subcommand(program, "release", Tr::tr("Take a lock from its holder, and wake its waiters"))
        , m_observation(parser())
    {
        m_name = app::addBytes(parser(), "NAME", m_order.step.name, Tr::tr("Its exact name, as list prints it"));
        m_owner = app::addBytes(parser(), "--owner", m_order.step.owner,
                                Tr::tr("The holder: UUID:THREAD, or a string lock's value"));
        m_waiter = app::addBytes(parser(), "--waiter", m_order.step.owner,
                                 Tr::tr("Instead, remove this waiter from a fair lock's queue"));
        m_wake =
            app::addFlag(parser(), "--wake", m_onlyWakes, Tr::tr("Instead, wake those who wait although it is free"));
        m_permit = app::addFlag(parser(), "--permit", m_returnsPermit,
                                Tr::tr("Instead, give one leaked permit back to a semaphore"));
        m_client = app::addBytes(parser(), "--client", m_order.step.owner,
                                 Tr::tr("Instead, release every lock of the client with this id"));
        app::addText(parser(), "--reason", m_reason, Tr::tr("Why, for the audit log"))->required();
        app::addChoice(parser(), "--mode", m_order.step.mode, inspect::modeNames,
                       Tr::tr("End only the owner's read or write hold of a read/write lock"))
            ->type_name("read|write")
            ->needs(m_owner);
        app::addValue(parser(), "--if-expires-at", m_order.confirmation.ifExpiresAtMs, readEpochMs,
                      Tr::tr("Refuse if it has been renewed or taken again since it had this expires_at_ms"))
            ->type_name("MS")
            ->needs(m_owner);
        addMatch(parser(), m_match)
            ->description(Tr::tr("Only those of the client's locks whose names match").toStdString())
            ->needs(m_client);
        app::addFlag(parser(), "--unpaced", m_unpaced, Tr::tr("Scan for the client's locks as fast as the server can"))
            ->needs(m_client);
        app::addFlag(parser(), "--yes", m_order.isConfirmed, Tr::tr("Do not ask, not even about a guess"));
        m_observation.server().respectSavedLocks(parser());
        offerJson();
    }

    Task<Ending> run(Context context) override
    {
        if (const auto complete = completeRequest(); !complete)
            co_return fail(complete.error());
        auto request = co_await m_observation.request(context, redis::Access::ReadWrite);
        if (!request)
            co_return fail(request.error());
        m_order.connection = m_observation.server().opened();
        m_order.wantsJson = wantsJson();
        if (!*m_client)
            co_return co_await releaseOneLock(context, *request, m_order);
        request->options.match = m_match;
        request->options.paced = !m_unpaced;
        co_return co_await releaseAllOfClient(context, *request, m_order);
    }

private:
    Result<> completeRequest()
    {
        m_order.confirmation.reason = m_reason.value_or("");
        const auto modes = std::to_array({m_owner, m_waiter, m_wake, m_permit, m_client});
        const auto isGiven = [](const CLI::Option* option) { return option->count() > 0; };
        if (std::ranges::count_if(modes, isGiven) != 1)
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("Give one of --owner, --waiter, --wake, --permit and --client."));
        if (isGiven(m_name) == isGiven(m_client)) {
            return fail(ErrorCode::InvalidInput, isGiven(m_name)
                                                     ? Tr::tr("--client takes no NAME. To narrow it down, add --match.")
                                                     : Tr::tr("NAME is required."));
        }
        // The value of some locks is empty.
        if ((*m_waiter || *m_client) && m_order.step.owner.trimmed().isEmpty()) {
            const auto option = QString::fromStdString((*std::ranges::find_if(modes, isGiven))->get_name());
            return fail(ErrorCode::InvalidInput, Tr::tr("%1 is empty. Give it as show prints it.").arg(option));
        }
        if (*m_waiter || m_onlyWakes) {
            m_order.target = m_onlyWakes ? inspect::ReleaseTarget::WakeUp : inspect::ReleaseTarget::Waiter;
            m_order.step.owner = m_order.step.owner.trimmed();
        }
        if (m_returnsPermit)
            m_order.target = inspect::ReleaseTarget::Permit;
        // A client's locks are still worth the preview.
        if (!m_order.isConfirmed && !*m_client && !hasTerminalToAskOn())
            return noTerminalToAskOn();
        return inspect::checkReason(m_order.confirmation.reason);
    }

    ObservationOptions m_observation;
    CLI::Option* m_name = nullptr;
    CLI::Option* m_owner = nullptr;
    CLI::Option* m_waiter = nullptr;
    CLI::Option* m_wake = nullptr;
    CLI::Option* m_permit = nullptr;
    CLI::Option* m_client = nullptr;
    ReleaseOrder m_order;
    std::optional<QString> m_reason;
    QByteArray m_match = "*";
    bool m_onlyWakes = false;
    bool m_returnsPermit = false;
    bool m_unpaced = false;
};

} // namespace

std::unique_ptr<Subcommand> makeRelease(CLI::App& program)
{
    return std::make_unique<ReleaseCommand>(program);
}

} // namespace lockscope::cli
