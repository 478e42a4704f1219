#include "PeerPrograms.h"

#include "lockscope/base/platform/Platform.h"
#include "support/Scratch.h"

#include <QStandardPaths>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

#include <csignal>

namespace lockscope::testing {

namespace {

void awaitPeer(const QProcess& process, const std::function<bool()>& isReady)
{
    if (!QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning || isReady(); }, 60'000) || !isReady())
        qFatal("%s did not start", qPrintable(process.program()));
}

void endPeer(QProcess& process)
{
    process.kill();
    process.waitForFinished();
}

} // namespace

quint16 unusedPort()
{
    QTcpServer finder;
    finder.listen(QHostAddress::LocalHost);
    return finder.serverPort();
}

Bastion::Bastion()
{
    const auto put = [this](const char* name, QString text) {
        return putFile(m_folder.filePath(name), text.replace("HERE", m_folder.path()).toUtf8());
    };
    for (const auto* key : {"host", "user"})
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", m_folder.filePath(key)});
    const auto port = QString::number(unusedPort());
    put("known_hosts", "* " + QString::fromLatin1(fileContents(m_folder.filePath("host.pub"))));
    put("ssh_config", "Host bastion\nIdentityFile HERE/user\nHost stranger\nPubkeyAuthentication no\nHost *\n"
                      "HostName 127.0.0.1\nIdentityAgent none\nUserKnownHostsFile HERE/known_hosts\nPort "
                          + port);
    const auto wrapper = put("ssh", "#!/bin/sh\necho $$ >HERE/client.pid\nexec " + QStandardPaths::findExecutable("ssh")
                                        + " -F HERE/ssh_config \"$@\"\n");
    QFile::setPermissions(wrapper, QFile::ReadOwner | QFile::ExeOwner);

    // Started by root, sshd needs the empty folder that its service would have made.
    QDir().mkpath("/run/sshd");
    const auto settings = put("sshd_config", "ListenAddress 127.0.0.1\nHostKey HERE/host\nPidFile HERE/sshd.pid\n"
                                             "AuthorizedKeysFile HERE/user.pub\nStrictModes no\nUsePAM no\n"
                                             "AuthenticationMethods publickey\nPort "
                                                 + port);
    platform::tieToThisThread(m_sshd);
    m_sshd.start("/usr/sbin/sshd", {"-D", "-e", "-f", settings});
    awaitPeer(m_sshd, [this] { return QFile::exists(m_folder.filePath("sshd.pid")); });
}

Bastion::~Bastion()
{
    endPeer(m_sshd);
}

QStringList Bastion::environment() const
{
    return {"PATH=" + m_folder.path() + ':' + qEnvironmentVariable("PATH")};
}

int Bastion::clientId() const
{
    return fileContents(m_folder.filePath("client.pid")).trimmed().toInt();
}

bool Bastion::hasClientRunning() const
{
    // A zombie has no command line.
    return !fileContents(QString("/proc/%1/cmdline").arg(clientId())).isEmpty();
}

void Bastion::endClient() const
{
    if (hasClientRunning())
        ::kill(clientId(), SIGTERM);
}

Twemproxy::Twemproxy(const std::vector<redis::Server>& shards)
    : m_server{.port = unusedPort(), .password = shards.front().password}
{
    QString pool = QString("pool:\n  listen: %1\n  redis: true\n  redis_auth: %2\n  hash: murmur\n  hash_tag: '{}'\n"
                           "  distribution: modula\n  servers:\n")
                       .arg(m_server.label(), QString::fromLatin1(m_server.password));
    for (int index = 0; const auto& shard : shards)
        pool += QString("    - %1:1 shard%2\n").arg(shard.label()).arg(index++);
    platform::tieToThisThread(m_process);
    // Only root may write the default log and pid file.
    m_process.start("/usr/sbin/nutcracker",
                    {"--conf-file", putFile(m_folder.filePath("pool.yml"), pool.toUtf8()), "--stats-addr", "127.0.0.1",
                     "--stats-port", QString::number(unusedPort()), "--output", m_folder.filePath("log"), "--pid-file",
                     m_folder.filePath("pid")});
    awaitPeer(m_process, [this] {
        QTcpSocket probe;
        probe.connectToHost(m_server.host, m_server.port);
        return probe.waitForConnected();
    });
}

Twemproxy::~Twemproxy()
{
    endPeer(m_process);
}

Desktop::Desktop()
{
    // With no folder of services, nothing is started on demand.
    const auto settings = QString(R"(<busconfig><type>session</type><listen>unix:path=%1</listen>
        <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
        </busconfig>)")
                              .arg(m_folder.filePath("bus"));
    prepare(m_bus);
    m_bus.start("dbus-daemon", {"--nofork", "--config-file", putFile(m_folder.filePath("bus.xml"), settings.toUtf8())});
    awaitPeer(m_bus, [this] { return QFile::exists(m_folder.filePath("bus")); });
}

Desktop::~Desktop()
{
    endPeer(m_keyring);
    endPeer(m_bus);
}

void Desktop::startKeyring()
{
    prepare(m_keyring);
    m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
    m_keyring.write("of the keyring");
    m_keyring.closeWriteChannel();
    awaitPeer(m_keyring, [this] {
        QProcess probe;
        prepare(probe);
        probe.start("secret-tool", {"store", "--label=probe", "probe", "probe"});
        probe.closeWriteChannel();
        return probe.waitForFinished() && probe.exitCode() == 0;
    });
}

QStringList Desktop::environment() const
{
    return {"DBUS_SESSION_BUS_ADDRESS=unix:path=" + m_folder.filePath("bus"), "XDG_CURRENT_DESKTOP=GNOME",
            "XDG_RUNTIME_DIR=" + m_folder.path(), "XDG_DATA_HOME=" + m_folder.path(), "HOME=" + m_folder.path()};
}

QString Desktop::keyringEntries() const
{
    QProcess search;
    prepare(search);
    search.setProcessChannelMode(QProcess::MergedChannels);
    search.start("secret-tool", {"search", "--all", "server", "lockscope"});
    search.waitForFinished();
    return QString::fromUtf8(search.readAll());
}

void Desktop::prepare(QProcess& process) const
{
    process.setEnvironment(environment());
    platform::tieToThisThread(process);
}

} // namespace lockscope::testing
