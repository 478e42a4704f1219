#pragma once

#include "lockscope/lessons/Lesson.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace lockscope::ui {

struct LessonActions;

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
