#pragma once

#include "lockscope/redis/Server.h"

#include <QWidget>

#include <functional>

namespace lockscope::ui {

class Session;

/// Switches the session to a lesson's server so that the Locks page shows its keys, and back when the lesson closes.
class LessonServerSwitch : public QObject {
    Q_OBJECT

public:
    LessonServerSwitch(Session& session, QWidget* page);

    /// It asks first if that means leaving a server of the user's, or one on which changes are allowed.
    void begin(const redis::Server& server, const QByteArray& prefix);
    void end();

Q_SIGNALS:
    /// The session is on the lesson's server.
    void began(const QByteArray& prefix);
    /// The keys that began() named are about to be removed.
    void ended();

private:
    void switchTo(const redis::Server& server, const QByteArray& prefix);

    Session& m_session;
    QWidget* m_page;
    bool m_hasBegun = false;
    /// Set only while the session is switched.
    std::function<void()> m_switchBack;
};

} // namespace lockscope::ui
