#pragma once

#include "lockscope/redis/Command.h"

#include <QObject>

#include <functional>
#include <memory>

namespace lockscope::redis {

class Socket;

/// The network between one client and its servers, for simulations and tests to slow down, cut and listen to.
class Link : public QObject {
    Q_OBJECT

public:
    /// Adds this much to each round trip, half in each direction.
    void setDelay(Duration roundTrip) { m_delay = roundTrip; }
    [[nodiscard]] Duration delay() const { return m_delay; }
    /// Adds from nothing up to this much more, drawn anew in each direction. Bytes still keep their order.
    void setJitter(Duration roundTrip) { m_jitter = roundTrip; }
    [[nodiscard]] Duration jitter() const { return m_jitter; }

    /// Breaks the open connections, losing what is under way, and fails new ones until restore().
    void cut()
    {
        m_cut = true;
        Q_EMIT wasCut();
    }
    void restore() { m_cut = false; }
    [[nodiscard]] bool isCut() const { return m_cut; }

    /// Replaces TCP for the connections that are made from now on.
    using SocketFactory = std::function<std::unique_ptr<Socket>(const Server&)>;
    void setSocketFactory(SocketFactory factory) { m_socketFactory = std::move(factory); }
    [[nodiscard]] const SocketFactory& socketFactory() const { return m_socketFactory; }

Q_SIGNALS:
    /// For every command but those of the login.
    void commandSent(const lockscope::redis::Command& command);
    /// Bytes have come from the server. Cutting the link now loses them.
    void bytesArrived();
    void wasCut();

private:
    SocketFactory m_socketFactory;
    Duration m_delay{};
    Duration m_jitter{};
    bool m_cut = false;
};

} // namespace lockscope::redis
