#include "lockscope/base/platform/Platform.h"
#include "support/TestServer.h"

#include <QFile>
#include <QScopeGuard>
#include <QTcpServer>
#include <QTemporaryDir>

#include <iostream>

using namespace lockscope;
using namespace lockscope::testing;

namespace {

constexpr const char* parentFlag = "--keep-a-sandbox";

/// Empty once the process has ended, whether or not it was reaped.
QByteArray commandLineOf(qint64 processId)
{
    QFile file(QString("/proc/%1/cmdline").arg(processId));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Result<> startWithProgram(const QString& program)
{
    constexpr const char* variable = "LOCKSCOPE_REDIS_SERVER";
    const auto restore = qScopeGuard(
        [previous = qgetenv(variable)] { previous.isEmpty() ? qunsetenv(variable) : qputenv(variable, previous); });
    qputenv(variable, program.toUtf8());
    return await(Sandbox().start());
}

} // namespace

class TestSandbox : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void isPrivateAndKeepsNothing()
    {
        TestServer redis;
        QCOMPARE(redis.call("CONFIG", "GET", "bind")[1].bytes, "127.0.0.1");
        QCOMPARE(redis.call("CONFIG", "GET", "save")[1].bytes, "");
        QCOMPARE(redis.call("CONFIG", "GET", "appendonly")[1].bytes, "no");
        QCOMPARE(redis.call("CONFIG", "GET", "requirepass")[1].bytes, redis.server().password);
        QVERIFY(redis.server().password.size() >= 32);
        QVERIFY(!commandLineOf(redis.sandbox().processId()).contains(redis.server().password));

        const TestServer other;
        QVERIFY(other.server().port != redis.server().port);
        QVERIFY(other.server().password != redis.server().password);
    }

    void startsInALocaleThatIsNotInstalled()
    {
        const auto restore = qScopeGuard([previous = qgetenv("LC_ALL")] { qputenv("LC_ALL", previous); });
        qputenv("LC_ALL", "xx_XX.UTF-8");
        VERIFY_OK(await(Sandbox().start()));
    }

    void comesBackEmptyAtTheSameAddress()
    {
        TestServer redis;
        const auto before = redis.server();
        redis.call("SET", "key", 1);
        redis.restart();
        QVERIFY(redis.server() == before);
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }

    void itsShellCommandConnects()
    {
        TestServer redis;
        QProcess shell;
        shell.start("sh", {"-c", redis.sandbox().redisCliCommand() + " PING"});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAll(), "PONG\n");
    }

    void endsWithItsObject()
    {
        auto redis = std::make_unique<TestServer>();
        const auto processId = redis->sandbox().processId();
        QVERIFY(!commandLineOf(processId).isEmpty());
        redis.reset();
        QCOMPARE(commandLineOf(processId), "");
    }

    void endsWithAKilledParent()
    {
        QProcess parent;
        platform::tieToThisThread(parent);
        parent.start(QCoreApplication::applicationFilePath(), QStringList(parentFlag));
        QVERIFY(parent.waitForReadyRead());
        const auto processId = parent.readLine().trimmed().toLongLong();
        QVERIFY(!commandLineOf(processId).isEmpty());
        parent.kill();
        QVERIFY(parent.waitForFinished());
        QTRY_COMPARE(commandLineOf(processId), "");
    }

    void mayBeDestroyedWhileStarting()
    {
        auto sandbox = std::make_unique<Sandbox>();
        auto starting = sandbox->start();
        const auto processId = sandbox->processId();
        sandbox.reset();
        QVERIFY(starting.isReady());
        QCOMPARE(commandLineOf(processId), "");
    }

    void namesAMissingServerProgram()
    {
        const auto started = startWithProgram("no-such-redis-server");
        QCOMPARE(codeOf(started), ErrorCode::Process);
        QVERIFY(errorOf(started).contains("no-such-redis-server"));
    }

    void quotesAServerThatFailsButNotThePassword()
    {
        const QTemporaryDir folder;
        QFile script(folder.filePath("server"));
        QVERIFY(script.open(QIODevice::WriteOnly));
        script.write("#!/bin/sh\necho \"Bad directive: $(grep requirepass)\"\nexit 1\n");
        script.close();
        script.setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        const auto message = errorOf(startWithProgram(script.fileName()));
        QVERIFY2(message.trimmed().endsWith("did not start: Bad directive: requirepass"), qPrintable(message));
    }

    void saysThatItsPortWasTaken()
    {
        TestServer redis;
        redis.sandbox().stop();
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost, redis.server().port));
        const auto message = errorOf(await(redis.sandbox().start()));
        QVERIFY2(message.contains(QString::number(redis.server().port)), qPrintable(message));
    }
};

LOCKSCOPE_TEST(TestSandbox)

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (!QCoreApplication::arguments().contains(parentFlag))
        return runTests();
    TestServer redis;
    std::cout << redis.sandbox().processId() << '\n' << std::flush;
    return QCoreApplication::exec();
}

#include "TestSandbox.moc"
