#include "support/TestDeployment.h"

namespace lockscope::testing {

TestDeployment::TestDeployment(Options options)
    : Deployment(std::move(options))
{
    if (const auto started = await(start()); !started)
        qFatal("%s", qPrintable(started.error().message));
}

redis::Reply TestDeployment::required(const Result<redis::Reply>& reply)
{
    if (!reply)
        qFatal("%s", qPrintable(reply.error().message));
    return *reply;
}

Sandbox& TestDeployment::primaryOf(const QByteArray& key)
{
    const auto& members = kind() == Kind::Sentinel ? sentinels() : nodes();
    const auto& witness = **std::ranges::find_if(members, &Sandbox::isRunning);
    auto port = witness.server().port;
    if (kind() == Kind::Sentinel) {
        port = callOn(witness, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName)[1].bytes.toUShort();
    } else if (kind() == Kind::Cluster) {
        const auto topology = redis::Topology::ofCluster(callOn(witness, "CLUSTER", "SLOTS"), witness.server().host);
        port = topology.primaries[topology.rangeOf(key)->primary].port;
    }
    return **std::ranges::find(nodes(), port, [](const auto& node) { return node->server().port; });
}

void TestDeployment::openMigration(const QByteArray& key, const Sandbox& target)
{
    const auto& source = primaryOf(key);
    const int slot = redis::slotOf(key);
    // A target that has not heard of the last migration claims the slot with too low an epoch, and loses it again.
    const auto epochOn = [&](const Sandbox& node) {
        return callOn(node, "CLUSTER", "INFO").infoField("cluster_current_epoch").toLongLong();
    };
    if (!QTest::qWaitFor([&] { return epochOn(target) >= epochOn(source); }, 10'000))
        qFatal("The cluster's nodes do not agree on the epoch.");
    callOn(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", callOn(source, "CLUSTER", "MYID").bytes);
    callOn(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", callOn(target, "CLUSTER", "MYID").bytes);
}

void TestDeployment::beginMigration(const QByteArray& key, const Sandbox& target)
{
    openMigration(key, target);
    migrateKeys(redis::slotOf(key), primaryOf(key), target);
}

void TestDeployment::finishMigration(const QByteArray& key, const Sandbox& target)
{
    const int slot = redis::slotOf(key);
    migrateKeys(slot, primaryOf(key), target);
    const auto id = callOn(target, "CLUSTER", "MYID").bytes;
    callOn(target, "CLUSTER", "SETSLOT", slot, "NODE", id);
    for (const auto& node : nodes()) {
        if (node.get() != &target && node->isRunning() && callOn(*node, "ROLE")[0].bytes == "master")
            callOn(*node, "CLUSTER", "SETSLOT", slot, "NODE", id);
    }
}

void TestDeployment::migrateKeys(int slot, const Sandbox& source, const Sandbox& target)
{
    for (;;) {
        const auto keys = callOn(source, "CLUSTER", "GETKEYSINSLOT", slot, 1000);
        if (keys.elements.empty())
            return;
        redis::Arguments names;
        for (const auto& key : keys.elements)
            names.add(key.bytes);
        moveKeys(names, source, target);
    }
}

void TestDeployment::moveKeys(const redis::Arguments& names, const Sandbox& source, const Sandbox& target)
{
    callOn(source, "MIGRATE", target.server().host.toLatin1(), target.server().port, "", 0, 10s, "AUTH",
           target.server().password, "KEYS", names);
}

} // namespace lockscope::testing
