#include "interop/MixedCompany.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace lockscope;
using namespace lockscope::testing;

/// What an operator sees of Java's locks, and does to them, through the real command line.
class TestOperator : public MixedCompany {
    Q_OBJECT

private Q_SLOTS:
    void listsJavasLocks_data() { addRows(exclusiveKinds() << "read", {Profile::Native}); }
    void listsJavasLocks()
    {
        QFETCH(const QByteArray, kind);
        const bool isReadWrite = kind == "read" || kind == "write";
        const QJsonObject holder{{"owner", QString::fromUtf8(java().ask("owner"))},
                                 {"count", 2},
                                 {"mode", isReadWrite ? QString::fromLatin1(kind) : "exclusive"}};
        // Nothing tells the other kinds apart from a reentrant lock while nobody waits.
        const QString shownKind = isReadWrite ? "read-write" : QString(kind == "fenced" ? "fenced" : "reentrant");
        call("HSET", "cart", "items", 2);
        QCOMPARE(java().ask("lock " + lockOfRow()), "ok");
        QCOMPARE(java().ask("lock " + lockOfRow()), "ok");

        QStringList names;
        for (const auto entry : cli({"list"})["locks"].toArray()) {
            const auto lock = entry.toObject();
            names << lock["name"].toString();
            QCOMPARE(lock["kind"].toString(), shownKind);
            QCOMPARE(lock["holders"].toArray().size(), 1);
            for (const auto& field : holder.keys())
                QCOMPARE(lock["holders"][0][field], holder[field]);
            QVERIFY(lock["ttl_ms"].toInt() > 0 && lock["ttl_ms"].toInt() <= 60'000);
            QCOMPARE(lock["waiting_clients"], QJsonValue(0));
        }
        names.sort();
        QCOMPARE(names.join(' '), kind == "multi" ? "a b" : "a");

        QCOMPARE(java().ask("unlock " + lockOfRow()), "ok");
        QCOMPARE(java().ask("unlock " + lockOfRow()), "ok");
        QCOMPARE(cli({"list"})["locks"], QJsonValue(QJsonArray()));
    }

    void aReleaseWakesABlockedJavaWaiter_data()
    {
        addRows({"reentrant", "spin", "fair", "fenced", "read", "write", "multi"}, {Profile::Native});
    }

    void aReleaseWakesABlockedJavaWaiter()
    {
        QFETCH(const QByteArray, kind);
        // Another JVM takes the lock and dies, leaving a lease that outlasts the test.
        auto crashed = startDriver();
        QCOMPARE(crashed->ask("lock " + (kind == "multi" ? "reentrant a" : lockOfRow())), "ok");
        const auto deadOwner = QString::fromUtf8(crashed->ask("owner"));
        crashed.reset();
        call("PEXPIRE", "a", Milliseconds(10min));

        const auto waiterId = QString::fromUtf8(java().ask("owner"));
        const auto wanted = kind == "read" ? "write a" : lockOfRow();
        java().send("lock " + wanted);
        QVERIFY(someoneWaits());
        const auto shown = cli({"show", "a"});
        // A MultiLock's waiter is not subscribed between two of its rounds.
        if (kind != "multi")
            QCOMPARE(shown["waiting_clients"], QJsonValue(kind == "spin" ? 0 : 1));
        QCOMPARE(shown["queue"].toArray(), kind == "fair" ? QJsonArray{waiterId} : QJsonArray());

        cli({"release", "a", "--owner", waiterId, "--reason", "the wrong owner", "--yes"}, 1);
        QVERIFY(!java().hasAnswered());
        cli({"release", "a", "--owner", deadOwner, "--reason", "its JVM crashed", "--yes"});
        QCOMPARE(java().receive(wakeLimit), "ok");
        QCOMPARE(cli({"show", "a"})["holders"][0]["owner"].toString(), waiterId);
        if (kind == "fenced")
            QCOMPARE(java().ask("token fenced a"), "2");
        QCOMPARE(java().ask("unlock " + wanted), "ok");
    }

private:
    QJsonDocument cli(QStringList arguments, int expectedStatus = 0)
    {
        QProcess process;
        process.start(LOCKSCOPE_CLI, arguments << "--json" << "--url" << servers().front().urlWithPassword());
        if (!process.waitForFinished() || process.exitCode() != expectedStatus)
            QTest::qFail(("Unexpected status. " + process.readAllStandardError()).constData(), __FILE__, __LINE__);
        return QJsonDocument::fromJson(process.readAllStandardOutput());
    }
};

LOCKSCOPE_TEST(TestOperator)
#include "TestOperator.moc"
