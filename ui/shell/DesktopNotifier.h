#pragma once

#include <QObject>

#include <memory>

namespace lockscope::ui {

struct Notification {
    /// One with the same key takes the place of the one before.
    QString key;
    /// Plain text.
    QString title;
    /// A desktop may read markup in it, so it has no text from users or servers.
    QString body;
    /// It stays until it is dismissed.
    bool isUrgent = false;
};

/// Shows notifications through the desktop's service. Qt's own need a tray, which GNOME does not have.
class DesktopNotifier : public QObject {
    Q_OBJECT

public:
    virtual void show(const Notification& notification) { Q_EMIT failed(notification); }

Q_SIGNALS:
    void clicked(const QString& key);
    /// There is no such service.
    void failed(const lockscope::ui::Notification& notification);
};

/// The build picks that of dbus/ or of nodbus/.
[[nodiscard]] std::unique_ptr<DesktopNotifier> makeDesktopNotifier();

} // namespace lockscope::ui
