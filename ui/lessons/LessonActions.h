#pragma once

#include <QList>

class QAction;
class QWidget;

namespace lockscope::ui {

/// What a presenter can do on the Lessons page.
struct LessonActions {
    explicit LessonActions(QWidget* page);

    /// As the menu has them: a null stands for a separator.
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

} // namespace lockscope::ui
