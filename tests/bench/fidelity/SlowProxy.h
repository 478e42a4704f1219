#pragma once

#include "lockscope/base/Scope.h"

#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>

namespace lockscope::bench {

/// Passes connections on to a loopback port, and holds every byte back for half a round trip. It shares nothing with
/// the `rtt` of a scenario, so that setting is put to the test too.
class SlowProxy : public QTcpServer {
public:
    SlowProxy(quint16 target, Duration roundTrip)
        : m_delay(roundTrip / 2)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, target] {
            auto* client = nextPendingConnection();
            auto* server = new QTcpSocket(client);
            server->connectToHost(QHostAddress::LocalHost, target);
            server->waitForConnected();
            relay(client, server);
            relay(server, client);
            connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
        });
    }

    ~SlowProxy() override
    {
        qDeleteAll(findChildren<QTcpSocket*>(Qt::FindDirectChildrenOnly));
        QCoro::waitFor(m_scope.drain());
    }

    Q_DISABLE_COPY_MOVE(SlowProxy)

private:
    void relay(QTcpSocket* from, QTcpSocket* to)
    {
        to->setSocketOption(QTcpSocket::LowDelayOption, 1);
        connect(from, &QTcpSocket::readyRead, to, [this, from, to] { m_scope.spawn(deliver(from->readAll(), to)); });
    }

    Task<> deliver(QByteArray bytes, QPointer<QTcpSocket> to)
    {
        co_await sleepFor(m_clock, m_delay);
        if (to) {
            to->write(bytes);
            to->flush();
        }
    }

    Duration m_delay;
    Clock m_clock;
    Scope m_scope{m_clock};
};

} // namespace lockscope::bench
