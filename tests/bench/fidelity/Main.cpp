// Plays the same scenarios with real Redisson and with `lockscope-cli run`, and prints how well they agree.
#include "bench/fidelity/Cases.h"
#include "bench/proxy/DelayProxy.h"
#include "interop/driver/Child.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "support/TestServer.h"

#include <QCommandLineParser>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryFile>
#include <QTest>

#include <deque>
#include <iostream>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

/// One figure of several runs, in ascending order.
class Spread {
public:
    void add(double value) { m_values.insert(std::ranges::upper_bound(m_values, value), value); }
    [[nodiscard]] double lowest() const { return m_values.front(); }
    [[nodiscard]] double median() const { return m_values[m_values.size() / 2]; }
    [[nodiscard]] double highest() const { return m_values.back(); }

private:
    std::vector<double> m_values;
};

struct Figures {
    Spread throughput;
    Spread p99;
    /// Errors and timeouts.
    Spread failures;

    void add(const QByteArray& json)
    {
        const auto result = QJsonDocument::fromJson(json);
        if (!result["throughput_per_s"].isDouble())
            qFatal("A run failed: %s", json.constData());
        throughput.add(result["throughput_per_s"].toDouble());
        p99.add(result["acquire_ms"]["p99"].toDouble());
        failures.add(result["errors"].toDouble() + result["timeouts"].toDouble());
    }
};

using FiguresByCase = std::map<QString, Figures>;

class Peer {
public:
    // By then the JVM has compiled what these scenarios run, and has opened its connections through the proxy.
    void warmUp(const std::vector<Batch>& batches)
    {
        FiguresByCase unused;
        for (int round = 0; round < 4; ++round) {
            for (const auto& batch : batches) {
                auto quick = batch.front();
                if (!quick.id.contains("-1-") || quick.id.startsWith("random")
                    || (quick.scenario.rtt > 0ms && round > 0))
                    continue;
                quick.scenario = load::withOverrides(quick.scenario, {"hold=0ms", "think=0ms", "duration=2s"}).value();
                play({quick}, round, unused);
            }
        }
    }

    void play(const Batch& batch, int seed, FiguresByCase& figures)
    {
        if (batch.front().runsAlone())
            return playAlone(batch.front(), seed, figures[batch.front().id]);
        QByteArrayList runs;
        for (const auto& one : batch) {
            auto server = m_server.server();
            if (one.scenario.rtt > 0ms)
                server.port = m_delayedPort;
            runs << m_java->ask(requestOf(one, seed++, {server.urlWithPassword()}));
        }
        for (const auto& one : batch)
            figures[one.id].add(m_java->ask("result " + runs.takeFirst()));
    }

private:
    void playAlone(const Case& one, int seed, Figures& figures)
    {
        std::deque<testing::TestServer> nodes(load::primariesOf(one.scenario.topology));
        QStringList urls;
        for (const auto& node : nodes)
            urls << node.server().urlWithPassword();
        const auto run = m_java->ask(requestOf(one, seed, urls));
        const auto start = now();
        for (const auto& fault : one.scenario.faults) {
            auto& node = nodes[fault.node.value_or(0)];
            QTest::qWait(static_cast<int>(std::max<Duration>(start + fault.at - now(), {}) / 1ms));
            node.sandbox().stop();
            if (fault.lasting) {
                QTest::qWait(static_cast<int>(*fault.lasting / 1ms));
                node.restart();
            }
        }
        figures.add(m_java->ask("result " + run));
    }

    testing::TestServer m_server;
    DelayProxy m_proxy{linkDelay};
    quint16 m_delayedPort = m_proxy.forward(m_server.server().port);
    std::unique_ptr<testing::Child> m_java = testing::startJava(NEWEST_REDISSON, "Fidelity");
};

void playOurs(const Batch& batch, int seed, FiguresByCase& figures)
{
    std::deque<QTemporaryFile> files;
    std::deque<QProcess> runs;
    for (const auto& one : batch) {
        auto& file = files.emplace_back(QDir::temp().filePath("fidelity-XXXXXX.toml"));
        if (!file.open() || file.write(load::scenarioText(one.scenario)) < 0 || !file.flush())
            qFatal("%s", qPrintable(file.errorString()));
        runs.emplace_back().start(QCoreApplication::applicationDirPath() + "/lockscope-cli",
                                  {"run", file.fileName(), "--json", "--set", QString("seed=%1").arg(seed++)});
    }
    for (auto run = runs.begin(); const auto& one : batch) {
        run->waitForFinished(-1);
        figures[one.id].add(run->exitCode() <= 1 ? run->readAllStandardOutput() : run->readAllStandardError());
        ++run;
    }
}

QString figure(double value)
{
    return QString::number(value, 'f', value < 100 ? 1 : 0);
}

/// The peer's range and our median, which is bold if it is over 20 % outside that range.
QStringList cellsOf(const Spread& peer, const Spread& ours, int& misses)
{
    const bool agrees = ours.median() >= 0.8 * peer.lowest() && ours.median() <= 1.2 * peer.highest();
    misses += agrees ? 0 : 1;
    return {figure(peer.lowest()) + "–" + figure(peer.highest()),
            QString(agrees ? "%1" : "**%1**").arg(figure(ours.median()))};
}

QString tableOf(const std::vector<Batch>& batches, const FiguresByCase& peer, const FiguresByCase& ours)
{
    std::map<std::tuple<QString, Duration, Duration>, QString> rows;
    int failureMisses = 0;
    int rateMisses = 0;
    int latencyMisses = 0;
    for (const auto& batch : batches) {
        for (const auto& one : batch) {
            const std::tuple place(one.title, one.scenario.groups.front().hold.value, one.scenario.rtt);
            if (rows.contains(place))
                continue;
            const auto& real = peer.at(one.id);
            const auto& predicted = ours.at(one.id);
            QStringList cells{one.title, one.id.section('-', 1, 1), one.id.section('-', 2)};
            cells << cellsOf(real.throughput, predicted.throughput, rateMisses)
                  << cellsOf(real.p99, predicted.p99, latencyMisses)
                  << cellsOf(real.failures, predicted.failures, failureMisses);
            rows[place] = "| " + cells.join(" | ") + " |\n";
        }
    }
    auto text = QString("Redisson " NEWEST_REDISSON
                        ". Of %1 cases, throughput agrees in %2, p99 in %3, and failures in %4.\n\n")
                    .arg(rows.size())
                    .arg(std::ssize(rows) - rateMisses)
                    .arg(std::ssize(rows) - latencyMisses)
                    .arg(std::ssize(rows) - failureMisses);
    text += "| Scenario | Hold, ms | Delay, ms | Redisson, a second | Predicted | Redisson's p99, ms | Predicted "
            "| Errors and timeouts | Predicted |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const auto& [order, row] : rows)
        text += row;
    return text;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Compares the redisson profile with real Redisson, and prints a Markdown table.");
    parser.addHelpOption();
    parser.addOptions({{"cases",
                        "Globs of SHAPE-HOLD-DELAY, such as 'hot-1-*,fair-*'. The shapes are hot, fair, rw, "
                        "sorted, random, open, trylock, lease, skew, flow, restart, redlock, dead and crowd.",
                        "list", "*"},
                       {"runs", "Runs of each case on each side; 3 by default.", "count", "3"}});
    parser.process(application);

    auto batches = allBatches();
    for (auto& batch : batches)
        std::erase_if(batch, [&](const Case& one) { return !QDir::match(parser.value("cases").split(','), one.id); });
    std::erase_if(batches, [](const Batch& batch) { return batch.empty(); });
    const int runs = parser.value("runs").toInt();
    if (batches.empty() || runs < 1 || runs > 100 || !testing::hasRedisson(NEWEST_REDISSON)) {
        std::cerr << "--cases must match a case, --runs be from 1 to 100, and scripts/prepare-redisson have run.\n";
        return 2;
    }

    Peer peer;
    peer.warmUp(allBatches());
    FiguresByCase real;
    FiguresByCase predicted;
    for (const auto& batch : batches) {
        std::cerr << "Playing " << batch.size() << " from " << batch.front().id.toStdString() << '\n';
        for (int run = 0; run < runs; ++run) {
            const int seed = 1 + run * static_cast<int>(batch.size());
            peer.play(batch, seed, real);
            playOurs(batch, seed, predicted);
        }
    }
    std::cout << tableOf(batches, real, predicted).toStdString();
    return 0;
}
