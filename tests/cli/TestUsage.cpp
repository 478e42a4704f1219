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
        QTest::newRow("escape sequence") << QStringList{"\x1b[2J"} << R"(\x1b[2J)";
        QTest::newRow("stray URL") << QStringList{"redis://me:hunter2 x@db"} << "redis://…@db";

        const auto url = "redis://:hunter2@" + m_server.server().label();
        const QStringList list{"list", "--url", url};
        QTest::newRow("redis-cli's option") << list + QStringList{"-a", "hunter2"} << "no option -a";
        QTest::newRow("unknown option") << list + QStringList{"--password=hunter2"} << "no option --password";
        QTest::newRow("bad URL") << QStringList{"list", "--url", url + "/first"} << "database";
        QTest::newRow("URL for a duration")
            << list + QStringList{"--observe", "redis://:hunter2-and-far-too-long-to-be-quoted-whole@db"} << "duration";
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
