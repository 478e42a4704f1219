#include "library/PlainProgram.h"
#include "support/Testing.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace lockscope::testing {

/// Builds the examples of the manual, as they stand there, against what `cmake --install` gives.
class TestInstalledPackage : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Yields its output, after `failed: ` if it did.
    QString run(const QString& program, const QStringList& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        const bool succeeded =
            process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
        return (succeeded ? "" : "failed: ") + QString::fromUtf8(process.readAll());
    }

    /// A code block is a file if a comment in its first line names it.
    int extractExamples()
    {
        QFile manual(MANUAL);
        manual.open(QIODevice::ReadOnly);
        const QRegularExpression block(R"(```\w+\n((?://|#) (\w+\.\w+)\n.*?)```)",
                                       QRegularExpression::DotMatchesEverythingOption);
        int files = 0;
        for (const auto& match : block.globalMatch(QString::fromUtf8(manual.readAll()))) {
            QFile file(m_folder.filePath(match.captured(2)));
            files += file.open(QIODevice::WriteOnly) && file.write(match.captured(1).toUtf8()) > 0 ? 1 : 0;
        }
        return files;
    }

private Q_SLOTS:
    void theExamplesBuildAndRun()
    {
        QCOMPARE(extractExamples(), 3);
        const QList<QStringList> steps{
            {"--install", BUILD_DIR, "--component", "library", "--prefix", m_folder.filePath("prefix")},
            {"-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + m_folder.filePath("prefix"),
             QString("-DCMAKE_CXX_FLAGS=-DQT_NO_KEYWORDS %1").arg(COMPILE_FLAGS),
             "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6Widgets=ON"},
            {"--build", "build"},
        };
        for (const auto& step : steps) {
            const auto output = run(CMAKE_PROGRAM, step);
            QVERIFY2(!output.startsWith("failed"), qPrintable(output.right(3000)));
        }

        const auto url = program::server().urlWithPassword();
        QCOMPARE(run(m_folder.filePath("build/blocking"), {url}), "Shipping order 42 with token 1\n");
        QCOMPARE(run(m_folder.filePath("build/awaitable"), {url}), "Moving money from 1 to 2\n");

        const auto libraries = run("ldd", {"build/blocking"});
        QVERIFY(libraries.contains("Qt6Core"));
        QVERIFY(!libraries.contains(
            QRegularExpression("Qt6Gui|Qt6Widgets|QCustomPlot", QRegularExpression::CaseInsensitiveOption)));
    }
};

LOCKSCOPE_TEST(TestInstalledPackage)

} // namespace lockscope::testing

#include "TestInstalledPackage.moc"
