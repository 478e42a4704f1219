#include "WindowDriver.h"

#include "lockscope/inspect/history/AuditLog.h"
#include "ui/theme/Theme.h"

#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QScopeGuard>

#include <csignal>

namespace lockscope::testing {

using Health = ui::Session::Health;

class TestShell : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QFile::remove(settingsPath()); }

    void aWrongUrlIsRefusedInTheDialog()
    {
        WindowDriver ui;
        ui.click("connection");
        ui.type("url", "redis://:hunter2@127.0.0.1:port");
        ui.click("connect");
        QVERIFY(!ui.text("problem").isEmpty());
        QVERIFY(!ui.text("problem").contains("hunter2"));
        QVERIFY(!ui.session().server());
    }

    void aWrongPasswordCanBePutRight()
    {
        const TestServer server;
        WindowDriver ui;
        connectByUrl(ui, "redis://:hunter2@" + server.server().label());
        EVENTUALLY(ui.text("connectionProblem").contains("password"));
        EVENTUALLY(ui.text("listEmpty").startsWith("Not connected"));

        ui.find("connectionProblem")->findChild<QPushButton*>()->click();
        QCOMPARE(ui.find<QLineEdit>("url")->text(), "redis://" + server.server().label());
        ui.type("password", server.server().password);
        ui.click("connect");
        EVENTUALLY(ui.session().health() == Health::Live && ui.text("connectionProblem").isEmpty());
    }

    void aServerThatIsDownIsNamed()
    {
        TestServer server;
        server.sandbox().stop();
        WindowDriver ui;
        connectByUrl(ui, server.server().urlWithPassword());
        EVENTUALLY(ui.text("connectionProblem").contains(server.server().label()));
        EVENTUALLY(ui.text("listEmpty").startsWith("Not connected"));
    }

    void aMissingRedisServerIsExplained()
    {
        WindowDriver ui;
        {
            const auto program = qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER", "redis-server").toUtf8();
            const auto restore = qScopeGuard([&] { qputenv("LOCKSCOPE_REDIS_SERVER", program); });
            qputenv("LOCKSCOPE_REDIS_SERVER", "no-such-redis-server");
            ui.trigger("connectToSandbox");
            EVENTUALLY(ui.text("connectionProblem").contains("no-such-redis-server"));
            QCOMPARE(ui.find("connectionProblem")->findChild<QPushButton*>()->text(), "Connect…");
        }
        ui.trigger("connectToSandbox");
        EVENTUALLY(ui.locks().rowCount() > 0);
    }

    void aSandboxThatDiedCanBeStartedAgain()
    {
        WindowDriver ui;
        ui.trigger("connectToSandbox");
        EVENTUALLY(ui.locks().rowCount() > 0);
        QCOMPARE(::kill(static_cast<pid_t>(ui.session().sandbox().nodes().front()->processId()), SIGKILL), 0);
        EVENTUALLY(ui.session().error() && ui.session().sandboxIsDown());
        EVENTUALLY(ui.text("connectionProblem").contains("stale"));
        ui.trigger("connectToSandbox");
        EVENTUALLY(ui.cell("migrations:schema", ui::LockColumn::State) == "No expiry");
    }

    void aServerChosenWhileTheSandboxStartsWins()
    {
        const TestServer server;
        WindowDriver ui;
        ui.session().connectToSandbox();
        const auto& sandbox = ui.session().sandbox();
        ui.session().connectTo(server.server());
        EVENTUALLY(sandbox.server().password.startsWith("sandbox"));
        QVERIFY(ui.session().server() == server.server() && !ui.session().isSandbox());
    }

    void neitherThePasswordNorThePermissionIsKept()
    {
        const TestServer server;
        const auto password = server.server().password;
        WindowDriver ui;
        connectByUrl(ui, server.server().urlWithPassword());
        EVENTUALLY(ui.session().health() == Health::Live);
        ui.click("padlock");
        QVERIFY(ui.session().changesAllowed());

        ui.click("connection");
        auto objects = ui.window().findChildren<QObject*>();
        objects << &ui.window();
        for (const auto* object : objects) {
            for (const auto* property : {"text", "toolTip", "windowTitle", "accessibleName"})
                QVERIFY(!object->property(property).toString().contains(password));
        }
        ui.type("password", password);
        ui.click("connect");
        QCOMPARE(ui.text("padlock"), "Read-only");

        ui.click("padlock");
        ui.destroyWindow();
        QVERIFY(settingsText().contains(server.server().label().toUtf8()));
        QVERIFY(!settingsText().contains(password));
        WindowDriver next(server);
        QCOMPARE(next.text("padlock"), "Read-only");
    }

    void destroyingTheWindowRunsNoEventLoopAndLosesNoRelease()
    {
        TestServer server;
        hold(server, "orders:1");
        bool hasRunEvents = false;
        {
            WindowDriver ui(server);
            EVENTUALLY(ui.session().canAllowChanges());
            ui.click("padlock");
            ui.clickLock("orders:1");
            server.call("CLIENT", "PAUSE", 60'000, "WRITE");
            ui.release("the window closes meanwhile");
            EVENTUALLY(server.call("INFO", "clients").bytes.contains("blocked_clients:1"));

            QTimer::singleShot(0, &ui.session(), [&] { hasRunEvents = true; });
            ui.destroyWindow();
            QVERIFY(!hasRunEvents);
            server.call("CLIENT", "UNPAUSE");
        }
        QCOMPARE(inspect::AuditLog().latest().value().first().outcome, inspect::ReleaseOutcome::Released);
    }

    void theThemeIsAppliedAndRemembered()
    {
        const auto lightness = [](WindowDriver& ui) {
            return ui.window().grab().toImage().pixelColor(3, 400).lightness();
        };
        {
            WindowDriver ui;
            ui.trigger("light");
            QVERIFY(lightness(ui) > 200);
            ui.trigger("dark");
            QVERIFY(lightness(ui) < 60);
        }
        ui::theme::apply(ui::Scheme::Light);
        WindowDriver ui;
        QVERIFY(lightness(ui) < 60);
        ui.trigger("system");
        QVERIFY(lightness(ui) > 200);
    }

    void newerSettingsAreLeftUntouched()
    {
        const QByteArray newer = "[General]\nversion=2\ntheme=dark\n";
        QDir().mkpath(QFileInfo(settingsPath()).path());
        {
            QFile file(settingsPath());
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(newer);
        }
        WindowDriver ui;
        QVERIFY(ui.text("settingsProblem").contains("newer"));
        ui.trigger("light");
        ui.destroyWindow();
        QCOMPARE(settingsText(), newer);
    }

    void fitsASmallScreen()
    {
        WindowDriver ui;
        const auto least = ui.window().minimumSizeHint();
        QCOMPARE_LE(least.width(), 1024);
        QCOMPARE_LE(least.height(), 600);
    }

    void aSignalEndsTheProgramAndItsSandbox_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }

    void aSignalEndsTheProgramAndItsSandbox()
    {
        QFETCH(int, signal);
        QProcess program;
        program.start(LOCKSCOPE_WINDOW, QStringList());
        QVERIFY(program.waitForStarted());
        const auto children = QStringLiteral("/proc/%1/task/%1/children").arg(program.processId());
        EVENTUALLY(!contentsOf(children).isEmpty());
        const auto sandbox = contentsOf(children).split(' ').first();

        QCOMPARE(::kill(static_cast<pid_t>(program.processId()), signal), 0);
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitStatus(), QProcess::NormalExit);
        QCOMPARE(program.exitCode(), 0);
        QVERIFY(!QFile::exists("/proc/" + sandbox));
    }

    void needsADisplayOnlyForTheWindow()
    {
        auto environment = QProcessEnvironment::systemEnvironment();
        for (const auto* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        QProcess program;
        program.setProcessEnvironment(environment);

        program.start(LOCKSCOPE_WINDOW, QStringList("--help"));
        QVERIFY(program.waitForFinished());
        QVERIFY(program.readAllStandardOutput().contains("--url"));
        if (qEnvironmentVariable("TESTED_PLATFORM") == "macos")
            QSKIP("A Mac always has a display");
        program.start(LOCKSCOPE_WINDOW, QStringList());
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitCode(), 2);
        QVERIFY(program.readAllStandardError().contains("no display"));
    }

private:
    static void connectByUrl(WindowDriver& ui, const QString& url)
    {
        ui.trigger("connectByUrl");
        ui.type("url", url);
        ui.press("url", Qt::Key_Return);
        EVENTUALLY(!ui.hasDialog());
    }

    static QByteArray contentsOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QByteArray settingsText() { return contentsOf(settingsPath()); }
};

LOCKSCOPE_TEST(TestShell)

} // namespace lockscope::testing

#include "TestShell.moc"
