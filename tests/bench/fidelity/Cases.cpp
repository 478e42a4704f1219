#include "bench/fidelity/Cases.h"

#include "lockscope/load/scenario/ScenarioFile.h"

#include <QVariant>

namespace lockscope::bench {

namespace {

struct Shape {
    const char* id;
    const char* title;
    /// With no duration. A group has four clients of four threads unless it says otherwise.
    const char* toml;
    int thinkInHolds = 0;
};

Batch casesOf(const std::vector<Shape>& shapes, Milliseconds length, const std::vector<Milliseconds>& holds,
              const std::vector<Milliseconds>& delays)
{
    Batch cases;
    for (const auto& shape : shapes) {
        for (const auto hold : holds) {
            for (const auto rtt : delays) {
                const auto text =
                    QString("duration = '%1ms'\nrtt = '%2ms'\n%3").arg(length / 1ms).arg(rtt / 1ms).arg(shape.toml);
                const QStringList times{QString("hold=%1ms").arg(hold / 1ms),
                                        QString("think=%1ms").arg(hold / 1ms * shape.thinkInHolds)};
                cases.push_back({QString("%1-%2-%3").arg(shape.id).arg(hold / 1ms).arg(rtt / 1ms), shape.title,
                                 load::parseScenario(text.toUtf8(), times).value()});
            }
        }
    }
    return cases;
}

std::vector<Batch> closedLoops()
{
    const std::vector<Shape> flowing{
        {"hot", "Hot lock", "group = [{ lock = 'reentrant', keys = 1 }]"},
        {"fair", "Fair lock", "group = [{ lock = 'fair', keys = 1 }]"},
        // Readers that never pause would keep the writers out for good.
        {"rw", "Readers and writers",
         "group = [{ lock = 'read', keys = 1, clients = 2 }, { lock = 'write', keys = 1, clients = 2 }]", 8},
        {"sorted", "MultiLock, sorted", "group = [{ lock = 'multi', order = 'sorted' }]"}};
    const Shape stalling{"random", "MultiLock, random", "group = [{ lock = 'multi' }]"};

    std::vector<Batch> batches;
    for (const auto& alone : casesOf(flowing, 3s, {1ms}, {0ms, linkDelay}))
        batches.push_back({alone});
    for (const auto rtt : {0ms, linkDelay})
        batches.push_back(casesOf(flowing, 8s, {10ms}, {rtt}));
    // The figures of these rest on few acquisitions, so each is played several times at once.
    batches.push_back(casesOf(flowing, 20s, {50ms, 50ms}, {0ms, linkDelay}));
    batches.push_back(casesOf({stalling, stalling, stalling}, 20s, {1ms, 10ms, 50ms}, {0ms, linkDelay}));
    return batches;
}

} // namespace

std::vector<Batch> allBatches()
{
    const std::vector<Shape> services{
        {"open", "Open arrivals", "group = [{ lock = 'reentrant', threads = 25, keys = 4, rate = 80 }]"},
        {"trylock", "tryLock", "group = [{ lock = 'reentrant', keys = 1, wait = '60ms' }]", 4},
        {"lease", "Fixed lease", "group = [{ lock = 'reentrant', keys = 4, lease = '1s' }]", 2},
        {"skew", "Zipf keys", "group = [{ lock = 'reentrant', keys = 100, pick = { zipf = 1.0 } }]"},
        {"flow", "Nested flow with retries",
         "[[group]]\nlock = 'reentrant'\nkey = 'user:1'\nkeys = 1000\nretry = { times = 3, backoff = '50ms' }\n"
         "[[group.inner]]\nlock = 'multi'\nkey = 'sku:1'\nkeys = 50\ntake = { uniform = [1, 5] }\n"
         "order = 'sorted'\nhold = '20ms'\nwait = '100ms'"}};
    const Shape restart{"restart", "A restart of 2 s",
                        "warmup = '2s'\ngroup = [{ lock = 'reentrant', threads = 50, keys = 1000, rate = 40 }]\n"
                        "fault = [{ kind = 'restart', at = '5s', for = '2s' }]"};
    const Shape redLock{"redlock", "RedLock",
                        "topology = 'redlock'\ngroup = [{ lock = 'redlock', clients = 2, keys = 16 }]"};
    const Shape deadNodes{
        "dead", "RedLock, two nodes dead",
        "topology = 'redlock'\ngroup = [{ lock = 'redlock', clients = 1, threads = 8, keys = 1000 }]\n"
        "warmup = '1s'\nfault = [{ kind = 'stop', node = 3, at = '100ms' }, { kind = 'stop', node = 4, at = '100ms' "
        "}]"};
    const Shape subscriptions{
        "crowd", "1,200 threads on 400 keys",
        "warmup = '2s'\ngroup = [{ lock = 'reentrant', clients = 1, threads = 1200, keys = 400 }]"};

    auto batches = closedLoops();
    for (const auto rtt : {0ms, linkDelay})
        batches.push_back(casesOf(services, 12s, {20ms}, {rtt}));
    batches.push_back(casesOf({restart}, 12s, {10ms}, {0ms}));
    batches.push_back(casesOf({redLock}, 8s, {10ms}, {0ms}));
    batches.push_back(casesOf({deadNodes}, 30s, {10ms}, {0ms}));
    batches.push_back(casesOf({subscriptions}, 15s, {2000ms}, {0ms}));
    return batches;
}

QByteArray requestOf(const Case& one, int seed, const QStringList& urls)
{
    const auto& scenario = one.scenario;
    QStringList words{"start", "urls=" + urls.join(',')};
    QString path;
    const auto add = [&](const char* key, const QVariant& value) { words << path + key + '=' + value.toString(); };
    const auto addTime = [&](const char* key, std::optional<Duration> time) {
        add(key, qint64{time.value_or(-1ms) / 1ms});
    };
    add("seed", seed);
    add("alone", one.runsAlone() ? 1 : 0);
    add("groups", static_cast<int>(scenario.groups.size()));
    addTime("warmup", scenario.warmup);
    addTime("duration", scenario.duration);
    for (size_t index = 0; index < scenario.groups.size(); ++index) {
        const auto& group = scenario.groups[index];
        path = QString("%1.").arg(index);
        add("clients", group.clients);
        add("threads", group.threads);
        add("rate", group.rate.value_or(0));
        add("depth", static_cast<int>(group.depth()));
        add("retries", group.retry.value_or(load::Retry()).times);
        addTime("backoff", group.retry.value_or(load::Retry()).backoff.value);
        addTime("think", group.think.value);
        for (size_t depth = 0; depth < group.depth(); ++depth) {
            const auto& use = group.useAt(depth);
            path = QString("%1.%2.").arg(index).arg(depth);
            add("kind", nameOf(use.lock, load::lockingNames));
            add("key", use.key);
            add("keys", *use.keys);
            add("zipf", use.pick.shape == load::Pick::Shape::Zipf ? use.pick.exponent : 0);
            add("least", use.leastTake.value_or(use.namesTaken()));
            add("most", use.namesTaken());
            add("sorted", use.isUnsorted() ? 0 : 1);
            addTime("hold", use.hold.value);
            addTime("wait", use.wait);
            addTime("lease", use.lease);
        }
    }
    return words.join(' ').toUtf8();
}

} // namespace lockscope::bench
