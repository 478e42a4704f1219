#include "bench/features/Subjects.h"

#include "bench/features/Inputs.h"
#include "bench/proxy/DelayProxy.h"
#include "support/TestDeployment.h"

#include <QTemporaryDir>

namespace lockscope::bench {

namespace {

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
    storeReaders(home, count);
    sheet.time("`show`", on(server, {"show", "prices"}), "read-write");
    sheet.time("… `--json`", on(server, {"show", "prices", "--json"}), ownerNumber(count));
    sheet.timePeer("`redis-cli HGETALL`", redisCli(server, {"HGETALL", "prices"}));
    sheet.time("`list --unpaced`", on(server, {"list", "--unpaced"}), "read-write");
    sheet.timeOnce("`release` of one reader", on(server, releasing("prices", ownerNumber(count))));
}

void timeManyWaiters(Sheet& sheet, int scale)
{
    const int count = 5000 * scale;
    const testing::TestServer home;
    storeLocks(home.server(), count, plainName);
    const auto waiters = waitForEach(home.server(), count);
    sheet.timeOnce("`list --waiting`", on(home.server(), {"list", "--waiting", "--json"}), listed(count));
    sheet.timeOnce("`list`", on(home.server(), {"list", "--json"}), ownerNumber(count));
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
    DelayProxy proxy(50ms);
    auto server = home.server();
    server.port = proxy.forward(server.port);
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
    storeHistory(count, "127.0.0.1:6379");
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
