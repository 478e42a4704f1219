#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/inspect/snapshot/Incident.h"
#include "ui/shell/DesktopNotifier.h"

#include <QMenu>
#include <QSystemTrayIcon>
#include <QTimer>

namespace lockscope::ui {

class Session;

/// Tells the user of incidents on every server that is watched: by notifications, a tray icon and a count for the
/// title. Sandboxes are only counted.
class Alarms : public QObject {
    Q_OBJECT

public:
    Alarms(Session& session, QObject* parent);

    /// `2 stuck on prod · 1 server not seen`, or nothing.
    [[nodiscard]] QString counts() const;
    /// They silence the notifications. The counts go on.
    [[nodiscard]] QList<QAction*> muteActions() const { return {m_muteForAnHour, m_mute}; }
    [[nodiscard]] bool isMuted() const;
    [[nodiscard]] DesktopNotifier& notifier() { return *m_notifier; }
    /// Brings the tray icon up to date.
    void refresh();

Q_SIGNALS:
    void notified(const lockscope::ui::Notification& notification);
    void mutingChanged();
    /// The user has clicked a notification, which was about this lock if about only one.
    void serverRequested(const lockscope::connections::Connection& connection, const std::optional<QByteArray>& name);
    void windowRequested();

private:
    struct Source {
        connections::Connection connection;
        QList<inspect::Incident> pending;
    };
    struct Tally {
        qint64 stuck = 0;
        qint64 unseenServers = 0;
        /// The servers that have stuck locks. The one in view has no label here.
        QStringList places;

        bool operator==(const Tally&) const = default;
    };

    [[nodiscard]] Tally tally() const;
    void take(const connections::Connection& connection, const QList<inspect::Incident>& incidents);
    void sendPending();
    void send(const QString& server, const QList<inspect::Incident>& incidents);
    void follow(const QString& key);

    Session& m_session;
    QAction* m_muteForAnHour;
    QAction* m_mute;
    QTimer m_unmute;
    /// While it runs, incidents gather into one notification.
    QTimer m_pause;
    QHash<QString, Source> m_sources;
    /// The lock that each notification is about, and its server.
    QHash<QString, std::pair<QString, std::optional<QByteArray>>> m_subjects;
    QString m_trayMessageKey;
    std::optional<Tally> m_shownTally;
    std::unique_ptr<DesktopNotifier> m_notifier = makeDesktopNotifier();
    QMenu m_trayMenu;
    QSystemTrayIcon m_tray;
};

} // namespace lockscope::ui
