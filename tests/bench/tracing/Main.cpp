#include "bench/listing/TimedRun.h"
#include "interop/driver/Child.h"
#include "lockscope/base/text/Units.h"
#include "support/Scratch.h"
#include "support/TestServer.h"

#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lockscope::bench {

namespace {

void require(bool holds, const char* what)
{
    if (!holds)
        qFatal("%s", what);
}

/// A few seconds of a real service: its ordinary traffic, and threads that lock and unlock as fast as they can.
QByteArrayList recordedLines(const QString& version, const QString& path)
{
    testing::TestServer server;
    const auto& address = server.server();
    const auto java = testing::startJava(version, "Fleet");
    require(java->ask("connect topology=single watchdog=30000 nodes=" + address.endpoint().label().toUtf8()
                      + " password=" + address.password)
                == "ok",
            "Redisson did not start.");
    java->ask("pair");
    java->ask("traffic other: fair");
    QProcess monitor;
    monitor.setEnvironment({"REDISCLI_AUTH=" + address.password});
    monitor.setStandardOutputFile(path);
    monitor.start("redis-cli", {"-p", QString::number(address.port), "monitor"});
    testing::letPass(500ms);
    java->ask("timed sku: reentrant 8 1000 0 1 0 6000");
    java->ask("log sku:");
    testing::letPass(500ms);
    monitor.terminate();
    monitor.waitForFinished();
    auto lines = testing::fileContents(path).split('\n');
    return lines.mid(1, lines.size() - 2);
}

/// The recording again and again, each time later and on new names, so that nothing can be kept from the last.
qint64 writeLog(const QByteArrayList& lines, qint64 leastLines, const QString& path)
{
    QFile file(path);
    require(file.open(QIODevice::WriteOnly), "Cannot write the log.");
    qint64 round = 0;
    for (; round * lines.size() < leastLines; ++round) {
        for (const auto& line : lines) {
            const auto point = line.indexOf('.');
            file.write(QByteArray::number(line.first(point).toLongLong() + 10 * round)
                       + line.sliced(point).replace("sku:", "sku:" + QByteArray::number(1000 + round)) + '\n');
        }
    }
    return round * lines.size();
}

qint64 acquisitionsIn(const TimedRun& run)
{
    for (const auto& pattern : QJsonDocument::fromJson(run.output).object()["patterns"].toArray()) {
        if (pattern.toObject()["pattern"] == "sku:*")
            return pattern.toObject()["acquisitions"].toInteger();
    }
    return 0;
}

TimedRun bestOfThree(const QStringList& command)
{
    const std::array runs{runTimed(command), runTimed(command), runTimed(command)};
    return std::ranges::min(runs, {}, &TimedRun::wall);
}

void measure(const QString& version, const QTemporaryDir& folder)
{
    const auto path = folder.filePath("monitor.log");
    const auto lines = recordedLines(version, path);
    for (const qint64 leastLines : {2'000'000, 16'000'000}) {
        const auto count = writeLog(lines, leastLines, path);
        const auto ours = bestOfThree({"taskset", "-c", "0", LOCKSCOPE_CLI, "trace", "--from", path, "--json"});
        const auto python = runTimed({"taskset", "-c", "0", "python3", PYTHON_PEER, path});
        require(acquisitionsIn(ours) > 0 && acquisitionsIn(ours) == acquisitionsIn(python), "The counts differ.");
        const auto rateOf = [&](const TimedRun& run) {
            return formatCount(qRound64(static_cast<double>(count) / toSeconds(run.wall) / 1000) * 1000);
        };
        QTextStream(stdout) << QStringList{"",
                                           version,
                                           formatCount(count),
                                           formatCount(QFileInfo(path).size() >> 20),
                                           rateOf(ours),
                                           rateOf(python),
                                           QString::number(toSeconds(python.wall) / toSeconds(ours.wall), 'f', 1),
                                           QString::number(ours.peakKiB / 1024),
                                           QString::number(python.peakKiB / 1024),
                                           ""}
                                   .join(" | ")
                                   .trimmed()
                            << '\n';
    }
}

} // namespace

} // namespace lockscope::bench

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    QCommandLineParser parser;
    parser.setApplicationDescription("Times `trace --from` beside a Python script. It takes 3 GB of disk.");
    parser.addHelpOption();
    parser.process(application);

    QTextStream(stdout) << "| Redisson | Lines | MiB | Lines/s | Python | Ratio | Peak MiB | Python "
                           "|\n|---|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const auto* version : {OLDEST_REDISSON, NEWEST_REDISSON})
        lockscope::bench::measure(version, home);
}
