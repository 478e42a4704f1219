#include "ui/lessons/LessonActions.h"

#include "lockscope/base/Result.h"
#include "ui/widgets/Controls.h"

#include <QAction>

namespace lockscope::ui {

LessonActions::LessonActions(QWidget* page)
    : play(makeAction("playLesson", "play", Tr::tr("&Play or Pause"), Tr::tr("Play"), Qt::Key_P, page))
    , next(makeAction("nextMoment", "chevron-right", Tr::tr("&Next"), Tr::tr("Next"), Qt::Key_PageDown, page))
    , back(makeAction("previousMoment", "chevron-left", Tr::tr("&Back"), Tr::tr("Back"), Qt::Key_PageUp, page))
    , toStart(makeAction("lessonStart", "chevron-up", Tr::tr("Go to the &Start"), {}, Qt::Key_Home, page))
    , toEnd(makeAction("lessonOutcome", "chevron-down", Tr::tr("Go to the &Outcome"), {}, Qt::Key_End, page))
    , fault(makeAction("lessonFault", "bolt", Tr::tr("With the &Fault"), Tr::tr("Fault"), Qt::Key_F, page))
    , fix(makeAction("tryTheFix", "wrench", Tr::tr("&Try the Fix"), Tr::tr("Try the fix"), Qt::Key_T, page))
    , variants(makeAction("pickVariant", "swap", Tr::tr("Other &Variants…"), Tr::tr("Variants"), Qt::Key_V, page))
    , pick(makeAction("pickLesson", "lessons", Tr::tr("All &Lessons…"), Tr::tr("All lessons"), Qt::Key_L, page))
    , grid(makeAction("showGrid", "grid", Tr::tr("&Grid of Recipes and Faults"), Tr::tr("Grid"), Qt::Key_G, page))
    , rerun(makeAction("rerunLesson", "renew", Tr::tr("&Run Again"), Tr::tr("Run again"), Qt::Key_R, page))
    , keys(makeAction("showLessonKeys", "locked", Tr::tr("See Its &Keys on the Locks Page"), Tr::tr("See its keys"),
                      Qt::Key_K, page))
    , close(makeAction("closeLesson", "close", Tr::tr("&Close the Lesson"), Tr::tr("Close the lesson"),
                       Qt::CTRL | Qt::Key_W, page))
{
    fault->setCheckable(true);
    fault->setIconVisibleInMenu(false);
    for (auto* action : inMenuOrder()) {
        if (!action)
            continue;
        // A clicker's button that is held a little too long must not race through the talk.
        action->setAutoRepeat(false);
        page->addAction(action);
    }
}

QList<QAction*> LessonActions::inMenuOrder() const
{
    return {play,     next,  back,    toStart, toEnd, nullptr, fault, fix,
            variants, rerun, nullptr, pick,    grid,  nullptr, keys,  close};
}

} // namespace lockscope::ui
