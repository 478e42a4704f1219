#include "cli/options/ServerChoice.h"

#include "cli/output/Prompts.h"
#include "lockscope/connections/ReadOnly.h"
#include "lockscope/connections/Store.h"

namespace lockscope::cli {

using connections::Secret;

ServerChoice::ServerChoice(CLI::App& parser)
    : m_options(parser)
{
}

void ServerChoice::respectSavedLocks(CLI::App& parser)
{
    m_respectsSavedLocks = true;
    app::addFlag(parser, "--override-read-only", m_overridesReadOnly,
                 Tr::tr("Go ahead although the server is saved as read-only. The audit log records it."));
}

Result<redis::Server> ServerChoice::grant(const connections::Connection& connection, redis::Access access) const
{
    auto server = serverFor(connection, access);
    if (!server && m_respectsSavedLocks)
        return fail(server.error().code, Tr::tr("%1 --override-read-only lifts that.").arg(server.error().message));
    return server;
}

Result<connections::Connection> ServerChoice::connection(Console& console) const
{
    return m_options.connection(sayingOn(console));
}

Task<Result<redis::Server>> ServerChoice::open(Context context, redis::Access access)
{
    return open(context, access, connection(context.console));
}

Task<Result<redis::Server>> ServerChoice::open(Context context, redis::Access access,
                                               Result<connections::Connection> chosen)
{
    if (chosen)
        chosen->overridesReadOnly = m_overridesReadOnly;
    // Nobody should type a password only to be refused.
    if (const auto allowed = chosen.and_then([&](const auto& one) { return grant(one, access); }); !allowed)
        co_return allowed;
    chosen = co_await withPasswords(context, *chosen);
    if (chosen)
        chosen = co_await openTunnel(*chosen, sayingOn(context.console), context.stop);
    if (!chosen)
        co_return fail(chosen.error());
    m_opened = *chosen;
    if (m_respectsSavedLocks) {
        chosen = co_await withSavedLock(context.scheduler, m_opened, context.stop);
        if (!chosen && !m_overridesReadOnly)
            co_return fail(chosen.error());
        // What is not known may be a lock, and so its override is logged.
        m_opened.lockedBy = chosen ? chosen->lockedBy : connections::store::path();
    }
    co_return grant(m_opened, access);
}

Task<Result<connections::Connection>> withPasswords(Context context, connections::Connection connection)
{
    const auto remembered = co_await withKeychainPasswords(connection, context.stop);
    if (context.stop.stop_requested())
        co_return interrupted();
    if (remembered)
        connection = *remembered;
    else
        context.console.say(remembered.error().message);

    if (lacks(connection, Secret::Server))
        connection.server.password = app::passwordFromEnvironment();
    for (const auto secret : connections::allSecrets) {
        if (!lacks(connection, secret))
            continue;
        if (const auto answered = co_await askForPassword(context, &connection, secret); !answered)
            co_return fail(answered.error());
    }
    co_return connection;
}

Task<Result<>> askForPassword(Context context, connections::Connection* connection, Secret secret)
{
    const bool isForServer = secret == Secret::Server;
    if (!hasTerminalToAskOn()) {
        co_return fail(ErrorCode::InvalidInput,
                       Tr::tr("“%1” needs a password, and there is no terminal to ask on. Give it with %2.")
                           .arg(connection->label, isForServer ? "REDISCLI_AUTH" : "--sentinel-password"));
    }
    const auto question = isForServer ? Tr::tr("Password for %1 (%2): ") : Tr::tr("Sentinel password for %1 (%2): ");
    const auto password = co_await typedPassword(context, question.arg(connection->label, connection->server.label()));
    if (context.stop.stop_requested())
        co_return interrupted();
    if (password.isEmpty())
        co_return fail(ErrorCode::InvalidInput, Tr::tr("No password was given."));
    setPassword(*connection, secret, password);
    co_return Result<>();
}

connections::SshListener sayingOn(Console& console)
{
    return [&console](const QString& message) { console.say(message); };
}

} // namespace lockscope::cli
