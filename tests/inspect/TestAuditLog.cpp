#include "Surveying.h"
#include "lockscope/inspect/history/AuditLog.h"

#include <QSqlQuery>
#include <QTemporaryDir>

#include <rapidcheck.h>

#include <future>

namespace lockscope::testing {

using namespace inspect;

namespace {

AuditEntry someAttempt()
{
    return {.time = QDateTime::currentDateTimeUtc(), .name = "job", .reason = "'); DROP TABLE releases; -- 锁\n"};
}

} // namespace

class TestAuditLog : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsBackWhatWasLogged()
    {
        const QTemporaryDir folder;
        const AuditLog log(folder.filePath("new/folder/audit.sqlite"));
        QCOMPARE(log.latest().value().size(), 0);
        QVERIFY(!QFile::exists(folder.filePath("new")));

        QVERIFY(rc::check([&](const std::string& name) {
            auto entry = someAttempt();
            entry.name = QByteArray::fromStdString(name);
            entry.id = log.append({entry}).value();
            RC_ASSERT(log.latest(1).value() == QList{entry});

            entry.outcome = ReleaseOutcome::Released;
            entry.held = {{ada, "2"}};
            entry.ttl = 27'113ms;
            RC_ASSERT(log.complete({entry}).has_value());
            RC_ASSERT(log.latest(1).value() == QList{entry});
        }));
    }

    void takesSeveralFirstWritersAtOnce()
    {
        const QTemporaryDir folder;
        const AuditLog log(folder.filePath("audit.sqlite"));
        std::array<std::future<QString>, 6> writers;
        for (auto& writer : writers)
            writer = std::async(std::launch::async, [&] { return errorOf(log.append({someAttempt()})); });
        for (auto& writer : writers)
            QCOMPARE(writer.get(), "");
        QCOMPARE(log.latest().value().size(), 6);
    }

    void leavesOtherFilesAlone_data()
    {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("cause");
        QTest::newRow("newer") << "PRAGMA user_version = 2" << "newer lockscope";
        QTest::newRow("foreign") << "CREATE TABLE recipes (name)" << "some other database";
        QTest::newRow("text") << "" << "not a database";
    }

    void leavesOtherFilesAlone()
    {
        QFETCH(QString, statement);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        QFile file(folder.filePath("audit.sqlite"));
        if (statement.isEmpty()) {
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(QByteArray("notes\n").repeated(100));
            file.close();
        } else {
            auto database = QSqlDatabase::addDatabase("QSQLITE", cause);
            database.setDatabaseName(file.fileName());
            QVERIFY(database.open() && QSqlQuery(database).exec(statement));
            database.close();
        }
        const auto before = contentsOf(file.fileName());

        const AuditLog log(file.fileName());
        const auto message = errorOf(log.append({someAttempt()}));
        QVERIFY2(message.contains(cause) && message.contains(file.fileName()), qPrintable(message));
        QCOMPARE(errorOf(log.latest()), message);
        QCOMPARE(contentsOf(file.fileName()), before);
    }
};

LOCKSCOPE_TEST(TestAuditLog)

} // namespace lockscope::testing

#include "TestAuditLog.moc"
