#pragma once

#include "lockscope/lessons/Lesson.h"

#include <QWidget>

class QAction;
class QMenu;
class QToolButton;

namespace lockscope::ui {

/// What a presenter can do on the Lessons page.
struct LessonActions {
    explicit LessonActions(QWidget* page);

    /// Null stands for a separator.
    [[nodiscard]] QList<QAction*> inMenuOrder() const;

    QAction* play;
    QAction* next;
    QAction* back;
    QAction* toStart;
    QAction* toEnd;
    QAction* fault;
    QAction* fix;
    QAction* variants;
    QAction* pick;
    QAction* grid;
    QAction* rerun;
    QAction* keys;
    QAction* close;
};

/// The buttons under the caption. Each follows the text and the state of its action.
class ControlBar : public QWidget {
    Q_OBJECT

public:
    explicit ControlBar(const LessonActions& actions);

    /// Hides or shows what makes sense only for a single lesson.
    void setForLesson(bool isForLesson);

private:
    QWidget* m_forLesson;
};

/// The steps of the default path and the grid, and a menu of all lessons.
class PathBar : public QWidget {
    Q_OBJECT

public:
    explicit PathBar(const LessonActions& actions);

    /// Null stands for the grid.
    void setCurrent(const lessons::Lesson* lesson);

Q_SIGNALS:
    void chosen(const QString& lesson);

private:
    QToolButton* addStep(const QString& name, const QString& text);
    void fillMenu(const QList<lessons::Lesson>& catalogue);

    QMap<QString, QToolButton*> m_steps;
    QToolButton* m_grid = nullptr;
    QToolButton* m_all = nullptr;
    QMenu* m_menu;
};

} // namespace lockscope::ui
