#pragma once

#include "lockscope/redis/Server.h"

#include <QObject>

namespace lockscope::redis {

/// A byte stream to one server. A slot of received() may destroy it.
class Socket : public QObject {
    Q_OBJECT

public:
    virtual void open() = 0;
    /// What it is waiting for. Once it is open, that is the login.
    [[nodiscard]] virtual ConnectStage stage() const = 0;
    virtual void write(const QByteArray& bytes) = 0;
    /// Destroying it does the same. What was written may still reach the server.
    virtual void abort() = 0;
    /// For later connections, when the name may have moved to another machine.
    virtual void lookUpHostAgain() {}
    /// Whether it has failed because the peer closed it.
    [[nodiscard]] virtual bool wasClosedByPeer() const { return false; }

Q_SIGNALS:
    void opened();
    void received(const QByteArray& bytes);
    /// The message is a cause without a full stop, unless the settings are at fault.
    void failed(const lockscope::Error& error);
};

} // namespace lockscope::redis
