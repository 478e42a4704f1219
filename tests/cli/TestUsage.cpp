#include "Cli.h"
#include "support/TestServer.h"

namespace lockscope::testing {

class TestUsage : public QObject {
    Q_OBJECT

    TestServer m_server;

private Q_SLOTS:
    void printsItsVersion()
    {
        const auto result = runCli({"--version"});
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.out, "lockscope-cli " LOCKSCOPE_VERSION "\n");
    }

    void printsHelp()
    {
        const auto result = runCli({"--help"});
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.out, "Exit status");
    }

    void refusesWrongUsage_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("nothing") << QStringList() << "Usage";
        QTest::newRow("unknown command") << QStringList{"lsit"} << "lsit";
        QTest::newRow("unknown command with options")
            << QStringList{"lsit", "--url", "redis://db"} << "no command “lsit”";
        QTest::newRow("escape sequence") << QStringList{"\x1b[2J"} << R"(\x1b[2J)";
        QTest::newRow("stray URL") << QStringList{"redis://me:hunter2 x@db"} << "with --url";
        QTest::newRow("login for a connection") << QStringList{"list", "--connection", "me:hunter2@db"} << "no saved";
        for (const auto* line :
             {"show redis://:hunter2@db", "show redis:/:hunter2@db", "show redis://db?password=hunter2",
              "list --match=rediss://hunter2@db", "list --owner unix://:hunter2@/s",
              "list --config redis://:hunter2@db", "run redis://:hunter2@db", "exec redis://:hunter2@db -- true",
              "release a --owner b --reason https://me:hunter2@db",
              "connections add redis://:hunter2@db --url redis://db", "connections remove redis://:hunter2@db"})
            QTest::newRow(line) << QString(line).split(' ') << "with --url";

        const auto url = "redis://:hunter2@" + m_server.server().label();
        const QStringList list{"list", "--url", url};
        QTest::newRow("redis-cli's option") << list + QStringList{"-a", "hunter2"} << "no option -a";
        QTest::newRow("unknown option") << list + QStringList{"--password=hunter2"} << "no option --password";
        QTest::newRow("bad URL") << QStringList{"list", "--url", url + "/first"} << "database";
        QTest::newRow("URL for a duration")
            << list + QStringList{"--observe", "redis://:hunter2-and-far-too-long-to-be-quoted-whole@db"}
            << "with --url";
        QTest::newRow("map without a port") << list + QStringList{"--map", "a:1=b"} << "ANNOUNCED=REACHABLE";
        QTest::newRow("mapped twice") << list + QStringList{"--map", "a:1=b:1", "--map", "a:1=c:1"} << "twice";
        QTest::newRow("short pin") << QStringList{"list", "--url", "rediss://127.0.0.1:1", "--pin", "ab"} << "64 hex";
        QTest::newRow("server for a name") << QStringList{"list", "redis://db"} << "with --url";
        QTest::newRow("no unit") << list + QStringList{"--observe", "5"} << "--observe";
        QTest::newRow("no name") << QStringList{"show", "--url", url} << "NAME";
        QTest::newRow("lone backslash") << QStringList{"show", R"(a\b)", "--url", url} << "backslash";
    }

    void refusesWrongUsage()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const auto result = runCli(arguments);
        VERIFY_STATUS(result, 2);
        QCOMPARE(result.out, "");
        VERIFY_CONTAINS(result.err, message);
        QVERIFY2(!result.err.contains("hunter2") && !result.err.contains('\x1b'), qPrintable(result.err));
    }
};

LOCKSCOPE_TEST(TestUsage)

} // namespace lockscope::testing

#include "TestUsage.moc"
