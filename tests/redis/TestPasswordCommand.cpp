#include "redis/Clients.h"
#include "support/Scratch.h"

#include <QTemporaryDir>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestPasswordCommand : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void isRunAgainAtEachLogin()
    {
        const auto token = putFile(m_folder.filePath("token"), "first\r\nmore\n");
        m_redis.call("ACL", "SETUSER", "iam", "on", ">first", "+@all");
        auto server = loggingInWith("cat " + token);
        server.user = "iam";
        const auto client = writer(m_scheduler, server);
        VERIFY_OK(ping(*client));

        putFile(token, "second");
        m_redis.call("ACL", "SETUSER", "iam", "resetpass", ">second");
        QCOMPARE(m_redis.call("CLIENT", "KILL", "USER", "iam").integer, 1);
        QTRY_VERIFY(ping(*client));
    }

    void loginsAtOnceShareOneRunThatMayOutlastTheConnectTimeout()
    {
        const auto runs = m_folder.filePath("runs");
        const auto server = loggingInWith(
            QString("echo run >>%1; sleep 1.5; echo %2").arg(runs, QString::fromUtf8(m_redis.server().password)));
        std::vector<std::unique_ptr<Client>> clients(20);
        std::vector<FutureReply> replies;
        for (auto& client : clients) {
            client = writer(m_scheduler, server, {.connect = 1s});
            replies.push_back(client->send(Command("PING")));
        }
        for (auto& reply : replies) {
            const auto pong = await(std::move(reply));
            VERIFY_OK(pong);
        }
        QCOMPARE(fileContents(runs), "run\n");
    }

    void aFailureQuotesNothing_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("status") << "echo hunter2; echo hunter2 >&2; exit 7" << "status 7";
        QTest::newRow("empty") << "echo; echo hunter2" << "no password";
        QTest::newRow("endless") << "yes hunter2" << "64 KiB";
        QTest::newRow("wrong") << "echo hunter2" << "did not accept";
    }

    void aFailureQuotesNothing()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const auto message = errorOf(ping(*writer(m_scheduler, loggingInWith(command))));
        QVERIFY2(message.contains(cause) && !message.contains("hunter2"), qPrintable(message));
    }

    void oneThatHangsIsKilledWithItsChildren()
    {
        const auto id = m_folder.filePath("id");
        const auto client =
            writer(m_scheduler, loggingInWith("sleep 60 & echo $! >" + id + "; wait"), {.passwordCommand = 1s});
        QVERIFY(errorOf(ping(*client)).contains("did not end within"));
        const QString program = "/proc/" + QString::fromLatin1(fileContents(id).trimmed()) + "/exe";
        QTRY_VERIFY(!QFile::exists(program));
    }

private:
    [[nodiscard]] Server loggingInWith(const QString& command) const
    {
        return {.port = m_redis.server().port, .passwordCommand = command};
    }

    QTemporaryDir m_folder;
    TestServer m_redis;
    Scheduler m_scheduler;
};

LOCKSCOPE_TEST(TestPasswordCommand)
#include "TestPasswordCommand.moc"
