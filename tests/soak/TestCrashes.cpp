#include "cli/Saver.h"

#include <QStorageInfo>
#include <QTemporaryFile>

namespace lockscope::testing {

/// It needs strace, and a small file system of its own in $SMALL_DISK.
class TestCrashes : public QObject {
    Q_OBJECT

    static constexpr qint64 pageSize = 4096;

private Q_SLOTS:
    void aKillAtAnyStepLosesNothing_data() { Saver::addRows(); }
    void aKillAtAnyStepLosesNothing()
    {
        Saver saver;
        int kills = 0;
        for (const auto* call : {"flock", "write", "pwrite64", "fdatasync", "fsync", "linkat", "?rename", "?unlink"}) {
            for (int nth = 1;; ++nth, ++kills) {
                const auto injection = QString("--inject=%1:signal=KILL:when=%2").arg(call).arg(nth);
                const int status = saver.save({"strace", "--follow-forks", "--output=/dev/null", injection});
                QCOMPARE(saver.loss(), "");
                if (status == 0)
                    break;
                QCOMPARE(status, -1);
            }
        }
        qInfo("Killed at %d steps", kills);
        QVERIFY(kills > 0);
    }

    void aFullDiskLosesNothing_data() { Saver::addRows(); }
    void aFullDiskLosesNothing()
    {
        const auto disk = qEnvironmentVariable("SMALL_DISK");
        QVERIFY(!disk.isEmpty() && QStorageInfo(disk).bytesTotal() <= 1024 * pageSize);
        Saver saver(disk);
        QTemporaryFile ballast(disk + "/ballast");
        QVERIFY(ballast.open());
        int refusals = 0;
        // Over several rounds the file grows, so the disk also fills up at a new page of it.
        for (int attempt = 0; attempt < 60; ++attempt) {
            QVERIFY(ballast.resize(0));
            const auto room = QStorageInfo(disk).bytesAvailable() - attempt % 6 * pageSize;
            QVERIFY(ballast.write(QByteArray(room, 'x')) == room && ballast.flush());
            const int status = saver.save();
            QVERIFY(status == 0 || status == 2);
            refusals += status == 0 ? 0 : 1;
            QCOMPARE(saver.loss(), "");
        }
        qInfo("Refused %d times", refusals);
        QVERIFY(refusals > 0 && ballast.remove());
        QCOMPARE(saver.save(), 0);
        QCOMPARE(saver.loss(), "");
    }

    void manyCopiesKeepEachOthersChanges_data() { Saver::addRows(); }
    void manyCopiesKeepEachOthersChanges()
    {
        Saver saver;
        for (int round = 0; round < 15; ++round)
            QCOMPARE(saver.saveAtOnce(6), 0);
        QCOMPARE(saver.loss(), "");
    }
};

LOCKSCOPE_TEST(TestCrashes)

} // namespace lockscope::testing

#include "TestCrashes.moc"
