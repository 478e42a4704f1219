#pragma once

#include "lockscope/redis/Server.h"

#include <QProcess>
#include <QTemporaryDir>

/// The programs that a connection meets, each private to the test and on loopback. A failure to start ends the test
/// program.
namespace lockscope::testing {

[[nodiscard]] quint16 unusedPort();

/// An sshd that lets this account in with a key of its own.
class Bastion {
public:
    Bastion();
    ~Bastion();
    Q_DISABLE_COPY_MOVE(Bastion)

    /// It makes `ssh` read a configuration in which the host `bastion` is this one, and `stranger` is this one with no
    /// key.
    [[nodiscard]] QStringList environment() const;
    /// Of the ssh that was started last.
    [[nodiscard]] bool hasClientRunning() const;
    void endClient() const;

private:
    [[nodiscard]] int clientId() const;

    QTemporaryDir m_folder;
    QProcess m_sshd;
};

/// A real twemproxy, which sends each command to the shard of its first key. The shards must share one password.
class Twemproxy {
public:
    explicit Twemproxy(const std::vector<redis::Server>& shards);
    ~Twemproxy();
    Q_DISABLE_COPY_MOVE(Twemproxy)

    [[nodiscard]] const redis::Server& server() const { return m_server; }

private:
    redis::Server m_server;
    QTemporaryDir m_folder;
    QProcess m_process;
};

/// A session bus, with or without an unlocked GNOME Keyring on it.
class Desktop {
public:
    Desktop();
    ~Desktop();
    Q_DISABLE_COPY_MOVE(Desktop)

    void startKeyring();
    [[nodiscard]] QStringList environment() const;
    /// What `secret-tool` finds of lockscope's.
    [[nodiscard]] QString keyringEntries() const;

private:
    void prepare(QProcess& process) const;

    QTemporaryDir m_folder;
    QProcess m_bus;
    QProcess m_keyring;
};

} // namespace lockscope::testing
