#include "lockscope/connections/Diagnosis.h"
#include "support/TestDeployment.h"

using namespace lockscope;
using namespace lockscope::connections;
using namespace lockscope::testing;

class TestDiagnosis : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anUnknownHostFailsAtItsName()
    {
        // Too long for DNS, so that no name server is asked.
        QCOMPARE(tried({.host = QString(70, 'x')}).failedStep, DiagnosisStep::Name);
    }

    void everyPrimaryOfAClusterIsTried()
    {
        const TestDeployment cluster({.kind = Deployment::Kind::Cluster});
        QCOMPARE(tried(cluster.server()).message, "Reached every primary of the cluster: 3.");

        cluster.nodes().back()->stop();
        const auto diagnosis = tried(cluster.server());
        QCOMPARE(diagnosis.failedStep, DiagnosisStep::Tcp);
        QVERIFY(diagnosis.message.contains(cluster.nodes().back()->endpoint().label()));
    }

    void sentinelsHaveALoginOfTheirOwn()
    {
        const TestDeployment watched({.kind = Deployment::Kind::Sentinel, .sentinelPassword = "other"});
        auto server = watched.server();
        QVERIFY(tried(server).message.startsWith("Reached the primary"));
        server.sentinel->password.clear();
        QCOMPARE(tried(server).failedStep, DiagnosisStep::Login);
    }

private:
    static Diagnosis tried(const redis::Server& server) { return await(diagnose({.server = server}, {}, {})); }
};

LOCKSCOPE_TEST(TestDiagnosis)
#include "TestDiagnosis.moc"
