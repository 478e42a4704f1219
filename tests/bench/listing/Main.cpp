// How long it takes to find the locks among many keys, and what that costs the server. See docs/performance.md.

#include "bench/listing/Keyspace.h"
#include "bench/listing/TimedRun.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "support/StoredLocks.h"

#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTextStream>

namespace lockscope::bench {

namespace {

constexpr int contendedLocks = 100;

struct Cost {
    Duration wall{};
    Duration serverCpu{};
    Duration slowestCommand{};
    qint64 peakKiB = 0;
};

/// Ends the benchmark unless `countIn` finds the expected number in the program's output.
Cost costOf(Keyspace& keyspace, const QStringList& command, qint64 (*countIn)(const QByteArray&), qint64 expected)
{
    keyspace.forgetSlowCommands();
    const auto cpuBefore = keyspace.cpuTime();
    const auto run = runTimed(command);
    const auto serverCpu = keyspace.cpuTime() - cpuBefore;
    if (const auto found = countIn(run.output); found != expected)
        qFatal("%s found %lld, not %lld.", qPrintable(command.front()), found, expected);
    return {
        .wall = run.wall, .serverCpu = serverCpu, .slowestCommand = keyspace.slowestCommand(), .peakKiB = run.peakKiB};
}

Cost costOfPython(Keyspace& keyspace, const QStringList& options, qint64 expected)
{
    qputenv("REDIS_URL", keyspace.server().server().urlWithPassword().toUtf8());
    // Debian's own Python is the one that has Debian's redis-py and hiredis.
    const auto countIn = [](const QByteArray& output) { return output.trimmed().toLongLong(); };
    return costOf(keyspace, QStringList{"/usr/bin/python3", PYTHON_PEER} + options, countIn, expected);
}

Cost costOfList(Keyspace& keyspace, const QStringList& options)
{
    const auto url = keyspace.server().server().urlWithPassword();
    const auto countIn = [](const QByteArray& output) -> qint64 {
        return QJsonDocument::fromJson(output)["locks"].toArray().size();
    };
    return costOf(keyspace, QStringList{LOCKSCOPE_CLI, "list", "--json", "--url", url} + options, countIn,
                  keyspace.locks());
}

/// From making the window's inspector to the snapshot that has every contended lock.
Duration timeToShowContended(Keyspace& keyspace)
{
    std::vector<std::unique_ptr<testing::Listener>> waiters;
    for (int number = 1; number <= contendedLocks; ++number) {
        const auto channel = "redisson_lock__channel:{" + Keyspace::lockName(number) + '}';
        waiters.push_back(std::make_unique<testing::Listener>(keyspace.server(), channel));
    }
    const auto startedAt = now();
    const inspect::Inspector inspector({.server = keyspace.server().server()});
    const auto hasWaiters = [](const inspect::LockPointer& lock) { return lock->state().hasWaiters(); };
    while (std::ranges::count_if(inspector.snapshot()->locks, hasWaiters) < contendedLocks)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return now() - startedAt;
}

/// The run of median length, with the slowest command of any.
Cost medianOf(std::vector<Cost> runs)
{
    std::ranges::sort(runs, {}, &Cost::wall);
    auto median = runs[runs.size() / 2];
    median.slowestCommand = std::ranges::max(runs, {}, &Cost::slowestCommand).slowestCommand;
    return median;
}

void measure(QTextStream& out, Keyspace& keyspace, const QString& hashes, int rounds)
{
    std::vector<Cost> bareRuns;
    std::vector<Cost> pythonRuns;
    std::vector<Cost> unpacedRuns;
    for (int round = 0; round < rounds; ++round) {
        bareRuns.push_back(costOfPython(keyspace, {"--names-only"}, keyspace.keys() + keyspace.locks()));
        pythonRuns.push_back(costOfPython(keyspace, {}, keyspace.locks()));
        unpacedRuns.push_back(costOfList(keyspace, {"--unpaced"}));
    }
    const auto bare = medianOf(bareRuns);
    const auto python = medianOf(pythonRuns);
    const auto unpaced = medianOf(unpacedRuns);

    out << QString("### %1 keys, %2 of them hashes, and %3 locks\n\n")
               .arg(formatCount(keyspace.keys()), hashes, formatCount(keyspace.locks()))
        << "| Method | Time | Server CPU | Of a server core | Slowest command | Peak memory "
           "|\n|---|--:|--:|--:|--:|--:|\n";
    const auto row = [&](const char* method, const Cost& cost) {
        out << QString("| %1 | %2 | %3 | %4 % | %5 | %6 MiB |\n")
                   .arg(method, formatDuration(cost.wall), formatDuration(cost.serverCpu))
                   .arg(qRound(100 * toSeconds(cost.serverCpu) / toSeconds(cost.wall)))
                   .arg(cost.slowestCommand > 0ms ? formatDuration(cost.slowestCommand) : "under 1 ms")
                   .arg(cost.peakKiB / 1024);
    };
    row("A bare pass of `SCAN`", bare);
    row("Python, reading every hash", python);
    row("`list --unpaced`", unpaced);
    // On many keys the paced listing takes minutes.
    out.flush();
    const auto contended = timeToShowContended(keyspace);
    const auto paced = costOfList(keyspace, {});
    row("`list`", paced);

    const auto target = [&](const QString& claim, const QString& figure, bool isMet) {
        out << QString("| %1 | %2 | %3 |\n").arg(claim, figure, isMet ? "met" : "**missed**");
    };
    const auto ratio = [](Duration one, Duration other) {
        return QString::number(toSeconds(one) / toSeconds(other), 'f', 2) + "x";
    };
    const auto slowest = std::max(unpaced.slowestCommand, paced.slowestCommand);
    out << "\n| Target | Measured | |\n|---|--:|---|\n";
    target(QString("%1 locks with waiters within 200 ms").arg(contendedLocks), formatDuration(contended),
           contended <= 200ms);
    target("At least twice as fast as Python", ratio(python.wall, unpaced.wall), python.wall >= 2 * unpaced.wall);
    target("Within twice a bare pass", ratio(unpaced.wall, bare.wall), unpaced.wall <= 2 * bare.wall);
    const double busy = toSeconds(unpaced.serverCpu) / toSeconds(unpaced.wall);
    target("Or else, the server busy for 85 % of the time", QString("%1 %").arg(qRound(100 * busy)), busy >= 0.85);
    target("No command runs for 10 ms", formatDuration(slowest), slowest < 10ms);
    out << Qt::endl;
}

} // namespace

} // namespace lockscope::bench

int main(int argc, char** argv)
{
    using namespace lockscope::bench;

    const QCoreApplication application(argc, argv);
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    QCommandLineParser parser;
    parser.setApplicationDescription("Times the listing of locks among many keys. The full run needs 2 GB of memory.");
    parser.addHelpOption();
    const QCommandLineOption small("small", "Only the first size.");
    const QCommandLineOption runs("runs", "Runs of each method, of which the median counts (3).", "N", "3");
    parser.addOptions({small, runs});
    parser.process(application);

    constexpr int keys = 1'000'000;
    constexpr int locks = 10'000;
    const int rounds = std::clamp(parser.value(runs).toInt(), 1, 100);
    QTextStream out(stdout);
    {
        Keyspace mixed;
        mixed.growStringLocksTo(locks / 10);
        mixed.growTo(keys, locks - locks / 10, 5);
        measure(out, mixed, "a fifth", rounds);
        if (parser.isSet(small))
            return 0;
        mixed.growStringLocksTo(locks);
        mixed.growTo(10 * keys, 9 * locks, 5);
        measure(out, mixed, "a fifth", rounds);
    }
    Keyspace hashes;
    hashes.growStringLocksTo(locks / 10);
    hashes.growTo(keys, locks - locks / 10, 1);
    measure(out, hashes, "all", rounds);
    return 0;
}
