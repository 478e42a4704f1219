#include "ui/shell/DesktopNotifier.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QHash>

namespace lockscope::ui {

class DBusNotifier : public DesktopNotifier {
    Q_OBJECT

public:
    void show(const Notification& notification) override;

private Q_SLOTS:
    void takeClick(uint id);

private:
    void remember(const QString& key, uint id);

    QHash<QString, uint> m_ids;
    bool m_isListening = false;
};

void DBusNotifier::show(const Notification& notification)
{
    const QString service = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    auto bus = QDBusConnection::sessionBus();
    if (!m_isListening)
        m_isListening = bus.connect({}, path, service, "ActionInvoked", this, SLOT(takeClick(uint)));

    const QString program = "lockscope";
    const uchar urgency = notification.isUrgent ? 2 : 1;
    auto call = QDBusMessage::createMethodCall(service, path, service, "Notify");
    call << program << m_ids.value(notification.key) << program << notification.title << notification.body
         << QStringList{"default", DesktopNotifier::tr("Show")}
         << QVariantMap{{"urgency", QVariant::fromValue(urgency)}, {"desktop-entry", program}}
         << (notification.isUrgent ? 0 : -1);
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    const auto finish = [this, watcher, notification] {
        watcher->deleteLater();
        if (const QDBusPendingReply<uint> reply = *watcher; reply.isError())
            Q_EMIT failed(notification);
        else
            remember(notification.key, reply.value());
    };
    // With no bus, the watcher never signals.
    if (bus.isConnected())
        connect(watcher, &QDBusPendingCallWatcher::finished, this, finish);
    else
        finish();
}

void DBusNotifier::remember(const QString& key, uint id)
{
    // Ids rise, and nobody clicks one that is this far back.
    constexpr uint mostKept = 1000;
    m_ids.removeIf([id](QHash<QString, uint>::iterator known) { return id - *known > mostKept; });
    m_ids[key] = id;
}

void DBusNotifier::takeClick(uint id)
{
    if (const auto key = m_ids.key(id); !key.isEmpty())
        Q_EMIT clicked(key);
}

std::unique_ptr<DesktopNotifier> makeDesktopNotifier()
{
    return std::make_unique<DBusNotifier>();
}

} // namespace lockscope::ui

#include "DBusNotifier.moc"
