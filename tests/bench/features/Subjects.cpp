#include "bench/features/Subjects.h"

#include "bench/fidelity/SlowProxy.h"
#include "lockscope/inspect/store/HistoryStore.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

#include <QDateTime>
#include <QFile>
#include <QTemporaryDir>

namespace lockscope::bench {

namespace {

QByteArray ownerNumber(int number)
{
    return QByteArray::number(number % 97, 16).rightJustified(8, '0')
         + "-ceea-467f-a0e6-0c8b2f3d9a11:" + QByteArray::number(number);
}

QByteArray plainName(int number)
{
    return "order:" + QByteArray::number(number);
}

/// In turn a kilobyte long, binary, and Chinese.
QByteArray oddName(int number)
{
    const std::array stems{QByteArray("path/segment-").repeated(80),
                           QByteArray("\xac\xed\x00\xff\n\x1b", 6).repeated(8), QByteArray("订单:库存扣减:华东仓:")};
    return stems.at(static_cast<size_t>(number) % stems.size()) + QByteArray::number(number);
}

/// Sends `count` of each kind of command, a thousand at a time.
void store(const redis::Server& server, int count, const std::function<QList<redis::Command>(int)>& commandsFor)
{
    Clock clock;
    const auto client = redis::Client::create(clock, {.server = server, .access = redis::Access::ReadWrite});
    std::vector<redis::FutureReply> replies;
    for (int number = 1; number <= count; ++number) {
        for (const auto& command : commandsFor(number))
            replies.push_back(client->send(command));
        if (number % 1000 != 0 && number != count)
            continue;
        for (const auto& pending : std::exchange(replies, {})) {
            if (const auto reply = testing::await(pending); !reply)
                qFatal("%s", qPrintable(reply.error().message));
        }
    }
}

void storeLocks(const redis::Server& server, int count, QByteArray (*nameOf)(int))
{
    store(server, count, [nameOf](int number) {
        return QList{redis::Command("HSET", nameOf(number), ownerNumber(number), 1),
                     redis::Command("PEXPIRE", nameOf(number), testing::storedLease)};
    });
}

QStringList on(const redis::Server& server, const QStringList& arguments)
{
    return QStringList{arguments.first(), "--url", server.urlWithPassword()} + arguments.sliced(1);
}

QStringList redisCli(const redis::Server& server, const QStringList& arguments)
{
    return QStringList{"redis-cli", "-p", QString::number(server.port), "-a", server.password} + arguments;
}

QStringList releasing(const QByteArray& name, const QByteArray& owner)
{
    return {"release", name, "--owner", owner, "--reason", "benchmark", "--yes"};
}

QByteArray listed(int count)
{
    return "\"observing\": " + QByteArray::number(count) + ',';
}

} // namespace

void timeOddNames(Sheet& sheet, int scale)
{
    const int count = 3000 * scale;
    testing::TestServer home;
    const auto& server = home.server();
    storeLocks(server, count, oddName);
    sheet.time("`show`", on(server, {"show", oddName(2)}), ownerNumber(2));
    sheet.timePeer("`redis-cli HGETALL`", redisCli(server, {"HGETALL", oddName(2)}));
    sheet.time("`list --unpaced`", on(server, {"list", "--unpaced"}), ownerNumber(count));
    sheet.time("… `--json`", on(server, {"list", "--unpaced", "--json"}), listed(count));
    sheet.time("… `--csv`", on(server, {"list", "--unpaced", "--csv"}), ownerNumber(count));
    sheet.time("… `--group-by pattern`", on(server, {"list", "--unpaced", "--group-by", "pattern"}), "订单");
    sheet.timeOnce("`list`", on(server, {"list", "--json"}), ownerNumber(count));
    const QString client = ownerNumber(1).first(36);
    sheet.timeOnce("`release --client`, of 1 % of them",
                   on(server, {"release", "--client", client, "--unpaced", "--reason", "benchmark", "--yes"}));
}

void timeManyReaders(Sheet& sheet, int scale)
{
    const int count = 10'000 * scale;
    testing::TestServer home;
    const auto& server = home.server();
    testing::storeReader(home, "prices", testing::ada);
    store(server, count, [](int number) {
        return QList{redis::Command("HSET", "prices", ownerNumber(number), 1),
                     redis::Command("SET", "{prices}:" + ownerNumber(number) + ":rwlock_timeout:1", 1, "PX",
                                    testing::storedLease)};
    });
    sheet.time("`show`", on(server, {"show", "prices"}), "read-write");
    sheet.time("… `--json`", on(server, {"show", "prices", "--json"}), ownerNumber(count));
    sheet.timePeer("`redis-cli HGETALL`", redisCli(server, {"HGETALL", "prices"}));
    sheet.time("`list --unpaced`", on(server, {"list", "--unpaced"}), "read-write");
    sheet.timeOnce("`release` of one reader", on(server, releasing("prices", ownerNumber(count))));
}

void timeWideMultiLocks(Sheet& sheet, int scale)
{
    const testing::TestServer home;
    QStringList arguments{"exec"};
    for (int number = 1; number <= 10 * scale; ++number)
        arguments << plainName(number);
    sheet.time("`exec NAME… -- true`", on(home.server(), arguments + QStringList{"--", "true"}));
}

void timeDistantServer(Sheet& sheet, int scale)
{
    const int count = 1000 * scale;
    const testing::TestServer home;
    storeLocks(home.server(), count, plainName);
    const SlowProxy proxy(home.server().port, 50ms);
    auto server = home.server();
    server.port = proxy.serverPort();
    sheet.time("`show`", on(server, {"show", plainName(1)}), ownerNumber(1));
    sheet.timePeer("`redis-cli HGETALL`", redisCli(server, {"HGETALL", plainName(1)}));
    sheet.timeOnce("`list --unpaced`", on(server, {"list", "--unpaced", "--json"}), listed(count));
    sheet.timeOnce("`list`", on(server, {"list", "--json"}), ownerNumber(count));
    sheet.timeOnce("`release`", on(server, releasing(plainName(1), ownerNumber(1))));
    sheet.time("`exec NAME -- true`", on(server, {"exec", "job", "--", "true"}));
}

void timeCluster(Sheet& sheet, int scale)
{
    const int count = 10'000 * scale;
    const testing::TestDeployment cluster({.kind = Deployment::Kind::Cluster});
    const auto& server = cluster.server();
    storeLocks(server, count, plainName);
    sheet.time("`show`", on(server, {"show", plainName(1)}), ownerNumber(1));
    sheet.timePeer("`redis-cli -c HGETALL`", redisCli(server, {"-c", "HGETALL", plainName(1)}));
    sheet.time("`list --unpaced`", on(server, {"list", "--unpaced", "--json"}), listed(count));
    sheet.timeOnce("`release`", on(server, releasing(plainName(1), ownerNumber(1))));
}

void timeHistory(Sheet& sheet, int scale)
{
    const int count = 36'000 * scale;
    const auto start = QDateTime::currentMSecsSinceEpoch() - qint64{100} * count;
    QList<inspect::Event> events;
    for (int number = 0; number < count; ++number) {
        events << inspect::Event{.timeMs = start + qint64{100} * number,
                                 .kind = number % 2 == 0 ? inspect::EventKind::Acquired : inspect::EventKind::Released,
                                 .server = "127.0.0.1:6379",
                                 .name = plainName(number / 2 % 1000),
                                 .owner = ownerNumber(number / 2)};
    }
    QFile::remove(inspect::HistoryStore::defaultPath());
    if (const auto stored = inspect::HistoryStore().append(events); !stored)
        qFatal("%s", qPrintable(stored.error().message));
    sheet.time("`history`", {"history"}, ownerNumber(count / 2 - 1));
    sheet.time("`history NAME --timeline`", {"history", plainName(7), "--timeline", "--limit", "1000"}, ownerNumber(7));
    sheet.time("`history --owner`, of the oldest", {"history", "--owner", ownerNumber(1)}, plainName(1));
    sheet.time("`history --csv`, all of it", {"history", "--csv", "--limit", QString::number(count)}, ownerNumber(1));
    sheet.time("`history --json`, all of it", {"history", "--json", "--limit", QString::number(count)}, ownerNumber(1));
}

void timeSavedRuns(Sheet& sheet, int scale)
{
    const QTemporaryDir folder;
    const auto saved = folder.filePath("run.json");
    const auto duration = QString("duration=%1s").arg(6 * scale);
    sheet.timeOnce("`run multilock --out`", {"run", "multilock", "--set", duration, "--out", saved});
    sheet.time("`report`", {"report", saved});
    sheet.time("… `--html --csv --junit`", {"report", saved, "--html", folder.filePath("run.html"), "--csv",
                                            folder.filePath("run.csv"), "--junit", folder.filePath("run.xml")});
    sheet.time("`compare --html`", {"compare", saved, saved, "--html", folder.filePath("both.html")});
}

} // namespace lockscope::bench
