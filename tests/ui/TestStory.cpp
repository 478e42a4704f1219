#include "WindowDriver.h"

#include "ui/plots/ChartView.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>

namespace lockscope::testing {

using ui::LockColumn;

/// One sitting at the real window, as an operator has it. Each step builds on the one before.
class TestStory : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        m_ui = std::make_unique<WindowDriver>();
        new QAbstractItemModelTester(&m_ui->locks(), &m_ui->window());
        new QAbstractItemModelTester(m_ui->find<QTableView>("auditTable")->model(), &m_ui->window());
        m_ui->session().connectToSandbox();
    }

    void cleanupTestCase() { m_ui.reset(); }

    void seesLiveLocksWithTickingTtls()
    {
        EVENTUALLY(m_ui->cell("migrations:schema", LockColumn::State) == "No expiry");
        EVENTUALLY(m_ui->cell("accounts:7", LockColumn::Count) == "3");
        EVENTUALLY(m_ui->cell("stock:sku-1138", LockColumn::Waiting).toInt() > 0);
        QVERIFY(m_ui->window().windowTitle().contains("lockscope"));
        QVERIFY(m_ui->text("connection").startsWith("Sandbox"));

        // With no turn of the event loop, so no snapshot, in between.
        EVENTUALLY(m_ui->rowOf("accounts:7") >= 0 && !m_ui->locks().isStale());
        const auto before = m_ui->cell("accounts:7", LockColumn::Ttl);
        QTest::qSleep(150);
        QVERIFY(m_ui->cell("accounts:7", LockColumn::Ttl) != before);
    }

    void seesRenewalsAsASawtooth()
    {
        m_ui->clickLock("reports:nightly");
        QCOMPARE(m_ui->text("lockName"), "reports:nightly");
        const auto owner = m_ui->session().snapshot()->find("reports:nightly")->state().holders.first().owner;
        QCOMPARE(m_ui->find<QPlainTextEdit>("rawHash")->toPlainText(), owner + "  1");

        const auto rises = [this] {
            const auto values = series("ttlChart", 0);
            int count = 0;
            for (qsizetype point = 1; point < values.size(); ++point)
                count += values[point] > values[point - 1] + 0.3 ? 1 : 0;
            return count;
        };
        EVENTUALLY(rises() >= 2 && m_ui->text("verdict") == "Renewing");
    }

    void checksThatTheSandboxIsReal()
    {
        m_ui->trigger("copyCommand");
        QProcess shell;
        shell.start("sh", {"-c", QApplication::clipboard()->text() + " TYPE migrations:schema"});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAllStandardOutput(), "hash\n");
    }

    void forceReleasesAnAbandonedLock()
    {
        m_ui->clickLock("orders:42");
        QVERIFY(!m_ui->find("release")->isEnabled());
        m_ui->click("padlock");
        QCOMPARE(m_ui->text("padlock"), "Changes allowed");

        EVENTUALLY(m_ui->text("verdict") == "Abandoned");
        const auto deadHolder = m_ui->cell("orders:42", LockColumn::Holder);
        m_ui->click("release");
        QVERIFY(m_ui->text("state").startsWith("Abandoned"));
        QVERIFY(!m_ui->find("confirm")->isEnabled());
        m_ui->type("reason", "its process has crashed");
        m_ui->click("confirm");
        EVENTUALLY(!m_ui->hasDialog());
        QVERIFY(m_ui->text("locksMessage").contains("orders:42"));
        EVENTUALLY(m_ui->cell("orders:42", LockColumn::Holder) != deadHolder);
    }

    void findsTheReleaseInTheAuditLog()
    {
        m_ui->trigger("showAudit");
        const auto* log = m_ui->find<QTableView>("auditTable")->model();
        EVENTUALLY(!log->match(log->index(0, 2), Qt::DisplayRole, "orders:42").isEmpty());
        QCOMPARE(log->index(0, 1).data(), "Released");
        QVERIFY(m_ui->find<QPlainTextEdit>("auditEntry")->toPlainText().contains("its process has crashed"));
        m_ui->trigger("showAudit");
    }

    void watchesMultiLockContendersBeingPlotted()
    {
        m_ui->trigger("showLoadTest");
        m_ui->type("duration", "5m");
        m_ui->click("run");

        const auto plotted = [this](const char* chart, int index) {
            return std::ranges::count_if(series(chart, index), [](double value) { return value > 0; }) >= 2;
        };
        EVENTUALLY(plotted("latency", 0) && plotted("latency", 1) && plotted("latency", 2));
        EVENTUALLY(plotted("throughput", 0) && plotted("renewals", 0) && plotted("renewals", 1));
        QCOMPARE(m_ui->text("outcome"), "Running");
        QCOMPARE(m_ui->text("leasesLostTile"), "Leases lost\n0");
    }

    void releasesOneOfTheRunsLocksAndSeesALostLease()
    {
        m_ui->click("showRunLocks");
        m_prefix = m_ui->find<QLineEdit>("search")->text();
        QVERIFY(!m_prefix.isEmpty());
        m_ui->clickLock(m_prefix.toUtf8() + "report:1");
        m_ui->release("to see what its holder makes of it");
        EVENTUALLY(!m_ui->hasDialog());

        m_ui->trigger("showLoadTest");
        EVENTUALLY(m_ui->text("leasesLostTile") == "Leases lost\n1");
    }

    void stopsAndReadsTheVerdict()
    {
        m_ui->click("run");
        EVENTUALLY(m_ui->text("outcome") == "Stopped");
        QVERIFY(m_ui->text("checkerVerdict").startsWith("Exclusion held"));
        QCOMPARE(m_ui->text("violationsTile"), "Violations\n0");

        QProcess shell;
        shell.start("sh", {"-c", m_ui->session().sandbox().redisCliCommand() + " KEYS '*'"});
        QVERIFY(shell.waitForFinished());
        const auto keys = shell.readAllStandardOutput();
        QVERIFY(keys.contains("migrations:schema"));
        QVERIFY(!keys.contains(m_prefix.toUtf8()));
    }

private:
    QList<double> series(const char* chart, int index)
    {
        const auto* view = m_ui->window().findChild<ui::ChartView*>(chart);
        return view ? view->chart().series.value(index).values : QList<double>();
    }

    std::unique_ptr<WindowDriver> m_ui;
    QString m_prefix;
};

LOCKSCOPE_TEST(TestStory)

} // namespace lockscope::testing

#include "TestStory.moc"
