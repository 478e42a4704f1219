#pragma once

#include "lockscope/redis/Socket.h"

#include <memory>

class QSocketNotifier;
class QTcpSocket;

namespace lockscope::redis {

/// TCP, with TLS and a SOCKS5 proxy if the server has them.
class TcpSocket final : public Socket {
    Q_OBJECT

public:
    /// The server must outlive it.
    explicit TcpSocket(const Server& server);
    ~TcpSocket() override;

    void open() override;
    [[nodiscard]] Stage stage() const override { return m_stage; }
    void write(const QByteArray& bytes) override;
    void abort() override;
    void lookUpHostAgain() override;

private:
    void sendUnsent();
    void reportError();

    const Server& m_server;
    QTcpSocket* m_socket;
    Stage m_stage = Stage::Name;
    QByteArray m_unsent;
    /// Null until the kernel's buffer has been full.
    std::unique_ptr<QSocketNotifier> m_writable;
};

} // namespace lockscope::redis
