#pragma once

#include <QWidget>

namespace lockscope::ui {

struct LessonActions;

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

} // namespace lockscope::ui
