#include "WindowDriver.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTableView>

namespace lockscope::testing {

WindowDriver::WindowDriver()
    : m_window(std::make_unique<ui::MainWindow>(m_session))
{
    m_window->resize(1280, 720);
    m_window->showNormal();
    QVERIFY(QTest::qWaitForWindowExposed(m_window.get()));
}

WindowDriver::WindowDriver(const TestServer& server)
    : WindowDriver()
{
    m_session.connectTo(server.server());
    EVENTUALLY(m_session.health() == ui::Session::Health::Live);
}

WindowDriver::~WindowDriver()
{
    destroyWindow();
    m_session.close();
}

bool WindowDriver::hasDialog() const
{
    return m_window->findChild<QDialog*>() != nullptr;
}

void WindowDriver::click(const char* button) const
{
    auto* found = find<QAbstractButton>(button);
    EVENTUALLY(found->isVisible() && found->isEnabled());
    QTest::mouseClick(found, Qt::LeftButton);
}

void WindowDriver::trigger(const char* action) const
{
    auto* found = find<QAction>(action);
    EVENTUALLY(found->isEnabled());
    found->trigger();
}

void WindowDriver::type(const char* field, const QString& text) const
{
    auto* line = find<QLineEdit>(field);
    QVERIFY(line->isVisible());
    line->selectAll();
    QTest::keyClick(line, Qt::Key_Delete);
    QTest::keyClicks(line, text);
}

void WindowDriver::press(const char* widget, Qt::Key key) const
{
    QTest::keyClick(find(widget), key);
}

void WindowDriver::choose(const char* comboBox, const QString& data) const
{
    auto* box = find<QComboBox>(comboBox);
    QVERIFY(box->findData(data) >= 0);
    box->setCurrentIndex(box->findData(data));
}

QString WindowDriver::text(const char* widget) const
{
    auto* root = find(widget);
    QStringList lines;
    for (const auto* each : QList{root} + root->findChildren<QWidget*>()) {
        if (!each->isVisible())
            continue;
        if (const auto* label = qobject_cast<const QLabel*>(each))
            lines << label->text();
        else if (each == root && !each->accessibleName().isEmpty())
            lines << each->accessibleName();
    }
    return lines.join(u'\n');
}

ui::LockModel& WindowDriver::locks() const
{
    return *m_window->findChild<ui::LockModel*>();
}

QStringList WindowDriver::lockNames() const
{
    if (!QTest::qWaitFor([this] { return !locks().isArranging(); }, 60'000))
        qFatal("The rows never settle");
    QStringList names;
    for (int row = 0; row < locks().rowCount(); ++row)
        names << locks().index(row, static_cast<int>(ui::LockColumn::Name)).data().toString();
    return names;
}

QStringList WindowDriver::column(const char* table, int column) const
{
    const auto* model = find<QTableView>(table)->model();
    QStringList cells;
    for (int row = 0; row < model->rowCount(); ++row)
        cells << model->index(row, column).data().toString();
    return cells;
}

QString WindowDriver::cell(const QByteArray& lock, ui::LockColumn column) const
{
    return locks().index(rowOf(lock), static_cast<int>(column)).data().toString();
}

void WindowDriver::clickLock(const QByteArray& lock) const
{
    EVENTUALLY(rowOf(lock) >= 0);
    auto* table = find<QTableView>("lockTable");
    const auto index = locks().index(rowOf(lock), static_cast<int>(ui::LockColumn::Name));
    table->scrollTo(index);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
}

QByteArray WindowDriver::selectedLock() const
{
    const auto rows = find<QTableView>("lockTable")->selectionModel()->selectedRows();
    return rows.isEmpty() ? QByteArray() : locks().rowAt(rows.first().row()).id().name.value_or("");
}

void WindowDriver::loadTheServer() const
{
    find<QComboBox>("target")->setCurrentIndex(0);
    click("padlock");
    click("run");
    if (!QTest::qWaitFor([this] { return find("confirm")->isEnabled(); }, 60'000))
        qFatal("The run was not offered: %s", qPrintable(text("headroom")));
    click("confirm");
}

void WindowDriver::release(const QString& reason) const
{
    click("release");
    type("reason", reason);
    click("confirm");
}

QString settingsPath()
{
    return qEnvironmentVariable("XDG_CONFIG_HOME") + "/lockscope/window.ini";
}

void hold(TestServer& server, const QByteArray& name, std::optional<Milliseconds> ttl, const QByteArray& owner)
{
    server.call("EVAL",
                "redis.call('DEL', KEYS[1]) redis.call('HSET', KEYS[1], ARGV[1], 1) "
                "if ARGV[2] ~= '0' then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end",
                1, name, owner, ttl.value_or(0ms));
}

} // namespace lockscope::testing
