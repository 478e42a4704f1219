#include "WindowDriver.h"
#include "lockscope/connections/Store.h"
#include "support/Scratch.h"
#include "ui/connect/ConnectDialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>

using namespace lockscope;
using namespace lockscope::testing;

class TestConnecting : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QFile::remove(connections::store::path()); }
    void cleanup() { init(); }

    void theTestButtonNamesTheStep()
    {
        const TestServer server;
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.type("url", "redis://:hunter2@" + server.server().label());
        ui.click("testConnection");
        EVENTUALLY(ui.text("steps") == "Name, TCP, Login failed");
        QVERIFY(!ui.find<QLineEdit>("url")->text().contains("hunter2"));
        QCOMPARE(ui.window().findChild<ui::ConnectDialog*>()->focusWidget(), ui.find<QLineEdit>("password"));

        ui.type("password", QString::fromUtf8(server.server().password));
        QCOMPARE(ui.text("steps"), "");
        ui.click("testConnection");
        EVENTUALLY(ui.text("steps") == "Name, TCP, Login, Rights");
        QVERIFY(!ui.session().server());
    }

    void aFailedTestLeavesTheUrlAlone()
    {
        const QTemporaryDir folder;
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.type("url", "unix://" + folder.filePath("none"));
        ui.click("testConnection");
        EVENTUALLY(ui.text("steps") == "Socket failed");
        QCOMPARE(ui.window().findChild<ui::ConnectDialog*>()->focusWidget(), ui.find("testConnection"));
        QVERIFY(!ui.find<QLineEdit>("url")->hasSelectedText());
    }

    void theMapThePinAndThePasswordCommandAreSaved()
    {
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.type("url", "rediss://:hunter2@node.test");
        ui.type("passwordCommand", "cat token");
        ui.type("pin", QString(64, 'a'));
        ui.type("map", "a:1=b:2, c=d");
        ui.type("label", "redis://:hunter2@node.test");
        ui.click("saveConnection");
        EVENTUALLY(ui.text("problem").contains("A URL with a password"));
        ui.type("label", "K8s");
        ui.click("saveConnection");
        EVENTUALLY(ui.text("problem").contains("Saved"));

        const auto saved = connections::store::find("K8s").value();
        QCOMPARE(saved.server.passwordCommand, "cat token");
        QCOMPARE(saved.passwordSource, connections::PasswordSource::None);
        QCOMPARE(saved.server.tls->pin, QString(64, 'a'));
        QCOMPARE(connections::addressMappingsOf(saved.server), (QStringList{"a:1=b:2", "c=d"}));
    }

    void aSavedConnectionAsksForItsPasswordAndStaysLocked()
    {
        const TestServer server;
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.type("url", server.server().urlWithPassword());
        ui.type("label", "PROD");
        ui.find<QComboBox>("colour")->setCurrentText("Red");
        ui.find<QAbstractButton>("locked")->click();
        ui.click("saveConnection");
        EVENTUALLY(ui.text("problem").contains("Saved"));
        ui.click("cancelConnecting");
        EVENTUALLY(!ui.hasDialog());

        ui.window().connectTo(connections::store::find("PROD").value());
        EVENTUALLY(ui.text("problem").contains("Enter the password"));
        ui.type("password", QString::fromUtf8(server.server().password));
        ui.find<QAbstractButton>("locked")->click();
        ui.click("connect");
        EVENTUALLY(ui.session().health() == ui::Session::Health::Live);
        QCOMPARE(ui.session().connection().colour, connections::Colour::Red);
        ui.session().allowChanges(true);
        QVERIFY(!ui.session().changesAllowed());
    }

    void anotherServerDoesNotWearASavedLabel()
    {
        const TestServer server;
        VERIFY_OK(connections::store::put({.server = {.host = "staging.test"}, .label = "Staging"}));
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.find<QListWidget>("savedConnections")->setCurrentRow(1);
        ui.type("url", server.server().urlWithPassword());
        ui.click("connect");
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(ui.session().connection().label, "");
    }

    void aCopyDoesNotReplaceItsOriginal()
    {
        VERIFY_OK(connections::store::put({.label = "Local"}));
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.find<QListWidget>("savedConnections")->setCurrentRow(1);
        ui.type("url", "redis://staging.test");
        ui.type("label", "Staging");
        ui.click("saveConnection");
        EVENTUALLY(connections::store::all()->size() == 2);
    }

    void removalAsksFirst()
    {
        VERIFY_OK(connections::store::put({.label = "Old"}));
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.find<QListWidget>("savedConnections")->setCurrentRow(1);
        ui.click("removeConnection");
        VERIFY_OK(connections::store::find("Old"));
        ui.click("confirm");
        EVENTUALLY(connections::store::all()->isEmpty());
    }

    void anImportAsksForTheProfile()
    {
        const QTemporaryDir folder;
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.window().findChild<ui::ConnectDialog*>()->importFile(
            putFile(folder.filePath("application.yml"), "spring.redis.host: dev\n---\nspring.profiles: prod\n"
                                                        "spring.redis: {host: prod, ssl: true, password: '${UNSET}'}"));
        ui.find<QComboBox>("springProfile")->setCurrentText("prod");
        ui.click("useProfile");
        QCOMPARE(ui.find<QLineEdit>("url")->text(), "rediss://prod:6379");
        QVERIFY(ui.text("problem").contains("type the password"));
    }

    void tlsSettingsNeverGoWithClearText()
    {
        const TestServer server;
        WindowDriver ui;
        ui.trigger("connectByUrl");
        ui.find<QAbstractButton>("tls")->click();
        ui.type("sni", "redis.test");
        ui.type("url", server.server().urlWithPassword());
        ui.click("connect");
        QVERIFY(ui.text("problem").contains("clear text"));
        QVERIFY(!ui.session().server());
    }
};

LOCKSCOPE_TEST(TestConnecting)
#include "TestConnecting.moc"
