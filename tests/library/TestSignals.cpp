#include "library/PlainProgram.h"
#include "library/SignalChecks.h"
#include "support/Testing.h"

#include <QProcess>

namespace lockscope::testing {

/// The process's signals are the program's own business.
class TestSignals : public QObject {
    Q_OBJECT

    /// Yields what the check found wrong.
    static QString findingsOf(const char* check)
    {
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert(program::signalCheckVariable, check);
        environment.insert(program::signalCheckUrlVariable, program::server().urlWithPassword());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process.start(QCoreApplication::applicationFilePath(), {});
        if (!process.waitForFinished(60'000))
            return "It hangs";
        if (process.exitStatus() == QProcess::CrashExit)
            return "A signal killed it";
        return process.exitCode() == 0 ? QString::fromUtf8(process.readAll()) : "It could not use its locks";
    }

private Q_SLOTS:
    void sigpipeKeepsItsDefault() { QCOMPARE(findingsOf("default"), ""); }
    void sigpipeKeepsTheProgramsHandler() { QCOMPARE(findingsOf("handler"), ""); }
    void theIoThreadTakesNoSignal() { QCOMPARE(findingsOf("delivery"), ""); }
};

LOCKSCOPE_TEST(TestSignals)

} // namespace lockscope::testing

#include "TestSignals.moc"
