#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "ui/session/BackgroundWork.h"

#include <list>

namespace lockscope::ui {

/// A saved connection that is watched whichever server is in view.
struct WatchedServer {
    connections::Connection connection;
    /// Null until its passwords are there and its tunnel is open.
    std::shared_ptr<inspect::Inspector> inspector;
    /// Why that failed.
    std::optional<Error> problem;
    std::unique_ptr<AsyncCalls> opening;
};

/// Starts the inspectors of the user's servers, and keeps those that are to be watched. The server in view shares its
/// inspector with this list, so that what is known of a lock survives a look at another server.
class WatchList : public QObject {
    Q_OBJECT

public:
    explicit WatchList(BackgroundWork& background);

    [[nodiscard]] const std::list<WatchedServer>& servers() const { return m_servers; }
    /// Null if it is not watched.
    [[nodiscard]] const WatchedServer* find(const QString& label) const;
    /// With no inspector, it asks the keychain and opens the tunnel first.
    void add(const connections::Connection& connection, std::shared_ptr<inspect::Inspector> inspector = {});
    void remove(const QString& label);
    void clear() { m_servers.clear(); }

    /// The one that watches this connection already, whose tunnel the connection then gets, or else a new one.
    [[nodiscard]] std::shared_ptr<inspect::Inspector> inspectorFor(connections::Connection& connection);
    void setFormats(const inspect::RuleTable& formats);

Q_SIGNALS:
    /// Which servers are watched.
    void changed();
    /// Of any inspector that was started here. The connection has no passwords.
    void alarmed(const lockscope::connections::Connection& connection,
                 const QList<lockscope::inspect::Incident>& incidents);

private:
    void open(WatchedServer& server);
    [[nodiscard]] std::shared_ptr<inspect::Inspector> start(const connections::Connection& connection);

    BackgroundWork& m_background;
    inspect::RuleTable m_formats;
    std::list<WatchedServer> m_servers;
};

/// Where the window records that server.
[[nodiscard]] QString recordingPathOf(const connections::Connection& connection);
[[nodiscard]] bool isSameServer(const connections::Connection& one, const connections::Connection& other);

} // namespace lockscope::ui
