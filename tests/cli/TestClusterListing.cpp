#include "Cli.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

namespace lockscope::testing {

class TestClusterListing : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void neverTakesADeadNodeForAnEmptyOne()
    {
        TestDeployment cluster({.kind = Deployment::Kind::Cluster});
        auto& home = cluster.primaryOf("d");
        cluster.callOn(home, "HSET", "d", ada, 1);
        const QStringList list{"list", "--url", cluster.primaryOf("b").server().urlWithPassword()};
        const auto whole = runCli(list);
        VERIFY_STATUS(whole, 0);
        VERIFY_CONTAINS(whole.out, "(cluster 3/3): 1");

        home.stop();
        const auto table = runCli(list);
        VERIFY_STATUS(table, 3);
        QCOMPARE(table.out, "");
        VERIFY_CONTAINS(table.err, home.endpoint().label());

        const auto document = runCli(list + QStringList{"--json"}).json();
        QCOMPARE(document["complete"], false);
        for (const auto& node : document["nodes"].toArray())
            QCOMPARE(node.toObject()["error"].isString(), node.toObject()["address"] == home.endpoint().label());
        QCOMPARE(document["nodes"].toArray().size(), 3);
    }
};

LOCKSCOPE_TEST(TestClusterListing)

} // namespace lockscope::testing

#include "TestClusterListing.moc"
