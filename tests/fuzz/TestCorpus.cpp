#include "fuzz/parsers/Parsers.h"
#include "support/Scratch.h"
#include "support/Testing.h"

namespace lockscope::testing {

/// The fuzzer's seeds, and one input for each kind of fault that it has found.
class TestCorpus : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsItsPromises_data()
    {
        QTest::addColumn<QString>("parser");
        QTest::addColumn<QString>("path");
        for (const auto& parser : fuzz::parsers.keys()) {
            const auto files = QDir(QFINDTESTDATA("corpus/" + parser)).entryInfoList(QDir::Files);
            QVERIFY2(!files.isEmpty(), qPrintable(parser));
            for (const auto& file : files)
                QTest::newRow(qPrintable(parser + '/' + file.fileName())) << parser << file.filePath();
        }
    }

    void keepsItsPromises()
    {
        QFETCH(const QString, parser);
        QFETCH(const QString, path);
        fuzz::parsers[parser](fileContents(path));
    }
};

LOCKSCOPE_TEST(TestCorpus)

} // namespace lockscope::testing

#include "TestCorpus.moc"
