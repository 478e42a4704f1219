#include "bench/listing/TimedRun.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryFile>

namespace lockscope::bench {

TimedRun runTimed(const QStringList& command)
{
    QTemporaryFile output;
    if (!output.open())
        qFatal("%s", qPrintable(output.errorString()));
    QProcess process;
    process.setStandardOutputFile(output.fileName());
    const auto startedAt = now();
    process.start("time", QStringList{"--format=%M"} + command);
    while (process.state() != QProcess::NotRunning)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    const auto wall = now() - startedAt;

    const auto messages = process.readAllStandardError().trimmed();
    if (process.error() != QProcess::UnknownError || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(command.mid(0, 2).join(' ')), messages.constData());
    return {.wall = wall, .peakKiB = messages.split('\n').constLast().toLongLong(), .output = output.readAll()};
}

} // namespace lockscope::bench
