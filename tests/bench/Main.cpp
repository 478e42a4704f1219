#include "bench/Competitor.h"
#include "bench/Report.h"
#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Units.h"

#include <QCommandLineParser>
#include <QDir>
#include <QThread>

#include <iostream>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

constexpr const char* limitId = "limit";

struct Plan {
    QStringList ids;
    std::vector<Side> sides;
    Timing timing;
    Duration addedRoundTrip{};
};

QStringList allIds()
{
    QStringList ids{limitId};
    for (const auto& workload : workloads)
        ids << workload.id;
    for (const auto& upkeep : upkeeps)
        ids << upkeep.id;
    return ids;
}

Result<Plan> readPlan()
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Runs Redisson and lockscope side by side, and prints Markdown tables.");
    parser.addHelpOption();
    parser.addOptions({
        {"workloads", "Names or globs, with commas between: " + allIds().join(' '), "list", "*"},
        {"sides", "With commas between: " + allNames(sideNames).join(' '), "list", allNames(sideNames).join(',')},
        {"time", "The length of a run; 2s by default.", "duration", "2s"},
        {"runs", "Runs of each workload, of which the median is reported; 1 by default.", "count", "1"},
        {"warm-up", "The most that the JVM gets for one workload; 40s by default.", "duration", "40s"},
        {"rtt", "A round trip to add between every side and the servers, such as 0.5ms.", "duration", "0"},
    });
    parser.process(QCoreApplication::arguments());

    const auto length = parseDuration(parser.value("time"));
    const auto warmUp = parseDuration(parser.value("warm-up"));
    if (!length || !warmUp)
        return fail(length ? warmUp.error() : length.error());
    Plan plan{.timing = {std::chrono::floor<Milliseconds>(*length), parser.value("runs").toInt(), *warmUp}};
    if (*length < 10ms || *length > 1h || plan.timing.runs < 1 || plan.timing.runs > 100)
        return fail(ErrorCode::InvalidInput, "--time must be from 10ms to 1h, and --runs from 1 to 100.");

    const auto roundTrip = parseDuration(parser.value("rtt"));
    if (!roundTrip)
        return fail(roundTrip.error());
    if (*roundTrip > 100ms)
        return fail(ErrorCode::InvalidInput, "--rtt must be at most 100ms.");
    plan.addedRoundTrip = *roundTrip;

    for (const auto& glob : parser.value("workloads").split(',')) {
        auto matches = allIds();
        matches.removeIf([&](const QString& id) { return !QDir::match(glob.trimmed(), id); });
        if (matches.isEmpty())
            return fail(ErrorCode::InvalidInput, QString("No workload matches “%1”. See --help.").arg(glob));
        plan.ids += matches;
    }
    for (const auto& name : parser.value("sides").split(',')) {
        const auto side = valueNamed(name, sideNames);
        if (!side)
            return fail(ErrorCode::InvalidInput, QString("There is no side “%1”. See --help.").arg(name));
        if (side == Side::Java && !testing::hasRedisson(NEWEST_REDISSON))
            return fail(ErrorCode::InvalidInput, "The java side needs Redisson. Run scripts/prepare-redisson.");
        plan.sides.push_back(*side);
    }
    return plan;
}

QString summaryOf(const Measurement& run)
{
    return QString("%1, p99 %2, CPU a pair: client %3, server %4")
        .arg(formatRate(run.pairsPerSecond), formatDuration(run.p99), formatDuration(run.clientCpuPerPair),
             formatDuration(run.serverCpuPerPair));
}

QString summaryOf(const UpkeepMeasurement& run)
{
    return QString("%1 lost, renewing %2").arg(formatCount(run.lost), formatRate(run.renewalsPerSecond));
}

QString summaryOf(const ServerLimit& limit)
{
    return QString("%1 alone, %2 pipelined").arg(formatRate(limit.lone), formatRate(limit.pipelined));
}

QString summaryOf(const RoundTrip& roundTrip)
{
    return QString("%1 (%2 more than without the proxy)")
        .arg(formatDuration(roundTrip.delayed), formatDuration(roundTrip.added()));
}

class Session {
public:
    explicit Session(Plan plan)
        : m_plan(std::move(plan))
        , m_servers(m_plan.addedRoundTrip)
    {
        for (const auto side : m_plan.sides)
            m_competitors.try_emplace(side, side, m_servers, m_plan.timing);
    }

    int run()
    {
        Results results;
        if (m_plan.addedRoundTrip > 0ms)
            results.roundTrip = noted("rtt", {}, Result<RoundTrip>(m_servers.network().measure()));
        if (m_plan.ids.contains(limitId))
            results.limit = noted(limitId, {}, m_servers.measureLimit(m_plan.timing.run));
        measureAll(workloads, results.runs);
        // Both APIs share one watchdog.
        m_competitors.erase(Side::Blocking);
        measureAll(upkeeps, results.upkeep);

        auto setting = QString("Redisson " NEWEST_REDISSON ", Redis %1, %2 cores. Runs of %3, the median of %4.\n")
                           .arg(m_servers.version())
                           .arg(QThread::idealThreadCount())
                           .arg(formatDuration(m_plan.timing.run))
                           .arg(m_plan.timing.runs);
        if (results.roundTrip) {
            setting += QString("With %1 added, a PING took %2 before the runs, and %3 after them.\n")
                           .arg(formatDuration(m_plan.addedRoundTrip), summaryOf(*results.roundTrip),
                                summaryOf(m_servers.network().measure()));
        }
        std::cout << (setting + targetsOf(results) + figuresOf(results)).toStdString();
        return m_hasFailed ? 1 : 0;
    }

private:
    /// The sides of one row run back to back, so that they meet the same machine.
    void measureAll(const auto& rows, auto& into)
    {
        for (const auto& row : rows) {
            if (!m_plan.ids.contains(row.id))
                continue;
            for (auto& [side, competitor] : m_competitors) {
                if (const auto measured = noted(row.id, nameOf(side, sideNames), competitor.measure(row)))
                    into[&row][side] = *measured;
            }
        }
    }

    template <typename T>
    std::optional<T> noted(const QString& id, const QString& side, const Result<T>& result)
    {
        const auto outcome = result ? summaryOf(*result) : result.error().message;
        const auto line = QString("%1 s  %2 %3 ").arg((now() - m_start) / 1s, 4).arg(id, -15).arg(side, -9) + outcome;
        std::cerr << line.toStdString() << '\n';
        m_hasFailed = m_hasFailed || !result;
        return result ? std::optional(*result) : std::nullopt;
    }

    Plan m_plan;
    TimePoint m_start = now();
    Servers m_servers;
    std::map<Side, Competitor> m_competitors;
    bool m_hasFailed = false;
};

} // namespace

int main(int argc, char** argv)
{
    // The contenders inherit it: Qt's own event loop is cheaper than GLib's.
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    platform::raiseOpenFileLimit();

    auto plan = readPlan();
    if (!plan) {
        std::cerr << plan.error().message.toStdString() << '\n';
        return 2;
    }
    return Session(std::move(*plan)).run();
}
