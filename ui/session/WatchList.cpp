#include "ui/session/WatchList.h"

#include "lockscope/connections/Passwords.h"
#include "lockscope/connections/SshTunnel.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/recording/Recording.h"

namespace lockscope::ui {

namespace {

Task<Result<connections::Connection>> openUnattended(connections::Connection connection, std::stop_token stop)
{
    const auto remembered = co_await withKeychainPasswords(connection, stop);
    if (!remembered)
        co_return fail(remembered.error());
    for (const auto secret : connections::allSecrets) {
        if (lacks(*remembered, secret))
            co_return fail(ErrorCode::Authentication, Tr::tr("It needs its password. Click to enter it."));
    }
    co_return co_await openTunnel(*remembered, nullptr, stop);
}

} // namespace

QString recordingPathOf(const connections::Connection& connection)
{
    return inspect::Recording::ownPath(connection.server.label(), routeOf(connection));
}

bool isSameServer(const connections::Connection& one, const connections::Connection& other)
{
    return one.server.label() == other.server.label() && routeOf(one) == routeOf(other);
}

WatchList::WatchList(BackgroundWork& background)
    : m_background(background)
{
}

const WatchedServer* WatchList::find(const QString& label) const
{
    const auto found =
        std::ranges::find(m_servers, label, [](const WatchedServer& server) { return server.connection.label; });
    return found == m_servers.end() ? nullptr : &*found;
}

void WatchList::add(const connections::Connection& connection, std::shared_ptr<inspect::Inspector> inspector)
{
    if (find(connection.label))
        return;
    auto& server = m_servers.emplace_back(WatchedServer{connection, std::move(inspector)});
    if (!server.inspector)
        open(server);
    Q_EMIT changed();
}

void WatchList::open(WatchedServer& server)
{
    server.opening = std::make_unique<AsyncCalls>(m_background);
    server.opening->start(openUnattended(server.connection, server.opening->stopToken()),
                          [this, &server](const Result<connections::Connection>& opened) {
                              if (opened) {
                                  server.connection = *opened;
                                  server.inspector = start(*opened);
                              } else {
                                  server.problem = opened.error();
                              }
                              Q_EMIT changed();
                          });
}

void WatchList::remove(const QString& label)
{
    m_servers.remove_if([&](const WatchedServer& server) { return server.connection.label == label; });
    Q_EMIT changed();
}

std::shared_ptr<inspect::Inspector> WatchList::inspectorFor(connections::Connection& connection)
{
    const auto watched = std::ranges::find_if(m_servers, [&](const WatchedServer& server) {
        return server.connection.label == connection.label && isSameServer(server.connection, connection);
    });
    if (watched == m_servers.end())
        return start(connection);

    auto throughItsTunnel = connection;
    throughItsTunnel.tunnel = watched->connection.tunnel;
    throughItsTunnel.server.proxy = watched->connection.server.proxy;
    if (watched->inspector && throughItsTunnel.server == watched->connection.server
        && watched->inspector->snapshot()->status.contact != inspect::ConnectionState::Rejected) {
        connection = throughItsTunnel;
    } else {
        *watched = {connection, start(connection)};
    }
    return watched->inspector;
}

std::shared_ptr<inspect::Inspector> WatchList::start(const connections::Connection& connection)
{
    auto inspector = std::make_shared<inspect::Inspector>(
        inspect::WatchOptions{
            .server = connection.server, .historyFile = inspect::HistoryStore::defaultPath(), .formats = m_formats},
        recordingPathOf(connection));
    inspector->setIdle(true);
    auto source = connection;
    for (const auto secret : connections::allSecrets)
        setPassword(source, secret, {});
    connect(inspector.get(), &inspect::Inspector::alarmed, this,
            [this, source](const QList<inspect::Incident>& incidents) { Q_EMIT alarmed(source, incidents); });
    return inspector;
}

void WatchList::setFormats(const inspect::RuleTable& formats)
{
    m_formats = formats;
    for (const auto& server : m_servers) {
        if (server.inspector)
            server.inspector->setFormats(formats);
    }
}

} // namespace lockscope::ui
