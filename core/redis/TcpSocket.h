#pragma once

#include "lockscope/redis/Socket.h"

#include <memory>

class QSocketNotifier;
class QSslSocket;
class QTcpSocket;

namespace lockscope::redis {

/// TCP, with TLS and a SOCKS5 proxy if the server has them. Qt's TCP socket carries a Unix socket as well.
class TcpSocket final : public Socket {
    Q_OBJECT

public:
    /// The server must outlive it.
    explicit TcpSocket(const Server& server);
    ~TcpSocket() override;

    void open() override;
    [[nodiscard]] ConnectStage stage() const override { return m_stage; }
    void write(const QByteArray& bytes) override;
    void abort() override;
    void lookUpHostAgain() override;
    [[nodiscard]] bool wasClosedByPeer() const override { return m_wasClosedByPeer; }

private:
    void openUnixSocket();
    void openWithTls(QSslSocket& socket);
    void sendUnsent();
    void reportError();

    const Server& m_server;
    Endpoint m_address;
    QTcpSocket* m_socket;
    ConnectStage m_stage = ConnectStage::Name;
    bool m_wasClosedByPeer = false;
    /// Why the server's certificate was turned down, if it was.
    QString m_distrust;
    QByteArray m_unsent;
    /// Null until the kernel's buffer has been full.
    std::unique_ptr<QSocketNotifier> m_writable;
};

} // namespace lockscope::redis
