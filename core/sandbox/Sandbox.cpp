#include "lockscope/sandbox/Sandbox.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocalSocket>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>

#include <span>

namespace lockscope {

namespace {

constexpr auto startLimit = 10s;
constexpr int portAttempts = 5;
constexpr const char* passwordPrefix = "sandbox-";

QByteArray randomHex()
{
    std::array<quint32, 4> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArrayView(std::as_bytes(std::span(words))).toByteArray().toHex();
}

QString proofName(const redis::Endpoint& endpoint, const QByteArray& password)
{
    const auto digest = QCryptographicHash::hash(endpoint.label().toUtf8() + password, QCryptographicHash::Sha256);
    return "lockscope-" + QString::fromLatin1(digest.left(16).toHex());
}

quint16 freePort()
{
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace

Sandbox::Sandbox()
    : Sandbox(Options())
{
}

Sandbox::Sandbox(Options options)
    : m_options(std::move(options))
    , m_server{.password = m_options.password.isEmpty() ? newPassword() : m_options.password, .tls = m_options.tls}
    , m_scope(m_scheduler)
{
    if (m_options.role != Role::Single)
        m_folder.emplace(QDir::temp().filePath("lockscope-sandbox-XXXXXX"));
    platform::tieToThisThread(m_process);
    // Newer versions of Redis refuse to start in a locale that is not installed, as after logging in by SSH.
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C");
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_proof.setSocketOptions(QLocalServer::AbstractNamespaceOption);
    connect(&m_proof, &QLocalServer::newConnection, this, [this] { m_proof.nextPendingConnection()->deleteLater(); });
    connect(&m_process, &QProcess::stateChanged, this, [this] {
        if (!isRunning())
            m_proof.close();
        m_processChanged.notify();
    });
    connect(&m_process, &QProcess::readyRead, this, [this] {
        const auto output = m_process.readAll();
        if (!isReady())
            m_startupLog += output;
        m_processChanged.notify();
    });
}

Sandbox::~Sandbox()
{
    m_scope.join();
    stop();
}

Result<QString> Sandbox::findProgram()
{
    const auto chosen = qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER");
    const auto folders = platform::extraProgramFolders();
    for (const auto& name : chosen.isEmpty() ? QStringList{"redis-server", "valkey-server"} : QStringList(chosen)) {
        auto found = QStandardPaths::findExecutable(name);
        // Given no folders, Qt would search the PATH again.
        if (found.isEmpty() && !folders.isEmpty())
            found = QStandardPaths::findExecutable(name, folders);
        if (!found.isEmpty())
            return found;
    }
    if (!chosen.isEmpty())
        return fail(ErrorCode::Process,
                    tr("LOCKSCOPE_REDIS_SERVER names %1, which was not found or cannot be run.").arg(chosen));
    return fail(ErrorCode::Process,
                tr("A sandbox needs redis-server or valkey-server, and neither was found. %1 Load tests and lessons "
                   "that stop no node can also use a server that you name as disposable.")
                    .arg(platform::howToGetAServer()));
}

QByteArray Sandbox::newPassword()
{
    return passwordPrefix + randomHex();
}

bool Sandbox::isAt(const redis::Server& server)
{
    return !server.proxy && std::ranges::all_of(server.seeds(), [&](const redis::Endpoint& seed) {
        QLocalSocket proof;
        proof.setSocketOptions(QLocalSocket::AbstractNamespaceOption);
        proof.connectToServer(proofName(seed, server.password));
        return proof.waitForConnected(1000);
    });
}

Task<Result<>> Sandbox::start()
{
    const Scope::Activity activity(m_scope);
    const auto program = findProgram();
    if (!program)
        co_return fail(program.error());

    // Another program can take the port between our probe and the server's bind.
    for (int attempt = 1;; ++attempt) {
        if (!m_hasRun) {
            m_server.port = freePort();
            m_busPort = m_options.role == Role::ClusterNode ? freePort() : 0;
        }
        auto launched = co_await launch(*program);
        m_hasRun = m_hasRun || launched.has_value();
        if (launched || attempt == portAttempts || !m_startupLog.contains("Address already in use"))
            co_return launched;
    }
}

Task<Result<>> Sandbox::launch(QString program)
{
    stop();
    m_startupLog.clear();
    if (auto spawned = spawn(program); !spawned)
        co_return spawned;

    const auto deadline = now() + startLimit;
    auto wake = Wake::Notified;
    while (wake == Wake::Notified && isRunning()) {
        if (isReady()) {
            m_proof.listen(proofName(endpoint(), m_server.password));
            co_return Result<>();
        }
        wake = co_await m_processChanged.wait(m_scheduler, deadline, m_scope.stopToken());
    }

    const auto lastLine = m_startupLog.trimmed().split('\n').constLast().trimmed();
    const auto cause = lastLine.isEmpty() ? tr("it gave no reason") : escaped(lastLine);
    stop();
    co_return fail(ErrorCode::Process,
                   tr("%1 did not start: %2").arg(program, cause).remove(QString::fromLatin1(m_server.password)));
}

// The settings go through standard input or a private file, which keeps the password out of the process list.
Result<> Sandbox::spawn(const QString& program)
{
    const auto unwritable = [](const QString& cause) {
        return fail(ErrorCode::Storage, tr("The sandbox cannot write to %1: %2").arg(QDir::tempPath(), cause));
    };
    if (m_folder && !m_folder->isValid())
        return unwritable(m_folder->errorString());
    if (m_folder)
        m_process.setWorkingDirectory(m_folder->path());

    if (m_folder && m_options.role == Role::Sentinel) {
        // A sentinel keeps what it learns in its file.
        QFile file(m_folder->filePath("sentinel.conf"));
        if (!m_hasRun && (!file.open(QIODevice::WriteOnly) || file.write(configuration()) < 0 || !file.flush()))
            return unwritable(file.errorString());
        m_process.start(program, {file.fileName(), "--sentinel"});
    } else {
        m_process.start(program, QStringList("-"));
        m_process.write(configuration());
    }
    m_process.closeWriteChannel();
    return {};
}

bool Sandbox::isReady() const
{
    return m_startupLog.contains(m_options.role == Role::Sentinel ? "Sentinel ID is" : "Ready to accept connections");
}

void Sandbox::stop()
{
    if (!isRunning())
        return;
    m_process.kill();
    m_process.waitForFinished();
}

QByteArray Sandbox::configuration() const
{
    QByteArray lines = "bind 127.0.0.1\nrequirepass " + m_server.password + '\n';
    lines += m_server.tls ? "tls-replication yes\ntls-cluster yes\nport 0\ntls-port " : "port ";
    lines += QByteArray::number(m_server.port) + '\n';
    // A file name that cannot exist keeps the server from loading a dump that lies in the working directory.
    if (m_options.role != Role::Sentinel)
        lines += "save \"\"\nappendonly no\ndbfilename " + randomHex() + ".rdb\nmaxclients 25000\n";
    if (m_options.role == Role::ClusterNode)
        lines += "cluster-enabled yes\ncluster-port " + QByteArray::number(m_busPort) + '\n';
    return lines + m_options.configuration + '\n';
}

QString Sandbox::redisCliCommand() const
{
    return QStringLiteral("REDISCLI_AUTH=%1 redis-cli %2-p %3")
        .arg(QString::fromLatin1(m_server.password), m_options.role == Role::ClusterNode ? "-c " : "",
             QString::number(m_server.port));
}

} // namespace lockscope
