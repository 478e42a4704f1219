#include "lockscope/lessons/Lesson.h"
#include "lockscope/lessons/Recording.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "support/Testing.h"

#include <QDir>

#include <rapidcheck.h>

namespace lockscope::testing {

/// The lessons' files, and the time map of a replay.
class TestCatalogue : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFileBelongsToALesson()
    {
        const auto names = lessons::lessonNames();
        QCOMPARE(names.size(), 19);
        for (const auto& name : lessons::defaultPath())
            QVERIFY(names.contains(name));
        QCOMPARE(QDir(":/lessons").count(), names.size() + 2);
        QCOMPARE(QDir(":/scenarios/lessons").count(), names.size());
    }

    void aLessonIsItsScenarioAsItStands()
    {
        for (const auto& name : lessons::lessonNames())
            QCOMPARE(load::scenarioText(lessons::scenarioOf({name}).value()),
                     load::scenarioText(load::openScenario(name).value()));
    }

    void aFixMeetsTheSameSeedAndFaults()
    {
        const auto lesson = lessons::lessonNamed("set-nx-px").value();
        const auto fix = lesson.fixAfter({}).value();
        QCOMPARE(fix.name, "check-then-delete");
        QCOMPARE(lesson.fixAfter(fix.name).value().name, "watchdog");
        QVERIFY(!lesson.fixAfter("watchdog"));

        const auto broken = lessons::scenarioOf({lesson.name}).value();
        const auto fixed = lessons::scenarioOf({lesson.name, "watchdog"}).value();
        QVERIFY(broken.seed && fixed.seed == broken.seed && fixed.faults == broken.faults);
        QVERIFY(broken.groups.at(1).lease && !fixed.groups.at(1).lease);
    }

    void whatIsNotThereIsRefusedByName()
    {
        QVERIFY(errorOf(lessons::scenarioOf({"recipes"})).contains("“recipes” is not a lesson"));
        QVERIFY(errorOf(lessons::scenarioOf({"scheduled-job", "setnx"})).contains("keep-the-lock"));
    }

    void everyTextFitsOnASlide()
    {
        for (const auto& lesson : lessons::catalogue()) {
            QVERIFY2(!lesson.fault.isEmpty() && lesson.title.size() <= 14 && lesson.question.size() <= 60
                         && lesson.intro.size() <= 150,
                     qPrintable(lesson.name));
            for (const auto& variant : lesson.variants) {
                const auto& recipe = variant.recipe;
                QVERIFY2(recipe.lines.size() >= 10 && recipe.lines.size() <= 13 && recipe.lineOfTag.contains("work"),
                         qPrintable(recipe.name));
                for (const auto& line : recipe.lines)
                    QVERIFY2(line.size() <= 44, qPrintable(line));
                for (const auto& caption : variant.captions)
                    QVERIFY2(caption.size() <= 130, qPrintable(caption));
            }
        }
    }

    void thePaceKeepsTheOrderAndTellsEventsApart()
    {
        QVERIFY(rc::check([] {
            const auto anyTime = [] { return *rc::gen::element<Duration>(1us, 1ms, 1s) * *rc::gen::inRange(0, 100); };
            std::vector<Duration> events(*rc::gen::inRange(0, 30));
            std::ranges::generate(events, anyTime);
            const lessons::ReplayTimeMap timeMap(events, {anyTime()});

            std::ranges::sort(events);
            for (Duration before{}; const auto event : events) {
                RC_ASSERT(timeMap.realTimeAt(timeMap.replayTimeAt(event)) == event);
                RC_ASSERT(event == before || timeMap.replayTimeAt(event) - timeMap.replayTimeAt(before) >= 100ms);
                before = event;
            }
            const auto time = anyTime();
            RC_ASSERT(timeMap.replayTimeAt(time) <= timeMap.replayTimeAt(time + anyTime()));
            RC_ASSERT(timeMap.realTimeAt(time) <= timeMap.realTimeAt(time + anyTime()));
        }));
    }
};

LOCKSCOPE_TEST(TestCatalogue)

} // namespace lockscope::testing

#include "TestCatalogue.moc"
