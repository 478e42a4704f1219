#include "WindowDriver.h"

#include "lockscope/lessons/FaultGrid.h"
#include "ui/lessons/RecipeView.h"
#include "ui/lessons/Replay.h"

#include <QScopeGuard>
#include <QSignalSpy>
#include <QTableWidget>

namespace lockscope::testing {

/// The window on its Lessons page, and a clicker.
class Presenter : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    void enter()
    {
        // Shortcuts reach only the active window.
        window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window()));
        trigger("showLessons");
    }
    void pick(const QString& lesson)
    {
        enter();
        trigger(qPrintable("lesson-" + lesson));
        awaitRun();
    }
    void awaitRun() { EVENTUALLY(replay().recording() != nullptr); }
    void key(Qt::Key key) { QTest::keyClick(window().windowHandle(), key); }
    /// To the next moment, without watching the way there.
    void skip()
    {
        key(Qt::Key_PageDown);
        if (replay().isPlaying())
            key(Qt::Key_PageDown);
    }
    void skipTo(const QString& cue)
    {
        do {
            QVERIFY2(!replay().isAtEnd(), qPrintable("No moment is cued by " + cue));
            skip();
        } while (recording().moments[replay().reached() - 1].cue != cue);
    }

    [[nodiscard]] ui::Replay& replay() { return *window().findChild<ui::Replay*>(); }
    [[nodiscard]] const lessons::Recording& recording() { return *replay().recording(); }
    [[nodiscard]] QString says(const char* view) const { return find(view)->accessibleDescription(); }
    [[nodiscard]] qsizetype runCount() { return window().findChildren<lessons::LessonRun*>().size(); }
    /// The lesson's own, once "See its keys" has narrowed the list.
    [[nodiscard]] QByteArray onlyLock() const
    {
        const auto names = lockNames();
        return names.size() == 1 ? names.first().toUtf8() : QByteArray();
    }
};

class TestLessonsPage : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingRunsUntilThePageIsShown()
    {
        Presenter ui;
        QCOMPARE(ui.runCount(), 0);
        QVERIFY(!ui.find<QAction>("nextMoment")->isEnabled());

        ui.enter();
        QVERIFY(ui.text("lessonNotice").startsWith("Running"));
        // A click that comes early is not lost.
        ui.key(Qt::Key_PageDown);
        EVENTUALLY(ui.replay().isPlaying() || ui.replay().reached() > 0);

        ui.trigger("showLocks");
        QVERIFY(!ui.replay().isPlaying());
        QVERIFY(!ui.find<QAction>("nextMoment")->isEnabled());
    }

    void aClickerAloneGivesTheTalk()
    {
        Presenter ui;
        ui.enter();
        for (const auto& name : lessons::defaultPath()) {
            ui.awaitRun();
            const auto lesson = *lessons::lessonNamed(name);
            QCOMPARE(ui.text("question"), lesson.question);
            QCOMPARE(ui.text("caption"), lesson.intro);
            QVERIFY(ui.find<QAbstractButton>(qPrintable("step-" + name))->isChecked());
            for (const auto& moment : QList(ui.recording().moments)) {
                ui.skip();
                QCOMPARE(ui.replay().time(), moment.at);
                QCOMPARE(ui.text("caption"), moment.caption);
                QVERIFY(!ui.window().grab().isNull());
            }
            QCOMPARE(ui.says("checker"), ui.recording().verdict.title);
            ui.key(Qt::Key_PageDown);
        }

        auto* grid = ui.find<QTableWidget>("grid");
        QVERIFY(grid->isVisible());
        EVENTUALLY(ui.text("caption").startsWith("No row is safe"));
        QCOMPARE(grid->findItems("*", Qt::MatchWildcard).size(),
                 lessons::FaultGrid::rows().size() * lessons::FaultGrid::columns().size());
        EVENTUALLY(ui.runCount() == 0);

        // A cell plays its own run, and leads back to the grid.
        grid->setCurrentCell(0, 0);
        QVERIFY(ui.text("caption").startsWith(lessons::FaultGrid::rows().first()));
        ui.key(Qt::Key_Return);
        ui.awaitRun();
        QVERIFY(ui.recording().request == lessons::FaultGrid::requestAt(0, 0));
        ui.key(Qt::Key_End);
        ui.key(Qt::Key_PageDown);
        QVERIFY(grid->isVisible());

        ui.key(Qt::Key_PageUp);
        ui.awaitRun();
        QCOMPARE(ui.recording().request.lesson, lessons::defaultPath().last());
        QVERIFY(ui.replay().isAtEnd());
    }

    void playStopsAtTheNextMomentAndBackReturns()
    {
        Presenter ui;
        ui.pick("no-lock");
        ui.key(Qt::Key_Space);
        QCOMPARE(ui.find<QAbstractButton>("playLesson")->text(), "Pause");
        EVENTUALLY(!ui.replay().isPlaying());
        QCOMPARE(ui.replay().reached(), 1);

        const QSignalSpy frames(&ui.replay(), &ui::Replay::moved);
        letPass(100ms);
        QVERIFY(frames.isEmpty());

        ui.skip();
        ui.key(Qt::Key_PageUp);
        QCOMPARE(ui.text("caption"), ui.recording().moments.first().caption);
        ui.key(Qt::Key_Left);
        QVERIFY(ui.replay().isAtStart());
        QVERIFY(!ui.find<QAbstractButton>("previousMoment")->isEnabled());
    }

    void theFindingComesAtItsMomentAndTheFixAndTheSwitchRerun()
    {
        Presenter ui;
        ui.pick("paused-holder");
        QCOMPARE(ui.says("checker"), "Nothing found yet");
        QCOMPARE(ui.says("counter").section(u'\n', 0, 0), "Stock 10 · Sold 0");

        ui.skipTo("overlap");
        const auto second = ui.recording().clients[ui.recording().overlaps.first().second].name;
        QVERIFY(ui.says("checker") != "Nothing found yet");
        QVERIFY(ui.says("lanes").contains("paused"));
        QVERIFY(ui.says("lanes").contains("held by " + second + ", TTL"));
        QVERIFY(ui.says("commands").contains(second + ": EVAL"));
        QVERIFY(ui.says("recipe").contains(second + " is at: "));
        ui.key(Qt::Key_End);
        QVERIFY(ui.says("checker").startsWith("Oversold"));

        ui.click("lessonFault");
        ui.awaitRun();
        QVERIFY(!ui.recording().request.isFaultOn);
        QCOMPARE(ui.recording().verdict.kind, lessons::LessonVerdict::Kind::Safe);

        ui.click("tryTheFix");
        ui.awaitRun();
        QVERIFY(ui.find<QAbstractButton>("lessonFault")->isChecked());
        QCOMPARE(ui.recording().verdict.kind, lessons::LessonVerdict::Kind::Fenced);
        QVERIFY(!ui.find<QAbstractButton>("tryTheFix")->isEnabled());

        ui.trigger("variant-watchdog");
        EVENTUALLY(ui.text("recipe") == "Recipe: Watchdog");
    }

    void aLeakedLockIsFoundAndReleasedOnTheLocksPage()
    {
        Presenter ui;
        ui.session().connectToSandbox();
        EVENTUALLY(ui.session().health() == ui::Session::Health::Live);
        ui.pick("reentry-leak");
        ui.click("showLessonKeys");
        QVERIFY2(!ui.session().isSandbox(), "Its keys must not be among the sample locks");
        EVENTUALLY(!ui.onlyLock().isEmpty());

        const auto lock = ui.onlyLock();
        ui.session().allowChanges(true);
        ui.clickLock(lock);
        ui.release("It was entered twice and left once");
        EVENTUALLY(ui.rowOf(lock) < 0);
    }

    void aServerInViewIsLeftOnlyWithConsentAndComesBack()
    {
        TestServer production;
        hold(production, "orders");
        Presenter ui(production);
        ui.pick("setnx");
        QCOMPARE(production.call("DBSIZE").integer, 1);

        ui.click("showLessonKeys");
        ui.click("cancel");
        EVENTUALLY(!ui.hasDialog());
        QVERIFY(ui.session().isViewing(production.server().label()));

        ui.click("showLessonKeys");
        ui.click("confirm");
        EVENTUALLY(ui.onlyLock().contains("stock"));

        ui.enter();
        ui.trigger("closeLesson");
        EVENTUALLY(ui.runCount() == 0);
        QVERIFY(ui.session().isViewing(production.server().label()));
        ui.trigger("showLocks");
        EVENTUALLY(ui.onlyLock() == "orders");
    }

    void aRunThatFailsSaysWhyAndCanBeTriedAgain()
    {
        const auto usual = qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER", "redis-server").toLocal8Bit();
        const auto restore = qScopeGuard([&usual] { qputenv("LOCKSCOPE_REDIS_SERVER", usual); });
        qputenv("LOCKSCOPE_REDIS_SERVER", "/no/such/redis-server");
        Presenter ui;
        ui.enter();
        EVENTUALLY(ui.text("lessonNotice").startsWith("The lesson could not run"));
        QVERIFY(ui.text("lessonNotice").contains("redis-server"));

        qputenv("LOCKSCOPE_REDIS_SERVER", usual);
        ui.find("lessonNotice")->findChild<QAbstractButton*>("remedy")->click();
        ui.awaitRun();
        QVERIFY(ui.find("lanes")->isVisible());
    }

    void runsOnADisposableServerUntilThePadlockCloses()
    {
        TestServer server;
        const auto usual = qgetenv("LOCKSCOPE_REDIS_SERVER");
        const auto restore = qScopeGuard([&usual] { qputenv("LOCKSCOPE_REDIS_SERVER", usual); });
        qputenv("LOCKSCOPE_REDIS_SERVER", "/no/such/redis-server");
        Presenter ui(server);
        EVENTUALLY(ui.session().canAllowChanges());
        ui.enter();
        EVENTUALLY(ui.text("lessonNotice").startsWith("The lesson could not run"));
        QVERIFY(!server.call("INFO", "commandstats").bytes.contains("cmdstat_eval"));

        ui.find("lessonNotice")->findChild<QAbstractButton*>("remedy")->click();
        ui.click("confirm");
        ui.awaitRun();
        QCOMPARE(ui.find<QAbstractButton>("padlock")->text(), "Disposable");
        QVERIFY(server.call("INFO", "commandstats").bytes.contains("cmdstat_eval"));

        ui.trigger("showLocks");
        ui.click("padlock");
        EVENTUALLY(ui.runCount() == 0 && server.call("DBSIZE").integer == 0);
        ui.click("padlock");
        QCOMPARE(ui.text("padlock"), "Changes allowed");
    }

    void theTypeFollowsTheWindowAndOutlastsAChangeOfTheme()
    {
        Presenter ui;
        ui.enter();
        const auto typeSize = [&ui] { return ui.find("recipe")->font().pixelSize(); };
        EVENTUALLY(typeSize() >= 17);
        ui.window().resize(1920, 1080);
        EVENTUALLY(typeSize() >= 26);
        ui.trigger("dark");
        QVERIFY(typeSize() >= 26);
        ui.trigger("system");
        ui.window().resize(1280, 720);
        EVENTUALLY(typeSize() < 20);
    }

    void javaIsColouredByItsTokens()
    {
        using enum ui::JavaToken::Kind;
        const QList<ui::JavaToken> expected = {{Keyword, "if"}, {Plain, " (r2."},      {Call, "set"},
                                               {Plain, "("},    {Literal, "\"a//b\""}, {Plain, ", "},
                                               {Literal, "30"}, {Plain, ")) "},        {Comment, "// try 1"}};
        QVERIFY(ui::javaTokensOf("if (r2.set(\"a//b\", 30)) // try 1") == expected);
    }
};

LOCKSCOPE_TEST(TestLessonsPage)

} // namespace lockscope::testing

#include "TestLessonsPage.moc"
