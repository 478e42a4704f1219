#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "lockscope/sandbox/Deployment.h"
#include "ui/session/Playback.h"
#include "ui/session/WatchList.h"

#include <QTemporaryDir>
#include <QTimer>

#include <map>

namespace lockscope::ui {

class SampleSandbox;

/// What all pages share: the server in view, what is known of it, and whether it may be changed.
/// It must outlive the pages, so that a run can clean up before the sandbox ends.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    /// Call it once the pages are gone. It finishes releases and file writes, and ends the sandboxes, in a nested
    /// event loop.
    void close();

    /// Each of these starts read-only.
    void connectTo(const connections::Connection& connection);
    void connectTo(const redis::Server& server) { connectTo(connections::Connection{.server = server}); }
    /// For a server that lasts no longer than the program, such as a lesson's. Its events stay out of the user's
    /// history.
    void visit(const connections::Connection& connection);
    /// Starts a sandbox of this kind and its sample locks, unless they are running. They last as long as the session.
    void connectToSandboxOf(Deployment::Kind kind);
    void connectToSandbox() { connectToSandboxOf(Deployment::Kind::Single); }
    /// Leaves the session with no server, for this reason.
    void failToConnect(const Error& error);

    /// Nothing while there is no connection, and while the sandbox starts.
    [[nodiscard]] std::optional<redis::Server> server() const;
    /// The connection's label and its address, for wherever the user must be sure which server is meant.
    [[nodiscard]] QString place() const;
    /// Whether shownServer() is this one.
    [[nodiscard]] bool isViewing(const QString& label) const { return !label.isEmpty() && label == shownServer(); }
    /// Whoever needs its tunnel after the session has moved on keeps a copy.
    [[nodiscard]] const connections::Connection& connection() const { return m_connection; }
    /// Whether the sandbox is what was last asked for.
    [[nodiscard]] bool isSandbox() const { return m_sandboxKind.has_value(); }
    /// The one that was last asked for, if isSandbox().
    [[nodiscard]] const Deployment& sandbox() const;
    /// Whether that one has ended, or could not start.
    [[nodiscard]] bool sandboxIsDown() const;

    /// Why changes cannot be allowed on the server in view: it is saved as read-only, or that is not known yet.
    [[nodiscard]] std::optional<Error> obstacleToChanges() const;
    [[nodiscard]] bool canAllowChanges() const { return m_inspector && !obstacleToChanges(); }
    void allowChanges(bool allowed);
    /// Closes the padlock, unless the server is our own or disposable. A load test that is running goes on.
    void noteRelease();
    [[nodiscard]] bool changesAllowed() const { return m_changesAllowed; }
    /// The user's word that nobody depends on the server in view. It allows changes, and lasts until they are
    /// withdrawn.
    void markDisposable();
    /// The server in view, if so marked. Load tests and lessons may then use it as a sandbox.
    [[nodiscard]] std::optional<redis::Server> disposableServer() const;

    /// Null whenever server() is empty.
    [[nodiscard]] inspect::Inspector* inspector() const { return m_inspector.get(); }
    /// Never null.
    [[nodiscard]] inspect::SnapshotPointer snapshot() const;

    /// What the Locks page shows: the same, or else a moment of a recording. Never null.
    [[nodiscard]] inspect::SnapshotPointer shown() const { return isPast() ? m_playback.snapshot() : snapshot(); }
    [[nodiscard]] bool isPast() const { return m_playback.snapshot() != nullptr; }
    /// The Server::label() of that. Empty if there is none.
    [[nodiscard]] QString shownServer() const;
    [[nodiscard]] Playback& playback() { return m_playback; }

    [[nodiscard]] WatchList& watchList() { return m_watchList; }
    /// Adds a saved connection to that list.
    void keepWatching(const connections::Connection& saved);

    /// Where the events of the server in view are stored. A sandbox's go when the session ends.
    [[nodiscard]] const QString& historyFile() const { return m_historyFile; }
    /// While nobody uses the window, the server is read less often.
    void setIdle(bool isIdle);

    enum class Health { Disconnected, Connecting, Live, Stale };
    [[nodiscard]] Health health() const;
    /// Why it is disconnected or stale, if that is known.
    [[nodiscard]] std::optional<Error> error() const;

    [[nodiscard]] BackgroundWork& background() { return m_background; }
    /// What the user's files say. They are read in the background at the start.
    [[nodiscard]] const inspect::ClientNames& clientNames() const { return m_clientNames; }
    void setClientNames(const inspect::ClientNames& clientNames);
    /// Those of a sandbox are not lasting, and stay out of the user's file.
    void addHosts(const inspect::Hosts& found, bool areLasting);
    [[nodiscard]] const inspect::RuleTable& formats() const { return m_formats; }
    void setFormats(const inspect::RuleTable& formats);
    /// Why those could not be read.
    [[nodiscard]] QStringList fileProblems() const;

Q_SIGNALS:
    /// The server is another, or none. It comes before changed().
    void serverChanged();
    /// The user has closed the padlock, or the server is another. It comes before changed().
    void changesWithdrawn();
    /// The server, or whether changes are allowed.
    void changed();
    /// There is a newer snapshot, or the old one has aged. Up to four times a second, which is calm enough to read.
    void refreshed();
    void clientNamesChanged();

private:
    /// What is shown without delay: the health, whether there are locks, and the name that was looked up.
    using UrgentState = std::tuple<Health, bool, std::optional<QByteArray>>;

    void watch(const std::optional<connections::Connection>& connection, const std::optional<Error>& error = {});
    void watchSandbox();
    void leaveInspector();
    [[nodiscard]] bool isThrowaway() const;
    void checkReadOnly();
    void useTemporaryHistory();
    void takeSnapshot(const inspect::SnapshotPointer& snapshot);
    void announce();

    BackgroundWork m_background;
    std::map<Deployment::Kind, ClosingPointer<SampleSandbox>> m_sandboxes;
    std::optional<Deployment::Kind> m_sandboxKind;
    connections::Connection m_connection;
    std::optional<QTemporaryDir> m_temporaryFiles;
    QString m_historyFile;
    WatchList m_watchList{m_background};
    Playback m_playback{m_background};
    std::shared_ptr<inspect::Inspector> m_inspector;
    UrgentState m_urgentState;
    TimePoint m_announcedAt;
    QTimer m_nextAnnouncement;
    bool m_isIdle = false;
    std::optional<Error> m_error;
    bool m_changesAllowed = false;
    bool m_isDisposable = false;
    inspect::ClientNames m_clientNames;
    inspect::RuleTable m_formats;
    QString m_clientNamesProblem;
    QString m_formatsProblem;
    /// Why it is not known whether the server in view is saved as read-only.
    std::optional<Error> m_readOnlyUnknown;
    /// While that is being checked.
    std::optional<AsyncCalls> m_readOnlyCheck;
};

} // namespace lockscope::ui
