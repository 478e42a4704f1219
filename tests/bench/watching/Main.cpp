// What steady watching costs the server and ourselves. See docs/performance.md.

#include "bench/listing/Keyspace.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/inspect/tracking/Inspector.h"
#include "lockscope/locks/Keys.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QTextStream>
#include <QThreadPool>
#include <QTimer>

namespace lockscope::bench {

namespace {

/// The applications: they do their share of work a hundred times in ten seconds.
class Applications {
public:
    static constexpr int ticksInPeriod = 100;
    using Work = std::function<void(redis::Client& client, qint64 tick)>;

    Applications(Keyspace& keyspace, const Work& work)
        : m_client(redis::Client::create(m_scheduler,
                                         {.server = keyspace.server().server(), .access = redis::Access::ReadWrite}))
    {
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.callOnTimeout([this, work] { work(*m_client, m_tick++); });
        m_timer.start(100ms);
    }

private:
    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    QTimer m_timer;
    qint64 m_tick = 0;
};

/// Redisson's default watchdog, for every lock.
Applications::Work renewing(int locks)
{
    return [locks](redis::Client& client, qint64 tick) {
        for (auto number = static_cast<int>(tick % Applications::ticksInPeriod) + 1; number <= locks;
             number += Applications::ticksInPeriod)
            client.send(redis::Command("PEXPIRE", Keyspace::lockName(number), 30s));
    };
}

/// Each second: 1,000 new names, each held for 3 s, of which a tenth are left to expire; and 500 holds of 50 hot locks.
void churn(redis::Client& client, qint64 tick)
{
    const auto take = [&](const QByteArray& name) {
        client.send(
            redis::Command("HSET", name, "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:" + QByteArray::number(tick), 1));
        client.send(redis::Command("PEXPIRE", name, 5s));
    };
    const auto release = [&](const QByteArray& name) {
        client.send(redis::Command("DEL", name));
        client.send(redis::Command("PUBLISH", keys::channel(name), 0));
    };
    for (int number = 0; number < 100; ++number) {
        take("order:" + QByteArray::number(tick * 100 + number));
        if (tick >= 30 && number % 10 != 0)
            release("order:" + QByteArray::number((tick - 30) * 100 + number));
        if (number < 50) {
            release("hot:" + QByteArray::number(number));
            take("hot:" + QByteArray::number(number));
        }
    }
}

/// `VmRSS:` or `VmHWM:` of this process.
double mebibytes(const char* label)
{
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    return QString::fromLatin1(status.readAll()).section(label, 1).section("kB", 0, 0).toDouble() / 1024;
}

double serverShareOver(Keyspace& keyspace, Duration span)
{
    const auto before = keyspace.cpuTime();
    testing::letPass(span);
    return toSeconds(keyspace.cpuTime() - before) / toSeconds(span);
}

QString percent(double share)
{
    return QString::number(100 * share, 'f', 1) + " %";
}

void printRow(const QString& what, const QString& figure, std::optional<bool> isMet = {})
{
    const auto* outcome = isMet == true ? "met" : "**missed**";
    QTextStream(stdout) << QString("| %1 | %2 | %3 |\n").arg(what, figure, isMet ? outcome : "");
}

void printHeading(const QString& title)
{
    QTextStream(stdout) << "\n### " << title << "\n\n| | Measured | Target |\n|---|--:|---|\n";
}

inspect::WatchOptions asInTheWindow(Keyspace& keyspace)
{
    return {.server = keyspace.server().server(), .historyFile = inspect::HistoryStore::defaultPath()};
}

void watchSteadily(int keys, int locks, Duration span)
{
    constexpr int locksInTarget = 10'000;
    Keyspace keyspace;
    keyspace.growTo(keys, locks, 5);
    const Applications applications(keyspace, renewing(locks));
    const double shareAlone = serverShareOver(keyspace, 10s);

    const inspect::Inspector inspector(asInTheWindow(keyspace));
    while (inspector.snapshot()->status.scan.completedPasses == 0)
        testing::letPass(100ms);
    double estimates = 0;
    double commandRates = 0;
    int snapshots = 0;
    qint64 accused = 0;
    QObject::connect(&inspector, &inspect::Inspector::snapshotTaken, &inspector, [&](const auto& snapshot) {
        ++snapshots;
        estimates += snapshot->status.serverShare;
        commandRates += snapshot->status.commandsPerSecond;
        accused += std::ranges::count(snapshot->events, inspect::Verdict::Abandoned, &inspect::ObservedEvent::verdict);
    });
    keyspace.forgetSlowCommands();
    const double share = serverShareOver(keyspace, span) - shareAlone;

    const auto& last = inspector.snapshot();
    const auto slowest = keyspace.slowestCommand();
    const auto oldest = now() - last->status.oldestReadAt.value();
    printHeading(QString("%1 renewed locks among %2 keys, watched for %3 after the first scan")
                     .arg(formatCount(locks), formatCount(keys), formatDuration(span)));
    printRow("Of a server core, beyond the applications' " + percent(shareAlone) + "; under 5 % for 10,000 locks",
             percent(share), locks <= locksInTarget ? std::optional(share < 0.05) : std::nullopt);
    printRow("What the status bar says", percent(estimates / snapshots) + ", " + formatRate(commandRates / snapshots));
    printRow("The slowest command; under 10 ms", slowest > 0ms ? formatDuration(slowest) : "under 1 ms",
             slowest < 10ms);
    printRow("Locks listed", formatCount(std::ssize(last->locks)), std::ssize(last->locks) == locks);
    printRow("The oldest look at one; within what is left of a lease", formatDuration(oldest), oldest < 20s);
    printRow("Any called abandoned", accused > 0 ? "yes" : "no", accused == 0);
    printRow("Peak memory, with no window", QString("%1 MiB").arg(qRound(mebibytes("VmHWM:"))));
}

void watchChurn(Duration span)
{
    constexpr int parts = 10;
    Keyspace keyspace;
    const Applications applications(keyspace, churn);
    const inspect::Inspector inspector(asInTheWindow(keyspace));
    QList<double> sizes;
    QStringList figures;
    for (int part = 0; part < parts; ++part) {
        testing::letPass(span / parts);
        sizes << mebibytes("VmRSS:");
        figures << QString::number(qRound(sizes.last()));
    }
    // The first two parts fill what is kept on purpose.
    const double growth = sizes.last() / sizes.at(1) - 1;
    printHeading(QString("1,500 holds a second, 1,000 of them on new names, watched for %1").arg(formatDuration(span)));
    printRow("Memory after each tenth, in MiB", figures.join(", "));
    printRow("Growth after the second tenth; under 10 %", percent(growth), growth < 0.1);
    printRow("Source at the end", sourceOf(inspector.snapshot()->status.feed));
    printRow("History file, in MiB", QString::number(QFileInfo(inspect::HistoryStore::defaultPath()).size() >> 20));
}

void watchTurnover(int otherKeys, Duration span)
{
    constexpr int held = 20'000;
    constexpr int step = held / Applications::ticksInPeriod;
    Keyspace keyspace;
    keyspace.growTo(otherKeys, held, 5);
    int first = 1;
    const Applications applications(keyspace, [&first](redis::Client& client, qint64) {
        for (const auto end = first + step; first < end; ++first) {
            client.send(redis::Command("DEL", Keyspace::lockName(first)));
            client.send(redis::Command("PUBLISH", keys::channel(Keyspace::lockName(first)), 0));
            client.send(
                redis::Command("HSET", Keyspace::lockName(first + held), "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:1", 1));
            client.send(redis::Command("PEXPIRE", Keyspace::lockName(first + held), 30s));
        }
    });
    const double shareAlone = serverShareOver(keyspace, 5s);
    const inspect::Inspector inspector(asInTheWindow(keyspace));
    while (inspector.snapshot()->status.scan.completedPasses == 0)
        testing::letPass(100ms);
    testing::letPass(10s);

    double listed = 0;
    int snapshots = 0;
    QObject::connect(&inspector, &inspect::Inspector::snapshotTaken, &inspector, [&](const auto& snapshot) {
        ++snapshots;
        for (const auto& lock : snapshot->locks)
            listed += lock->state().isHeld() && lock->state().name.sliced(6).toInt() >= first ? 1 : 0;
    });
    const double share = serverShareOver(keyspace, span) - shareAlone;
    const double coverage = listed / snapshots / held;
    const auto estimate = inspector.snapshot()->status.scan.estimateIfBehind;
    printHeading(
        QString("%1 locks that each last 10 s, among %2 other keys").arg(formatCount(held), formatCount(otherKeys)));
    printRow("Of those held, listed on average; 90 % unless it says that it is behind", percent(coverage),
             coverage >= 0.9 || estimate);
    printRow("Its estimate when behind", estimate ? formatCount(*estimate) : "none");
    printRow("Of a server core; under 10 %", percent(share), share < 0.1);
}

} // namespace

} // namespace lockscope::bench

int main(int argc, char** argv)
{
    using namespace lockscope;

    const QCoreApplication application(argc, argv);
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures steady watching. The full run takes half an hour and 2 GB of memory.");
    parser.addHelpOption();
    const QCommandLineOption small("small", "Leave out the 10,000,000 keys with 100,000 locks.");
    const QCommandLineOption steady("steady", "How long to watch each size (60s). 0 leaves that out.", "D", "60s");
    const QCommandLineOption churn("churn", "How long to watch churning locks (20m). 0 leaves that out.", "D", "20m");
    const QCommandLineOption turnover("turnover", "Only the 20,000 locks that each last 10 s.");
    parser.addOptions({small, steady, churn, turnover});
    parser.process(application);
    const auto steadySpan = parseDuration(parser.value(steady));
    const auto churnSpan = parseDuration(parser.value(churn));
    if (!steadySpan || !churnSpan) {
        QTextStream(stderr) << (steadySpan ? churnSpan : steadySpan).error().message << '\n';
        return 2;
    }

    if (parser.isSet(turnover)) {
        for (const int otherKeys : {0, 1'000'000})
            bench::watchTurnover(otherKeys, 15s);
        QThreadPool::globalInstance()->waitForDone();
        return 0;
    }

    // In the order of their memory, since the process keeps what it has once had.
    if (*churnSpan > 0s)
        bench::watchChurn(*churnSpan);
    QThreadPool::globalInstance()->waitForDone();
    if (*steadySpan > 0s)
        bench::watchSteadily(1'000'000, 10'000, *steadySpan);
    QThreadPool::globalInstance()->waitForDone();
    if (*steadySpan > 0s && !parser.isSet(small))
        bench::watchSteadily(10'000'000, 100'000, *steadySpan);
    QThreadPool::globalInstance()->waitForDone();
    return 0;
}
