#include "Saver.h"

namespace lockscope::testing {

/// A limit on the size of files stops a write midway: with a signal that kills, or else as a full disk does.
class TestSaving : public QObject {
    Q_OBJECT

    static QStringList withFilesUpTo(qint64 bytes) { return {"prlimit", "--core=0", QString("--fsize=%1").arg(bytes)}; }

private Q_SLOTS:
    void aWriteThatFailsOrIsKilledLosesNothing_data() { Saver::addRows(); }
    void aWriteThatFailsOrIsKilledLosesNothing()
    {
        Saver saver;
        for (const auto limit : {saver.fileSize() - 1, qint64{0}}) {
            QCOMPARE(saver.save(QStringList{"env", "--ignore-signal=XFSZ"} + withFilesUpTo(limit)), 2);
            QCOMPARE(saver.loss(), "");
            QCOMPARE(saver.save(withFilesUpTo(limit)), -1);
            QCOMPARE(saver.loss(), "");
        }
        QCOMPARE(saver.save(), 0);
        QCOMPARE(saver.loss(), "");
    }

    void copiesKeepEachOthersChanges_data() { Saver::addRows(); }
    void copiesKeepEachOthersChanges()
    {
        Saver saver;
        QCOMPARE(saver.saveAtOnce(4), 0);
        QCOMPARE(saver.loss(), "");
    }
};

LOCKSCOPE_TEST(TestSaving)

} // namespace lockscope::testing

#include "TestSaving.moc"
