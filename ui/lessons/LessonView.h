#pragma once

#include "lockscope/lessons/Lesson.h"
#include "ui/widgets/MessageBar.h"

class QMenu;
class QProgressBar;
class QStackedWidget;
class QToolButton;

namespace lockscope::ui {

class EmptyState;
class RecipeView;
class Replay;
struct LessonActions;

/// The recipe on the left. On the right the replay, or why there is none.
class LessonView : public QWidget {
    Q_OBJECT

public:
    LessonView(const Replay& replay, const LessonActions& actions);

    void setLesson(const lessons::Lesson& lesson, const lessons::Variant& variant);
    void showRunning();
    void showReplay();
    void showNotice(const QString& icon, const QString& title, const QString& text, Remedy remedy);

Q_SIGNALS:
    void variantChosen(const QString& name);

private:
    QWidget* makeReplayPane(const Replay& replay);
    QWidget* makeNotice();

    RecipeView* m_recipe;
    QToolButton* m_variants;
    QMenu* m_variantMenu;
    QStackedWidget* m_right;
    EmptyState* m_notice;
    QProgressBar* m_progress;
};

} // namespace lockscope::ui
