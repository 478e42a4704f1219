// Uses the real window as a user would, and saves a picture of each page in the folder given.
#include "../WindowDriver.h"

#include <QApplication>
#include <QDir>

using namespace lockscope;
using namespace lockscope::testing;

namespace {

void waitFor(const char* what, const std::function<bool()>& condition)
{
    const auto deadline = now() + 2min;
    while (!condition()) {
        if (now() > deadline)
            qFatal("Gave up waiting for %s", what);
        letPass(20ms);
    }
}

void showAnAbandonedLock(WindowDriver& ui)
{
    ui.trigger("light");
    ui.trigger("connectToSandbox");
    ui.click("padlock");
    ui.trigger("showTimeline");
    ui.clickLock("payouts:7");
    waitFor("its holder to crash", [&ui] { return ui.text("verdict") == "Abandoned"; });
    letPass(2s);
}

void showADeadlock(WindowDriver& ui)
{
    ui.trigger("showTimeline");
    ui.trigger("trace");
    waitFor("the trace to end", [&ui] { return ui.text("verdict") == "Deadlocked"; });
    letPass(2s);
}

void showARunUnderFaults(WindowDriver& ui)
{
    ui.trigger("dark");
    ui.window().openScenario("multilock");
    ui.click("run");
    letPass(4s);
    ui.type("faultLasting", "2s");
    ui.trigger("cause.delay");
    letPass(6s);
    ui.type("faultLasting", "4s");
    ui.trigger("cause.pause");
    letPass(8s);
}

void showALesson(WindowDriver& ui)
{
    ui.trigger("stopRun");
    ui.trigger("light");
    ui.trigger("showLessons");
    ui.trigger("lesson-paused-holder");
    waitFor("the lesson to run", [&ui] { return ui.find("lanes")->isVisible(); });
    ui.trigger("lessonOutcome");
    letPass(2s);
}

} // namespace

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1));

    WindowDriver ui;
    const auto take = [&](const char* name, void (*show)(WindowDriver&)) {
        show(ui);
        if (!ui.window().grab().save(folder.filePath(name)))
            qFatal("Cannot write %s", qPrintable(folder.filePath(name)));
    };
    take("locks.png", showAnAbandonedLock);
    take("deadlock.png", showADeadlock);
    take("load-test.png", showARunUnderFaults);
    take("lessons.png", showALesson);
    return 0;
}
