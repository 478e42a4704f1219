#include "lockscope/sandbox/Sandbox.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Platform.h"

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
constexpr QByteArrayView readyLine = "Ready to accept connections";

QByteArray randomHex()
{
    std::array<quint32, 4> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArrayView(std::as_bytes(std::span(words))).toByteArray().toHex();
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
    : m_server{.password = passwordPrefix + randomHex()}
    , m_scope(m_clock)
{
    platform::tieToThisThread(m_process);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    connect(&m_process, &QProcess::stateChanged, this, [this] { m_news.ring(); });
    connect(&m_process, &QProcess::readyRead, this, [this] {
        const auto output = m_process.readAll();
        if (!m_startupLog.contains(readyLine))
            m_startupLog += output;
        m_news.ring();
    });
}

Sandbox::~Sandbox()
{
    m_scope.join();
    stop();
}

bool Sandbox::isAt(const redis::Server& server)
{
    return server.host == redis::Server().host && server.password.startsWith(passwordPrefix)
        && server.password.size() == QByteArray(passwordPrefix + randomHex()).size();
}

Task<Result<>> Sandbox::start()
{
    const Scope::Activity activity(m_scope);
    const auto name = qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER", "redis-server");
    const auto program = QStandardPaths::findExecutable(name);
    if (program.isEmpty()) {
        co_return fail(ErrorCode::Process,
                       tr("The sandbox needs %1, which was not found. Install the redis-server package, or set "
                          "LOCKSCOPE_REDIS_SERVER to the program.")
                           .arg(name));
    }

    // Another program can take the port between our probe and the server's bind.
    for (int attempt = 1;; ++attempt) {
        if (!m_hasRun)
            m_server.port = freePort();
        auto launched = co_await launch(program);
        m_hasRun = m_hasRun || launched.has_value();
        if (launched || attempt == portAttempts || !m_startupLog.contains("Address already in use"))
            co_return launched;
    }
}

Task<Result<>> Sandbox::launch(QString program)
{
    stop();
    m_startupLog.clear();
    // The settings go through standard input, which keeps the password out of the process list.
    m_process.start(program, QStringList("-"));
    m_process.write(configuration());
    m_process.closeWriteChannel();

    const auto deadline = now() + startLimit;
    auto wake = Wake::Rung;
    while (wake == Wake::Rung && m_process.state() != QProcess::NotRunning) {
        if (m_startupLog.contains(readyLine))
            co_return Result<>();
        wake = co_await m_news.wait(m_clock, deadline, m_scope.stopToken());
    }

    const auto lastLine = m_startupLog.trimmed().split('\n').constLast().trimmed();
    const auto cause = lastLine.isEmpty() ? tr("it gave no reason") : escaped(lastLine);
    stop();
    co_return fail(ErrorCode::Process,
                   tr("%1 did not start: %2").arg(program, cause).remove(QString::fromLatin1(m_server.password)));
}

void Sandbox::stop()
{
    if (m_process.state() == QProcess::NotRunning)
        return;
    m_process.kill();
    m_process.waitForFinished();
}

QByteArray Sandbox::configuration() const
{
    // A file name that cannot exist keeps the server from loading a dump that lies in the working directory.
    return "bind 127.0.0.1\nport " + QByteArray::number(m_server.port) + "\nrequirepass " + m_server.password
         + "\nsave \"\"\nappendonly no\ndbfilename " + randomHex() + ".rdb\nmaxclients 25000\n";
}

QString Sandbox::redisCliCommand() const
{
    return QStringLiteral("REDISCLI_AUTH=%1 redis-cli -p %2")
        .arg(QString::fromLatin1(m_server.password), QString::number(m_server.port));
}

} // namespace lockscope
