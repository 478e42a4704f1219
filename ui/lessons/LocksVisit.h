#pragma once

#include "lockscope/redis/Server.h"

#include <QWidget>

#include <functional>

namespace lockscope::ui {

class Session;

/// Takes the Locks page to the keys of a lesson, and back to where it was when the lesson closes.
class LocksVisit : public QObject {
    Q_OBJECT

public:
    LocksVisit(Session& session, QWidget* page);

    /// It asks first if that means leaving a server of the user's, or one on which changes are allowed.
    void begin(const redis::Server& server, const QByteArray& prefix);
    void end();

Q_SIGNALS:
    /// The session is on the lesson's server.
    void began(const QByteArray& prefix);
    /// The keys that began() named are going.
    void ended();

private:
    void go(const redis::Server& server, const QByteArray& prefix);

    Session& m_session;
    QWidget* m_page;
    bool m_hasBegun = false;
    /// Empty unless the session is away on a visit.
    std::function<void()> m_goBack;
};

} // namespace lockscope::ui
